"""The declaration of the `[kernel-folio]` page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from walklens_core.folio.syntax.grammar import Field, Grammar, LinePart
from walklens_core.folio.syntax.layout import AnySection, Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.values import BROKEN, TEXT, Broken, Choice, Flag, Integer, Value
from walklens_core.kernel import limits, rules
from walklens_core.kernel.replay.axes import AXIS_TYPES, OUTPUTS, Axis
from walklens_core.kernel.replay.schedulers import SCHEDULERS
from walklens_core.kernel.replay.targets import DTYPE_BYTES, TARGETS, Target
from walklens_core.kernel.syntax.display import WrittenOpt, read_display
from walklens_core.text.problems import InvalidValueError, LineProblem
from walklens_core.text.wording import code, counted

# Marks a line of `.opts` that is not an opt. It may be one of many lines of a paste, so it is the
# page that words the error, and the scan must not count it as one.
UNREAD = LineProblem(rules.BAD_OPT._replace(severity="hint"), 0, 0, "")

_OTHER_DTYPE_NAMES = {
    "half": "float16", "f16": "float16", "bf16": "bfloat16", "float": "float32", "f32": "float32",
    "double": "float64", "f64": "float64", "int": "int32", "i32": "int32", "i16": "int16",
    "e4m3": "fp8e4m3", "e5m2": "fp8e5m2",
}  # fmt: skip


class _Dtype(Choice):
    def read(self, text: str) -> Any:
        bare = text.removeprefix("dtypes.")
        better = _OTHER_DTYPE_NAMES.get(bare, bare)
        if better != text and better in DTYPE_BYTES:
            message = f"{code(text)} is written `{better}` on a page"
            raise InvalidValueError(self.rule, message, better, safe=True)
        return super().read(text)


class _Size(Value):
    token_kind = "number"
    _known = Integer(1, limits.SIZE)

    def __init__(self) -> None:
        self.meanings = {"?": "a size that is only known at run time"}

    def read(self, text: str) -> int | None:
        return None if text == "?" else self._known.read(text)

    def write(self, value: int | None) -> str:
        return "?" if value is None else str(value)


def _target_meaning(target: Target) -> str:
    room = "CPU threads"
    if target.has_local:
        room = f"{target.local_max} threads per workgroup, {target.shared_max} bytes shared"
    cores = counted(len(target.cores), "tensor core")
    return f"{target.device}; {room}, UPCAST up to {target.upcast_max}, {cores}"


_TYPES = {name: f"{each.meaning}; `{each.letter}` in a name" for name, each in AXIS_TYPES.items()}
_ROLES = {
    "m": "in the product A × B, only A depends on this axis",
    "n": "in the product A × B, only B depends on this axis",
}
AXIS_FIELDS = (
    Field("type", Choice("axis type", _TYPES), "what the axis is before the first opt"),
    Field("size", _Size(), "the length of the axis, or `?`"),
    Field("role", Choice("role", _ROLES), "marks M or N of a matmul; K is the last reduce axis"),
)


class _PlainAxis(NamedTuple):
    type: Annotated[str | Broken, AXIS_FIELDS[0]]
    size: Annotated[int | Broken | None, AXIS_FIELDS[1]]


class _AxisWithRole(NamedTuple):
    type: Annotated[str | Broken, AXIS_FIELDS[0]]
    size: Annotated[int | Broken | None, AXIS_FIELDS[1]]
    role: Annotated[str | Broken, AXIS_FIELDS[2]]


class _AxisGrammar(Grammar[Axis]):
    """A line of `.axes`. A row is an `Axis`, whose fields may be `BROKEN`."""

    is_distinctive = True
    _plain, _with_role = Record(_PlainAxis), Record(_AxisWithRole)

    def parse(self, line: str, problems: list[LineProblem]) -> Axis:
        if (key := line.partition("=")[0]) in LAYOUT.scalars:
            message = f"`{key}` is a scalar, and belongs before the first section"
            problems.append(LineProblem(rules.BAD_AXIS, 0, len(key), message))
            return _as_axis((BROKEN, BROKEN))
        has_role = "role" in line or line.count("=") > 2
        axis = _as_axis((self._with_role if has_role else self._plain).parse(line, problems))
        if axis.role in _ROLES and axis.type in AXIS_TYPES and axis.type not in OUTPUTS:
            message = f"only an outer, loop or global axis has a role, and this one is {axis.type}"
            start, end = self._with_role.columns(line, "role")
            problems.append(LineProblem(rules.BAD_AXIS, max(start - len("role="), 0), end, message))
        return axis

    def write(self, row: Axis) -> str:
        role = f" role={row.role}" if row.role else ""
        return f"type={row.type} size={row.written_size}{role}"

    def parts(self, line: str, row: Axis) -> Iterable[LinePart]:
        return self._with_role.parts(line, _AxisWithRole(row.type, row.size, row.role))


def _as_axis(values: tuple[Any, ...]) -> Axis:
    return Axis(*values)


class _OptGrammar(Grammar[WrittenOpt | str]):
    """A line of `.opts`. A row is `WrittenOpt`, or else the line's text."""

    is_distinctive = True

    def parse(self, line: str, problems: list[LineProblem]) -> WrittenOpt | str:
        try:
            return read_display(line)
        except InvalidValueError:
            problems.append(UNREAD)
            return line

    def write(self, row: WrittenOpt | str) -> str:
        return row if isinstance(row, str) else str(row.opt)

    def parts(self, line: str, row: WrittenOpt | str) -> Iterator[LinePart]:
        if isinstance(row, str):
            return
        yield LinePart(*row.columns["op"], "function", value="op")
        for part in ("axis", "swap", "tc_sel", "opt", "use", "arg"):
            if part not in row.columns or (part == "arg" and row.opt.arg.kind != "Int"):
                continue
            start, end = row.columns[part]
            if part not in ("axis", "arg"):
                key = line.rindex(part, 0, start)
                yield LinePart(key, key + len(part), "parameter", value=part, is_key=True)
            yield LinePart(start, end, "number", value=part)


class _KernelLayout(Layout):
    accepts_crlf = True
    is_loose = True

    def required(self) -> Sequence[str]:
        return ["target"]

    def is_bracket(self, line: str, header: str, inside: AnySection | None) -> bool:
        may_be_paste = inside is OPTS and not line.startswith(f"[{header}")
        return line.endswith("]") and not may_be_paste


_DTYPE = _Dtype("dtype", {name: counted(size, "byte") for name, size in DTYPE_BYTES.items()})
_TARGET = Choice(
    "target", {id: _target_meaning(each) for id, each in TARGETS.items()}, rules.UNKNOWN_TARGET
)
_SCHEDULER = Choice("scheduler", {id: each.meaning for id, each in SCHEDULERS.items()})
_OPERATORS = {
    "add": "a sum",
    "mul": "a product",
    "max": "a maximum",
    "min": "a minimum",
    "several": "the kernel has more than one reduction",
}

AXES = Section("axes", _AxisGrammar(), "the axes just before the first opt, one on each line")
OPTS = Section("opts", _OptGrammar(), "the opts in the order applied, one on each line")
LAYOUT = _KernelLayout(
    "a kernel's axes and the opts that rewrite them, replayed as morok, svod or tinygrad would",
    [
        Field("name", TEXT, "the kernel's final name; a generated one is compared with the replay"),
        Field("scheduler", _SCHEDULER, "whose rules the replay follows; morok's if absent"),
        Field("target", _TARGET, "the device, which sets the limits and the tensor cores"),
        Field("cores", Integer(1, limits.SIZE), "the most threads that THREAD may take on `cpu`"),
        Field("dtype", _DTYPE, "the type of the reduction's accumulator"),
        Field("dtype_in", _DTYPE, "the type of the operands that TC multiplies, if not `dtype`"),
        Field("reduce", Choice("reduction", _OPERATORS), "the reduction's operator"),
        Field(
            "pad_safe",
            Flag(),
            "true if no reciprocal, log2, exp2, integer division, power or less-than feeds the "
            "reduction, so that a reduce axis may be padded",
        ),
        Field("axes_guessed", Flag(), "true if the axes are only a guess from a log's final ones"),
        Field("dont_use_locals", Flag(), "the final NOLOCALS flag, compared with the replay"),
    ],
    [AXES, OPTS],
)
