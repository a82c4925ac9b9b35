"""An opt: an operation, an optional axis and an argument, with each way of writing one."""

from typing import NamedTuple

OPERATIONS = {
    "TC": "maps a matmul onto the target's tensor cores",
    "UPCAST": "splits off outputs to compute side by side in registers",
    "UNROLL": "splits off reduction steps to write out in full",
    "LOCAL": "splits off a workgroup dimension",
    "THREAD": "splits off CPU worker threads, which take the slow-moving part of the index",
    "GROUP": "spreads a reduction over a workgroup, which takes the fast-moving part of the index",
    "GROUPTOP": "spreads a reduction over a workgroup, which takes the slow-moving part",
    "NOLOCALS": "forbids LOCAL from here on",
    "PADTO": "rounds an axis up to a multiple of the amount",
    "SWAP": "exchanges two global axes",
}
SPLITS = ("UPCAST", "LOCAL", "UNROLL", "GROUP", "GROUPTOP", "THREAD")


# `kind` is the Rust variant's name. As a field, it keeps `Int(1)` from equalling `Swap(1)`.
class Int(NamedTuple):
    amount: int
    kind: str = "Int"


class Swap(NamedTuple):
    other_axis: int
    kind: str = "Swap"


class TensorCore(NamedTuple):
    tc_select: int
    opt_level: int
    use_tc: int
    kind: str = "TensorCore"


Argument = Int | Swap | TensorCore


class Opt(NamedTuple):
    """One step of a schedule.

    Any operation goes with any argument here; it is the replay that refuses a wrong pair.
    """

    op: str
    axis: int | None
    arg: Argument

    @property
    def amount(self) -> int:
        assert isinstance(self.arg, Int)
        return self.arg.amount

    @property
    def tensor_core(self) -> TensorCore:
        assert isinstance(self.arg, TensorCore)
        return self.arg

    def __str__(self) -> str:
        """Rust's Display, which is how a page writes it."""
        match self.arg:
            case Int(amount):
                arg = str(amount)
            case Swap(other_axis):
                arg = f"swap={other_axis}"
            case TensorCore(select, level, use):
                arg = f"tc_sel={select}, opt={level}, use={use}"
        return f"{self.op}({arg})" if self.axis is None else f"{self.op}({self.axis}, {arg})"

    def debug(self) -> str:
        """Rust's Debug, which is how morok logs it."""
        axis = "None" if self.axis is None else f"Some({self.axis})"
        if isinstance(self.arg, Int):
            arg = f"Int({self.arg.amount})"
        else:
            fields = ", ".join(f"{key}: {value}" for key, value in _fields(self.arg))
            arg = f"{self.arg.kind} {{ {fields} }}"
        return f"Opt {{ op: {self.op}, axis: {axis}, arg: {arg} }}"

    def json(self) -> str:
        """What serde writes."""
        axis = "null" if self.axis is None else self.axis
        if isinstance(self.arg, Int):
            arg = str(self.arg.amount)
        else:
            arg = "{" + ",".join(f'"{key}":{value}' for key, value in _fields(self.arg)) + "}"
        return f'{{"op":"{self.op}","axis":{axis},"arg":{{"{self.arg.kind}":{arg}}}}}'

    def tinygrad(self) -> str:
        """tinygrad's repr, for an opt whose argument suits its operation."""
        axis, arg = self.axis, ", ".join(str(value) for _, value in _fields(self.arg))
        if self.op == "NOLOCALS":
            axis, arg = None, "None"
        elif isinstance(self.arg, TensorCore):
            axis, arg = axis or 0, f"({arg})"
        return f"Opt(op=OptOps.{self.op}, axis={axis}, arg={arg})"


def _fields(arg: Argument) -> list[tuple[str, object]]:
    return [(key, value) for key, value in arg._asdict().items() if key != "kind"]
