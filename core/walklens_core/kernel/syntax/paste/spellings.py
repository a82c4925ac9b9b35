"""From a tree to opts: morok's Debug and Display, serde's JSON, and tinygrad's repr."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.replay.opts import OPERATIONS, Argument, Int, Opt, Swap, TensorCore
from walklens_core.kernel.syntax.display import read_display, whole_number
from walklens_core.kernel.syntax.paste.tree import Node, UnreadableListError, read_tree
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.wording import code

_ESCAPE = r"\\(?:u\{([0-9a-fA-F]{1,6})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))"
_LETTER_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "0": "\0"}


_KERNEL_INFO_FIELDS = {
    "name", "applied_opts", "opts_to_apply", "dont_use_locals", "axis_types", "estimates", "beam"
}  # fmt: skip


class Schedule(NamedTuple):
    """What a paste says. `is_tinygrad` tells whose spelling its opts have."""

    opts: tuple[Opt, ...]
    is_tinygrad: bool = False
    name: str | None = None
    dont_use_locals: bool | None = None
    has_unknown_fields: bool = False


def is_one_opt(node: Node) -> bool:
    return node.word in ("Opt", *OPERATIONS) or any(key == "op" for key, _ in node.items)


def read_schedule(roots: Sequence[Node], text: str) -> Schedule:
    """The schedule in some opts, or in one list or KernelInfo. Raises `UnreadableListError`.

    `text` is what the nodes' offsets point into, colour codes and all.
    """
    root = roots[0]
    if is_one_opt(root):
        return _schedule(roots, text)
    if root.word != "KernelInfo" and root.opener != "{":
        return _schedule(_list_items(root), text)
    fields = dict(root.items)
    if logged := _json_log_opts(fields):
        return _schedule_in_string(logged, text)
    if "applied_opts" not in fields:
        raise root.refused("it has neither `op` nor `applied_opts`")
    opts, planned = fields["applied_opts"], fields.get("opts_to_apply")
    if planned and planned.items and not opts.items:
        opts = planned
    name, flag = fields.get("name"), fields.get("dont_use_locals")
    if flag and flag.word.lower() not in ("true", "false"):
        raise flag.refused("`dont_use_locals` must be true or false")
    return _schedule(_list_items(opts), text)._replace(
        name=_string(name, text) if name and not _is_none(name) else None,
        dont_use_locals=flag.word.lower() == "true" if flag else None,
        has_unknown_fields=not fields.keys() <= _KERNEL_INFO_FIELDS,
    )


def _json_log_opts(fields: dict[str, Node]) -> Node | None:
    """The string that holds the list in a line of morok's JSON log, flattened or not."""
    return (dict(fields["fields"].items) if "fields" in fields else fields).get("opts")


def _schedule_in_string(node: Node, text: str) -> Schedule:
    inner = _string(node, text)
    root, end = read_tree(inner, 0)
    try:
        if isinstance(root, UnreadableListError):
            raise root
        if inner[end:].strip():
            raise root.refused(f"unexpected {code(inner[end:])} after the list")
        return _schedule(_list_items(root), inner)
    except UnreadableListError as error:
        raise node.refused(error.message) from None


def _list_items(node: Node) -> list[Node]:
    if node.word or node.opener == "{":
        raise node.refused("expected a list of opts")
    return [item for _, item in node.items]


def _schedule(opts: Sequence[Node], text: str) -> Schedule:
    return Schedule(tuple(_opt(node, text) for node in opts), any(map(_is_tinygrad_opt, opts)))


def _is_tinygrad_opt(node: Node) -> bool:
    return node.word == "Opt" and node.opener == "("


def _opt(node: Node, text: str) -> Opt:
    if node.word in OPERATIONS:
        try:
            return read_display(without_colours(text[node.start : node.end])).opt
        except InvalidValueError as error:
            raise node.refused(error.message) from None
    if _is_tinygrad_opt(node):
        return _tinygrad_opt(node)
    if not (is_one_opt(node) and node.opener == "{"):
        raise node.refused(f"expected an opt, found {code(text[node.start : node.end])}")
    op, axis, arg = _fields(node, "op", "axis", "arg")
    return Opt(_operation(op), _axis(axis), _morok_argument(arg))


def _morok_argument(node: Node) -> Argument:
    kind, body = node.word, node
    if not kind and len(node.items) == 1:  # serde's {"Kind": body}
        kind, body = node.items[0]
    if kind == "Int":
        return Int(_number(_fields(body, "amount")[0] if body is node else body, "the amount"))
    if kind == "Swap":
        return Swap(_number(_fields(body, "other_axis")[0], "the other axis"))
    if kind == "TensorCore":
        return _tensor_core(*_fields(body, "tc_select", "opt_level", "use_tc"))
    raise node.refused("expected an argument of kind `Int`, `Swap` or `TensorCore`")


def _tinygrad_opt(node: Node) -> Opt:
    # Up to 0.10.0 the argument was called `amt`. WrittenOpt by hand, it and the axis may be absent.
    items = [("arg" if key == "amt" else key, item) for key, item in node.items]
    given = {key or ("op", "axis", "arg", "")[min(n, 3)] for n, (key, _) in enumerate(items)}
    items += [
        (key, Node("None", node.start, node.end)) for key in ("axis", "arg") if key not in given
    ]
    name, axis_node, arg = _fields(node._replace(items=tuple(items)), "op", "axis", "arg")
    op, axis = _operation(name), _axis(axis_node)
    if op == "NOLOCALS" and _is_none(arg):
        return Opt(op, axis, Int(0))
    if op == "SWAP":
        return Opt(op, axis, Swap(_number(arg, "the other axis")))
    if op == "TC":
        numbers = [item for _, item in arg.items] if arg.opener else [arg._replace(word="-1"), arg]
        if len(numbers) not in (2, 3):
            raise arg.refused("the argument of a TC has two or three numbers")
        select, level, use, *_ = *numbers, Node("1", arg.start, arg.end)
        return Opt(op, axis or None, _tensor_core(select, level, use))
    return Opt(op, axis, Int(_number(arg, "the amount")))


def _fields(node: Node, *keys: str) -> list[Node]:
    """The items with exactly these keys. One without a key is taken by its position."""
    if len(node.items) == len(keys):
        found = {key or keys[n]: item for n, (key, item) in enumerate(node.items)}
        if found.keys() == set(keys):
            return [found[key] for key in keys]
    raise node.refused(f"expected exactly {', '.join(map(code, keys))} here")


def _operation(node: Node) -> str:
    name = re.split(r"\.|::", node.word)[-1].partition(":")[0].strip('" ')
    if name not in OPERATIONS or node.opener:
        raise node.refused(f"walklens does not know the operation {code(name)}")
    return name


def _axis(node: Node) -> int | None:
    if _is_none(node):
        return None
    return _number(_fields(node, "axis")[0] if node.word == "Some" else node, "the axis")


def _tensor_core(select: Node, level: Node, use: Node) -> TensorCore:
    index = _number(select, "`tc_sel`", signed=True)
    return TensorCore(index, _number(level, "`opt`"), _number(use, "`use`"))


def _number(node: Node, what: str, *, signed: bool = False) -> int:
    try:
        return whole_number(node.word + node.opener, what, signed=signed)
    except ValueError as error:
        raise node.refused(str(error)) from None


def _is_none(node: Node) -> bool:
    return node.word in ("None", "null") and not node.opener


def _string(node: Node, text: str) -> str:
    if node.opener or not node.word.startswith(('"', "'")):
        raise node.refused("expected a string")

    def unescaped(escape: re.Match[str]) -> str:
        if escape[4]:
            return _LETTER_ESCAPES.get(escape[4], escape[4])
        point = int(escape[1] or escape[2] or escape[3], 16)
        return chr(point) if point <= 0x10FFFF else escape[0]

    return re.sub(_ESCAPE, unescaped, text[node.start + 1 : node.end - 1])
