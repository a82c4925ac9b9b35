"""Judging the text round a pasted list, which converting the list throws away.

People switch a line off, or add a remark to it, in any style. So only text that a logger is known
to print counts as worthless.
"""

import re

_NAME_COLUMN_WIDTH = 25  # tinygrad pads the name in front of `opts:` to this.
_BEAM_CANDIDATE_NAME = re.compile("[0-9]*+test")  # It is printed straight after a size.

_NAME_BEFORE_LIST = re.compile(r"(?<!\w)(\w++) ++opts:\s*+\Z")
_GENERATED_NAME = re.compile(r"[rE](?:_\w*+)?")
_LABEL = re.compile(r"(?:(?:applied_)?opts\s*+[=:]|arg=)?")
_LOGGER = re.compile(
    r"\[?(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}:[0-9]{2}|(?:TRACE|DEBUG|INFO)\b|rank[0-9]++\])"
    r"|BEAM_SEARCH: final|compiling\b"
)
_LOGGED_FIELDS = re.compile(r"[,;]?(?:\s++[\w.]++=\S++)*+\s*+")
_FIELD_OF_THE_PAGE = re.compile(r"(?<![\w.])(?:name|dont_use_locals)=")
_COMMENT_SIGN = re.compile(r"#|//|/\*|;|--|<-")


def logged_name(before: str) -> str | None:
    """The kernel's name, if the text in front of a list ends in tinygrad's `NAME opts:`."""
    found = _NAME_BEFORE_LIST.search(before)
    if found is None or _BEAM_CANDIDATE_NAME.fullmatch(found[1]):
        return None
    is_padded = before.rindex("opts:") - found.start() > _NAME_COLUMN_WIDTH
    return found[1] if is_padded or _GENERATED_NAME.fullmatch(found[1]) else None


def is_only_log_text(before: str, after: str) -> bool:
    """Whether a logger, and not a person, wrote what stands before and after a list."""
    if name := logged_name(before):
        before = before[: before.rindex(name)]
    if _FIELD_OF_THE_PAGE.search(f"{before} {after}"):
        return False  # The page could check the replay against it, so it is not worthless.
    before = before.strip()
    is_logged = _LABEL.fullmatch(before) or _LOGGER.match(before)
    has_comment = _COMMENT_SIGN.search(before) or _COMMENT_SIGN.search(after.strip().rstrip(";"))
    return bool(is_logged and _LOGGED_FIELDS.fullmatch(after) and not has_comment)
