"""A whole log: its kernels, slowest first, each with what can be worked out about it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import islice

from walklens_core.kernel import limits
from walklens_core.kernel.logs.reader import LoggedKernel, LoggedSchedule, LogReader
from walklens_core.kernel.logs.start import Evidence, Start, find_start
from walklens_core.kernel.replay.axes import Axis
from walklens_core.kernel.replay.opts import Opt
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.text.wording import code, one_of

HOW_TO_MAKE_A_LOG = (
    "make one with tinygrad: `DEBUG=3 python model.py > run.log 2>&1`; a list from morok or svod "
    "has no axes with it, so paste that into a kernel page"
)

# A device does not say which generation it is. The first of its targets that fits is taken.
_NVIDIA = "cuda-sm80", "cuda-sm80-tf32", "cuda-sm89", "cuda-sm75"
_AMD = "amd-rdna3", "amd-rdna4", "amd-cdna3", "amd-cdna4"
_CPUS = "cpu", "apple-amx"
_GPUS = *_NVIDIA, "metal", *_AMD, "intel-xe"
_TARGETS_BY_DEVICE = {
    "CUDA": _NVIDIA, "NV": _NVIDIA, "AMD": _AMD, "HIP": _AMD, "METAL": ("metal",),
    "WEBGPU": ("webgpu",), "CPU": _CPUS, "LLVM": _CPUS, "CLANG": _CPUS, "DSP": _CPUS,
}  # fmt: skip
_TC_KERNELS_SAMPLED = 8
_TYPES_AT_THE_START = {"outer", "loop", "global", "reduce"}


def unknown_target(id: str | None) -> str | None:
    """What to tell a user who named a target that there is not."""
    if id is None or id in TINYGRAD.targets:
        return None
    return f"{code(id)} is not a target; use {one_of(TINYGRAD.targets)}"


class KernelLog:
    """The kernels of one log.

    Starting axes are searched for only when they are asked for. `target` is the user's.
    """

    def __init__(self, reader: LogReader, target: str | None = None) -> None:
        self.reader, self.given_target = reader, target
        self.find_start = cache(lambda evidence, id: find_start(evidence, TINYGRAD.targets[id]))
        self._targets: dict[str, Sequence[str]] = {}
        self.in_launch_order = [LogEntry(self, kernel) for kernel in reader.kernels]
        self.kernels = sorted(self.in_launch_order, key=lambda entry: -(entry.logged.seconds or 0))
        # Numbered as they first ran, so that a label stays the same while a log grows.
        namesakes, seen = Counter(entry.name for entry in self.kernels), Counter[str]()
        for entry in self.in_launch_order:
            seen[entry.name] += 1
            if namesakes[entry.name] > 1:
                entry.label += f"#{seen[entry.name]}"

    def named(self, name: str) -> "LogEntry | None":
        """The kernel with this label, or the slowest with this name."""
        return next((each for each in self.kernels if name in (each.label, each.name)), None)

    def targets(self, device: str) -> Sequence[str]:
        """The targets that a device may be, with the one that its tensor cores point to first."""
        if self.given_target:
            return [self.given_target]
        if device not in self._targets:
            ids = _TARGETS_BY_DEVICE.get(device) or (
                (*_CPUS, *_GPUS) if self._looks_like_a_cpu() else (*_GPUS, *_CPUS)
            )
            with_tc = (
                each.evidence
                for each in self.kernels
                if each.opts and each.opts[0].op == "TC" and each.evidence
            )
            sample = list(islice(with_tc, _TC_KERNELS_SAMPLED))
            self._targets[device] = sorted(
                ids, key=lambda id: sum(self.find_start(each, id) is None for each in sample)
            )
        return self._targets[device]

    def _looks_like_a_cpu(self) -> bool:
        ops = {opt.op for each in self.kernels for opt in each.opts or ()}
        shapes = [each.logged.shape for each in self.kernels]
        types = {type for shape in shapes if shape for type in shape.types or ()}
        if ops & {"LOCAL", "GROUP", "GROUPTOP", "NOLOCALS"} or "global" in types:
            return False
        return "THREAD" in ops or "loop" in types


class LogEntry:
    """One kernel of a log. `label` is its name, with `#2` or the like if it has namesakes."""

    def __init__(self, log: KernelLog, logged: LoggedKernel) -> None:
        self.log, self.logged = log, logged
        self.name = self.label = logged.name

    @cached_property
    def schedule(self) -> LoggedSchedule:
        if self.logged.schedule:
            return self.logged.schedule
        shape = self.logged.shape
        # tinygrad prints no list for a kernel with no opts, nor any below DEBUG=3.
        if shape and shape.types is not None:
            has_no_opts = set(shape.types) <= _TYPES_AT_THE_START
        else:
            has_no_opts = self.log.reader.has_lists
        if has_no_opts:
            return LoggedSchedule(())
        return LoggedSchedule(None, "the log does not have its opts, which `DEBUG=3` prints")

    @property
    def opts(self) -> tuple[Opt, ...] | None:
        return self.schedule.opts

    @cached_property
    def evidence(self) -> Evidence | None:
        shape, search = self.logged.shape, self.logged.search
        if shape is None or self.opts is None or self._is_past_limits:
            return None
        reduces = self.name.startswith("r")
        return Evidence(reduces, shape, self.schedule, search.start if search else None)

    @property
    def _is_past_limits(self) -> bool:
        shapes = [self.logged.shape, self.logged.search and self.logged.search.start]
        axes = max(len(shape.sizes) if shape else 0 for shape in shapes)
        return len(self.opts or ()) > limits.LOGGED_OPTS or axes > limits.LOGGED_AXES

    @cached_property
    def start(self) -> Start | None:
        """The likeliest start. None if the kernel cannot be replayed; `problem` then says why."""
        if self.evidence is None:
            return None
        # The `TC(n):` lines before its list may all be other kernels'.
        without_matmul = self.evidence._replace(schedule=LoggedSchedule(self.opts))
        start = self._start_from(self.evidence) or self._start_from(without_matmul)
        return start._replace(is_exact=False) if start and self._is_in_doubt else start

    def _start_from(self, evidence: Evidence) -> Start | None:
        targets = self.log.targets(self.logged.device)
        # Targets differ in their tensor cores, and else only in whether they are a GPU.
        tried = targets if self.opts and self.opts[0].op == "TC" else targets[:1]
        return next(filter(None, (self.log.find_start(evidence, id) for id in tried)), None)

    @property
    def _is_in_doubt(self) -> bool:
        """Whether what the start was worked out from is itself a guess."""
        logged = self.logged
        has_colours = logged.shape is not None and logged.shape.types is not None
        if not (has_colours or logged.device or self.log.given_target):
            return True  # Nothing tells a CPU's loops from a GPU's grid.
        if self.opts:
            return logged.may_have_namesakes_list
        # With no list, a SWAP or a PADTO may have been left out of the log, or cut off it.
        return not (has_colours and (logged.schedule or logged.search or self.log.reader.has_lists))

    @property
    def target(self) -> str:
        if self.start:
            return self.start.replay.kernel.target.id
        return self.log.targets(self.logged.device)[0]

    @property
    def problem(self) -> str | None:
        if self.start:
            return None
        if self.opts is None:
            return self.schedule.problem
        if self.logged.shape is None:
            return "its name is a custom one, which does not spell its axes"
        if self._is_past_limits:
            return f"walklens undoes at most {limits.LOGGED_OPTS} opts on {limits.LOGGED_AXES} axes"
        return f"no starting axes give this kernel from its opts on {code(self.target)}"

    @property
    def axes(self) -> tuple[Axis, ...] | None:
        """The final axes. Without colours in the log, their types are the likeliest."""
        if self.start:
            return self.start.replay.state.axes
        return self.logged.shape.axes(self.opts or ()) if self.logged.shape else None
