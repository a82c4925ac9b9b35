"""What a page declares, what opts change, and the record of applying one."""

from typing import Literal, NamedTuple

from walklens_core.kernel import rules
from walklens_core.kernel.replay.axes import REDUCTIONS, Axis, arranged
from walklens_core.kernel.replay.names import morok_name, tinygrad_name
from walklens_core.kernel.replay.opts import Opt
from walklens_core.kernel.replay.schedulers import MOROK, Scheduler
from walklens_core.kernel.replay.targets import Core, Target
from walklens_core.text.findings import Rule
from walklens_core.text.wording import listed

# The part of a written opt that a note is about. "arg" is the whole argument.
OptPart = Literal["all", "op", "axis", "arg", "swap", "tc_sel", "opt", "use"]


class State(NamedTuple):
    """A kernel between two opts.

    `padded` is "read" once an axis that the reduction reads along is padded, and "other" if only
    axes have been that it may or may not read along.
    """

    axes: tuple[Axis, ...]
    reduces: bool
    is_fresh: bool = True
    dont_use_locals: bool = False
    core: Core | None = None  # The one that a TC took.
    lost_reduce: bool = False
    padded: Literal["", "other", "read"] = ""

    @property
    def prefixes(self) -> str:
        """How the name starts in morok and then, where that differs, in tinygrad."""
        return "Er" if self.lost_reduce else "r" if self.reduces else "E"


class Kernel(NamedTuple):
    """A page's declarations. None stands for a scalar that is absent."""

    target: Target
    axes: tuple[Axis, ...] = ()
    cores: int | None = None
    dtype: str | None = None
    dtype_in: str | None = None
    reduce: str | None = None
    pad_safe: bool | None = None
    scheduler: Scheduler = MOROK

    @property
    def has_roles(self) -> bool:
        return any(axis.role for axis in self.axes)

    @property
    def operator(self) -> str | None:
        return self.reduce or ("add" if self.has_roles else None)

    @property
    def global_max(self) -> tuple[int, ...]:
        return (self.cores,) if self.target.id == "cpu" and self.cores else self.target.global_max

    @property
    def start(self) -> State:
        reduces = any(axis.type in (*REDUCTIONS, "unroll") for axis in self.axes)
        return State(arranged(self.axes), reduces or self.reduce is not None)

    def name_in(self, state: State) -> str:
        """The name that the scheduler would give the kernel in this state."""
        spell = morok_name if self.scheduler.names_have_letters else tinygrad_name
        return spell(state.prefixes[0], state.axes)

    def under(self, scheduler: Scheduler) -> "Kernel":
        """The same declarations, with another scheduler's rules and its view of the target."""
        return self._replace(scheduler=scheduler, target=scheduler.targets[self.target.id])


class StepNote(NamedTuple):
    rule: Rule
    part: OptPart
    message: str


class ReplayStoppedError(Exception):
    """An opt is illegal or, if the note is not an error, what it does cannot be known."""

    def __init__(self, rule: Rule, part: OptPart, message: str) -> None:
        self.note = StepNote(rule, part, message)


def undecided(part: OptPart, reason: str) -> ReplayStoppedError:
    return ReplayStoppedError(
        rules.NOT_CHECKED, part, f"not checked, and the replay stops here: {reason}"
    )


class Step:
    """One opt applied to one state. The code of each operation fills it in.

    `axis_places` holds the places in `before.axes` that the opt acts on. `after` is None if the opt
    halts the replay; the reason is then the only note.
    """

    __slots__ = "after", "axis_places", "before", "kernel", "notes", "opt"

    def __init__(self, kernel: Kernel, before: State, opt: Opt) -> None:
        self.kernel, self.before, self.opt = kernel, before, opt
        self.after: State | None = None
        self.axis_places: tuple[int, ...] = ()
        self.notes: list[StepNote] = []

    @property
    def axis(self) -> Axis:
        return self.before.axes[self.axis_places[0]]

    @property
    def scheduler(self) -> Scheduler:
        return self.kernel.scheduler

    @property
    def is_illegal(self) -> bool:
        return self.after is None and self.notes[0].rule.severity == "error"

    def note(self, rule: Rule, part: OptPart, message: str) -> None:
        self.notes.append(StepNote(rule, part, message))

    def skip(self, part: OptPart, check: str, reason: str) -> None:
        self.note(rules.NOT_CHECKED, part, f"{check} is not checked: {reason}")

    def require_type(self, rule: Rule, types: tuple[str, ...], advice: str = "") -> None:
        if self.axis.type not in types:
            message = (
                f"axis {self.opt.axis} is {self.axis}, of type {self.axis.type}; "
                f"{self.opt.op} needs one of type {listed(types, 'or')}{advice}"
            )
            raise ReplayStoppedError(rule, "axis", message)
