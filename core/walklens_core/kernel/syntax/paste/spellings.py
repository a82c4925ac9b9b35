"""From a tree to opts: morok's Debug and Display, serde's JSON, and tinygrad's repr."""

import re
from typing import NamedTuple

from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.replay.opts import (
    OPERATIONS,
    SPLITS,
    Argument,
    Int,
    Opt,
    Swap,
    TensorCore,
)
from walklens_core.kernel.syntax.display import read_display, whole_number
from walklens_core.kernel.syntax.paste.tree import Node
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.wording import code

_ESCAPE = r"\\(?:u\{([0-9a-fA-F]{1,6})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))"
_LETTER_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}


class PastedOpt(NamedTuple):
    """`takes_whole_axis` marks tinygrad's amount of 0, for which morok needs the size."""

    opt: Opt
    takes_whole_axis: bool = False


class Schedule(NamedTuple):
    """What a paste says. Only a KernelInfo has a name and a flag."""

    opts: tuple[PastedOpt, ...]
    name: str | None = None
    dont_use_locals: bool | None = None


def is_one_opt(node: Node) -> bool:
    return node.word in ("Opt", *OPERATIONS) or any(key == "op" for key, _ in node.items)


def read_schedule(root: Node, text: str) -> Schedule:
    """`text` is what the nodes' offsets point into, colour codes and all. Raises `Unreadable`."""
    if is_one_opt(root):
        return Schedule((_opt(root, text),))
    if root.word != "KernelInfo" and root.opener != "{":
        return Schedule(_opts(root, text))
    fields = dict(root.items)
    if "applied_opts" not in fields:
        raise root.refused("it has neither `op` nor `applied_opts`")
    opts, planned = fields["applied_opts"], fields.get("opts_to_apply")
    name, flag = fields.get("name"), fields.get("dont_use_locals")
    if flag and flag.word.lower() not in ("true", "false"):
        raise flag.refused("`dont_use_locals` must be true or false")
    return Schedule(
        _opts(planned if planned and planned.items and not opts.items else opts, text),
        _string(name, text) if name and not _is_none(name) else None,
        flag.word.lower() == "true" if flag else None,
    )


def _opts(node: Node, text: str) -> tuple[PastedOpt, ...]:
    if node.word or node.opener == "{":
        raise node.refused("expected a list of opts")
    return tuple(_opt(item, text) for _, item in node.items)


def _opt(node: Node, text: str) -> PastedOpt:
    if node.word in OPERATIONS:
        try:
            return PastedOpt(read_display(without_colours(text[node.start : node.end])).opt)
        except InvalidValueError as refusal:
            raise node.refused(refusal.message) from None
    if (node.word, node.opener) == ("Opt", "("):
        return _tinygrad_opt(node)
    if not (is_one_opt(node) and node.opener == "{"):
        raise node.refused(f"expected an opt, found {code(text[node.start : node.end])}")
    op, axis, arg = _fields(node, "op", "axis", "arg")
    return PastedOpt(Opt(_operation(op), _axis(axis), _morok_argument(arg)))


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


def _tinygrad_opt(node: Node) -> PastedOpt:
    # Up to 0.10.0 the argument was called `amt`. Written by hand, it and the axis may be absent.
    items = [("arg" if key == "amt" else key, item) for key, item in node.items]
    given = {key or ("op", "axis", "arg", "")[min(n, 3)] for n, (key, _) in enumerate(items)}
    items += [(key, Node("None", *node[1:3])) for key in ("axis", "arg") if key not in given]
    name, axis_node, arg = _fields(node._replace(items=tuple(items)), "op", "axis", "arg")
    op, axis = _operation(name), _axis(axis_node)
    if op == "NOLOCALS" and _is_none(arg):
        return PastedOpt(Opt(op, axis, Int(0)))
    if op == "SWAP":
        return PastedOpt(Opt(op, axis, Swap(_number(arg, "the other axis"))))
    if op == "TC":
        numbers = [item for _, item in arg.items] if arg.opener else [arg._replace(word="-1"), arg]
        if len(numbers) not in (2, 3):
            raise arg.refused("the argument of a TC has two or three numbers")
        select, level, use, *_ = *numbers, Node("1", arg.start, arg.end)
        return PastedOpt(Opt(op, axis or None, _tensor_core(select, level, use)))
    amount = _number(arg, "the amount")
    return PastedOpt(Opt(op, axis, Int(amount)), amount == 0 and op in SPLITS and op != "UNROLL")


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
        raise node.refused(f"morok has no operation {code(name)}")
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
        raise node.refused("the name must be a string")

    def unescaped(escape: re.Match[str]) -> str:
        if escape[4]:
            return _LETTER_ESCAPES.get(escape[4], escape[4])
        point = int(escape[1] or escape[2] or escape[3], 16)
        return chr(point) if point <= 0x10FFFF else escape[0]

    return re.sub(_ESCAPE, unescaped, text[node.start + 1 : node.end - 1])
