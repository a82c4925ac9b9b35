"""Our Markdown as plain text, for clients that do not declare Markdown."""

import re

# Our texts use code blocks, code spans and bold. What is inside code stays as it is.
_MARKUP = re.compile(
    r"^(?P<fence>`{3,})[^`\n]*\n(?P<block>.*?)\n(?P=fence)$"
    r"|(?P<ticks>``+) (?P<padded>[^\n]*?) (?P=ticks)"
    r"|`(?P<code>[^`\n]*)`"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|\*\*",
    re.MULTILINE | re.DOTALL,
)


def as_plain_text(markdown: str) -> str:
    def content(match: re.Match[str]) -> str:
        return match["block"] or match["padded"] or match["code"] or match["escaped"] or ""

    return _MARKUP.sub(content, markdown)
