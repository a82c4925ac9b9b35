from support.corpus import REPOSITORY


def documented(language, word):
    """The code block of docs/editors.md that holds the word."""
    blocks = (REPOSITORY / "docs" / "editors.md").read_text().split("```")[1::2]
    return next(block for block in blocks if word in block).removeprefix(language)
