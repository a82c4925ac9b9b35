"""A run's pages without what only says where in the source something stands."""

import re

from walklens_core.folio.runs.feed import FeedPage

# A quoted text is matched so that it is kept, whatever it looks like.
_SPANS = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+")"""
    r"| @\d+:\d+| span=\d+:\d+|,\d+,\d+(?=\]$)|^ *(?:start|end): \d+,\n",
    re.MULTILINE,
)
_WHITE_SPACE_RECORDS = re.compile(r"^rule=condense\.\S*whitespace .*\n", re.MULTILINE)
_QUOTED_WHITE_SPACE = re.compile(r"(?: |\\[nrt])+")


def without_spans(page: FeedPage) -> str:
    """A page's text less its spans and, where it quotes the template, less its white space."""
    if page.step == "emit":
        return page.text
    if page.step == "parse":
        return "".join(f"{line}\n" for line in map(str.strip, page.text.split("\n")) if line)
    text = _SPANS.sub(r"\1", page.text)
    if page.step == "provenance":
        return _QUOTED_WHITE_SPACE.sub(" ", _WHITE_SPACE_RECORDS.sub("", text))
    return text
