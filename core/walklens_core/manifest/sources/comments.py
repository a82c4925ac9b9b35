"""What a constant's trailing comment says of the bytes at it, as in `/* f32 x 4: a, b, c, d */`."""

import re
from typing import NamedTuple

_TYPE = r"([uif])(8|16|32|64)\b"
_ARRAY = re.compile(rf"\[{_TYPE}; ?([^\]]*)\]")
# A length that goes on, as in `x 16 x 16` or `x 4 * N`, is not known from its first number.
_LEADING_TYPE = re.compile(rf"{_TYPE}(?: [x×*] ?([0-9A-Z(]\w*(?: ?[x×*+] ?[0-9A-Z(]\w*)*))?")


class StatedType(NamedTuple):
    """The type that a comment gives. `length` is 1 for one value, or None if not a plain number."""

    name: str
    size: int
    length: int | None


def stated_type(comment: str) -> StatedType | None:
    match = _ARRAY.match(comment) or _LEADING_TYPE.match(comment)
    if match is None:
        return None
    letter, bits, written_length = match.groups()
    length: int | None = 1
    if written_length is not None:
        length = int(written_length) if re.fullmatch("[0-9]{1,9}", written_length) else None
    return StatedType(letter + bits, int(bits) // 8, length)


def listed_names(comment: str) -> list[str]:
    """The comment read as a list of field names, whether or not it is one."""
    match = _ARRAY.match(comment) or _LEADING_TYPE.match(comment)
    text = (comment[match.end() :] if match else comment).rpartition(":")[2].lstrip(", ")
    words = text.split(",") if "," in text else text.split()
    return ["_".join(word.lower().split()) for word in words]
