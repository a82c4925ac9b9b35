"""The names that schedulers give a kernel, and checking a name that a page claims."""

import re
from collections.abc import Sequence

from walklens_core.kernel.replay.axes import Axis

# A terminal code: a real one, or one whose escape a pager or a log file has spelled out.
SPELLED_OUT_ESCAPE = r"\^\[|␛|\\(?:x1b|033|e|u001b|u\{1b\})"
TERMINAL_CODE = rf"(?:\x1b|{SPELLED_OUT_ESCAPE})\[[0-9;]*+[mK]"


def function_name(name: str) -> str:
    """The identifier in generated code. Unlike tinygrad, morok encodes colour codes too."""
    return re.sub("[^A-Za-z0-9_]", lambda other: f"{ord(other[0]):02X}", name)


def morok_name(prefix: str, axes: Sequence[Axis]) -> str:
    return prefix + "_" + "".join(map(str, axes))


def tinygrad_name(prefix: str, axes: Sequence[Axis]) -> str:
    return prefix + "".join("_" + axis.written_size for axis in axes)


def without_colours(text: str) -> str:
    return re.sub(TERMINAL_CODE, "", text)


def corrected_name(claim: str, prefixes: str, axes: Sequence[Axis]) -> str | None:
    """What a generated name should be, in its own style. None if it is right, or a custom name.

    Any of `prefixes` is accepted; the first is the one that morok gives, the last tinygrad's.
    """
    bare = re.sub(r"n[0-9]++\Z", "", without_colours(claim))
    if re.fullmatch(r"[rE]_(?:[OLgtwlGuRr](?:[0-9]++|\?))*", bare):
        right = morok_name(prefixes[0], axes)
    elif re.fullmatch(r"[rE](?:_(?:[0-9]++|\?))*", bare):
        right = tinygrad_name(prefixes[-1], axes)
    else:
        return None
    return None if bare[0] in prefixes and bare[1:] == right[1:] else right
