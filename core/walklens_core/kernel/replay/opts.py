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


class ArgumentKindError(TypeError):
    """An accessor was used on an opt whose argument is of another kind."""

    def __init__(self, opt: "Opt", wanted: str) -> None:
        super().__init__(f"the argument of {opt} is {opt.arg.kind}, not {wanted}")


class Opt(NamedTuple):
    """Any operation goes with any argument here; it is the replay that refuses a wrong pair."""

    op: str
    axis: int | None
    arg: Argument

    @staticmethod
    def tc(
        tc_select: int = -1, opt_level: int = 2, use_tc: int = 1, axis: int | None = None
    ) -> "Opt":
        return Opt("TC", axis, TensorCore(tc_select, opt_level, use_tc))

    @staticmethod
    def upcast(axis: int, amount: int) -> "Opt":
        return Opt("UPCAST", axis, Int(amount))

    @staticmethod
    def unroll(axis: int, amount: int) -> "Opt":
        return Opt("UNROLL", axis, Int(amount))

    @staticmethod
    def local(axis: int, amount: int) -> "Opt":
        return Opt("LOCAL", axis, Int(amount))

    @staticmethod
    def thread(axis: int, amount: int) -> "Opt":
        return Opt("THREAD", axis, Int(amount))

    @staticmethod
    def group(axis: int, amount: int) -> "Opt":
        return Opt("GROUP", axis, Int(amount))

    @staticmethod
    def grouptop(axis: int, amount: int) -> "Opt":
        return Opt("GROUPTOP", axis, Int(amount))

    @staticmethod
    def nolocals() -> "Opt":
        return Opt("NOLOCALS", None, Int(0))

    @staticmethod
    def padto(axis: int, amount: int) -> "Opt":
        return Opt("PADTO", axis, Int(amount))

    @staticmethod
    def swap(axis: int, other_axis: int) -> "Opt":
        return Opt("SWAP", axis, Swap(other_axis))

    @property
    def amount(self) -> int:
        if not isinstance(self.arg, Int):
            raise ArgumentKindError(self, "Int")
        return self.arg.amount

    @property
    def other_axis(self) -> int:
        if not isinstance(self.arg, Swap):
            raise ArgumentKindError(self, "Swap")
        return self.arg.other_axis

    @property
    def tensor_core(self) -> TensorCore:
        if not isinstance(self.arg, TensorCore):
            raise ArgumentKindError(self, "TensorCore")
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
        axis, arg = self.axis, str(self.arg[0])
        if self.op == "NOLOCALS":
            axis, arg = None, "None"
        elif isinstance(self.arg, TensorCore):
            axis, arg = axis or 0, str(self.arg[:3])
        return f"Opt(op=OptOps.{self.op}, axis={axis}, arg={arg})"


def _fields(arg: Swap | TensorCore) -> list[tuple[str, object]]:
    return list(zip(arg._fields[:-1], arg, strict=False))
