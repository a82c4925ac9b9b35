"""Tells a slip of the fingers from something that the author wrote on purpose.

Pages have no comments, yet people switch lines off in every style that they know. A fix that drops
such a mark would bring the line to life.
"""

import re

from walklens_core.text import spelling

NO_COMMENTS = "pages have no comments"

_COMMENT_MARKS = "#", "//", ";", "--", "%", "/*", "<!--"
# These change the meaning of other lines than their own.
_BLOCK_MARKS = "/*", "<!--", '"""', "'''", "```", "#if", "<<<<<<<", "|||||||", "=======", ">>>>>>>"
_SHORT_WORD = 4


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(_COMMENT_MARKS)


def is_block_mark(line: str) -> bool:
    """Whether a line opens a block comment or is left from a merge."""
    return line.lstrip().startswith(_BLOCK_MARKS)


def is_typo(written: str, meant: str) -> bool:
    """Whether a word that is close to a known one can have been nothing but that.

    Punctuation, digits and letters added at either end are how people mark a name as another one.
    A short word is too close to others for a changed letter to be sure.
    """
    written = written.lower()
    if written == meant:
        return True
    if meant in written or re.sub("[a-z]", "", written) != re.sub("[a-z]", "", meant):
        return False
    return len(meant) > _SHORT_WORD or sorted(written) == sorted(meant)


def is_typo_of_bracket_line(line: str, meant: str) -> bool:
    """As `is_typo`, where spacing is free and a square bracket may be lost."""
    name = "".join(line.split()).removeprefix("[").removesuffix("]")
    written, wanted = name.split("."), meant.strip("[]").split(".")
    # The page's name may be left out of a section line.
    wanted = wanted[-len(written) :]
    return len(written) == len(wanted) and all(
        part.lower() == known or (spelling.meant(part, [known]) and is_typo(part, known))
        for part, known in zip(written, wanted, strict=True)
    )
