"""Gathering a log's lines into kernels: which list, search and launches belong together.

tinygrad 0.12.0 prints a list just before its kernel's first launch. Later releases print it with
the name when they compile, which worker processes may report only after the launch. In 0.14.0
different kernels share a name. They are told apart by their lists, their numbers of buffers, and
the green that marks a first launch. Workers print in any order, and between each other's lines.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from walklens_core.kernel.logs import lines
from walklens_core.kernel.logs.namesakes import can_be_undone, makes_the_right_types
from walklens_core.kernel.logs.shapes import Shape, shape_in_name
from walklens_core.kernel.replay.names import function_name, without_colours
from walklens_core.kernel.replay.opts import Opt
from walklens_core.kernel.syntax.paste.spellings import read_schedule
from walklens_core.kernel.syntax.paste.tree import UnreadableListError, read_tree
from walklens_core.project.cache import content
from walklens_core.project.project import Project

_NAMESAKES_TRIED = 16
_MATMULS_KEPT = 16


class LoggedSchedule(NamedTuple):
    """A kernel's list, or why it cannot be read, and the clues to its axes that came before it.

    `matmul` is the `TC(n):` line just before it. That may be another worker's, so a list with a TC
    also has `recent_matmuls`, the latest first.
    """

    opts: tuple[Opt, ...] | None
    problem: str = ""
    matmul: lines.MatmulRanges | None = None
    starting_sizes: lines.StartingSizes | None = None
    recent_matmuls: tuple[lines.MatmulRanges, ...] = ()


class BeamSearch:
    """What one search printed.

    `candidates[n]` holds the lists, as text, that were timed in `rounds[n]`.
    """

    def __init__(self, start: Shape) -> None:
        self.start = start
        self.rounds: list[lines.BeamRound] = []
        self.candidates: list[list[str]] = [[]]


class LoggedKernel:
    """What a log prints about one kernel.

    `schedule` is None if no list was printed, and `shape` if the name is a custom one.
    """

    def __init__(
        self, coloured_name: str, device: str, buffers: str, schedule: LoggedSchedule | None
    ) -> None:
        self.name, self.shape = without_colours(coloured_name), shape_in_name(coloured_name)
        self.device, self.buffers, self.schedule = device, buffers, schedule
        self.search: BeamSearch | None = None
        self.may_have_namesakes_list = False
        self.calls = 0
        self.seconds: float | None = None


def read_log(data: bytes) -> "LogReader":
    """The kernels in a log's bytes.

    A log holds other programs' bytes, and may be cut off within a character.
    """
    return LogReader(data.decode(errors="replace").split("\n"))


def read_log_file(project: Project, path: str) -> "LogReader":
    """Raises OSError."""
    return read_log(content(project, path))


def read_opts(text: str) -> LoggedSchedule:
    root, end = read_tree(text, 0)
    if isinstance(root, UnreadableListError):
        is_cut_off = end == len(text) and not text.endswith((")", "]"))
        return LoggedSchedule(None, "its list is cut off" if is_cut_off else root.message)
    try:
        return LoggedSchedule(read_schedule([root], text).opts)
    except UnreadableListError as error:
        return LoggedSchedule(None, error.message)


class LogReader:
    """Reads a log once. `kernels` is in the order of their first launches."""

    def __init__(self, text_lines: Iterable[str]) -> None:
        self.kernels: list[LoggedKernel] = []
        self.has_lists = False
        self.batched_launches = 0
        self.batched_seconds = 0.0

        self._read_opts = cache(read_opts)
        self._function_name = cache(lambda name: function_name(without_colours(name)))
        self._by_identity: dict[object, LoggedKernel] = {}
        self._first_launches: Counter[object] = Counter()
        self._latest_namesake: dict[object, LoggedKernel] = {}
        self._previous: LoggedKernel | None = None
        self._count_so_far = 0
        self._marks_first_runs = False
        self._device = ""
        # What has been printed, and waits for its kernel.
        self._matmul: lines.MatmulRanges | None = None
        self._recent_matmuls: deque[lines.MatmulRanges] = deque(maxlen=_MATMULS_KEPT)
        self._starting_sizes: lines.StartingSizes | None = None
        self._bare_list: LoggedSchedule | None = None
        self._named_lists: dict[str, deque[LoggedSchedule]] = defaultdict(deque)
        self._coloured_names: dict[str, str] = {}
        self._search: BeamSearch | None = None
        self._finished_searches: dict[object, deque[BeamSearch]] = defaultdict(deque)

        for _, event in lines.events(text_lines):
            self._take(event)
        self._finish_search()
        self._place_leftover_lists()
        self._sort_out_namesakes()

    def _take(self, event: lines.Event) -> None:
        match event:
            case lines.Launch():
                self._take_launch(event)
            case lines.PrintedList():
                self._take_list(event)
            case lines.MatmulRanges():
                self._matmul = event
                if event in self._recent_matmuls:
                    self._recent_matmuls.remove(event)
                self._recent_matmuls.appendleft(event)
            case lines.StartingSizes():
                self._starting_sizes = event
            case lines.CompiledName():
                self._coloured_names[self._function_name(event.name)] = event.name
                self._finish_search()
            case lines.BeamRound(seconds=None):
                self._finish_search()
                self._search = BeamSearch(event.shape)
            case lines.BeamRound() if self._search:
                self._search.rounds.append(event)
                self._search.candidates.append([])
                self._bare_list = None  # It was a candidate's.

    def _take_list(self, printed: lines.PrintedList) -> None:
        if self._search and printed.kind in ("beam candidate", "bare"):
            self._search.candidates[-1].append(printed.text)
        if printed.kind == "beam candidate":
            return
        schedule = self._read_opts(printed.text)
        schedule = schedule._replace(matmul=self._matmul, starting_sizes=self._starting_sizes)
        if printed.kind == "named":
            if schedule.opts and schedule.opts[0].op == "TC":
                schedule = schedule._replace(recent_matmuls=tuple(self._recent_matmuls))
            self._named_lists[printed.name].append(schedule)
            self._matmul = self._starting_sizes = self._bare_list = None
            self._finish_search()
        else:
            self._bare_list = schedule
        self.has_lists = self.has_lists or printed.kind != "beam result"

    def _finish_search(self) -> None:
        if self._search and self._search.rounds:
            self._finished_searches[self._search.rounds[-1].shape.sizes].append(self._search)
        self._search = None

    def _take_launch(self, launch: lines.Launch) -> None:
        if launch.name is None:
            self.batched_launches += 1
            self.batched_seconds += launch.seconds or 0
            return
        self._finish_search()
        self._device = launch.device
        self._marks_first_runs = self._marks_first_runs or launch.is_marked_first
        if launch.count_so_far <= self._count_so_far:
            self._first_launches.clear()  # Another process has started, and compiles all again.
        self._count_so_far = launch.count_so_far

        # A model repeats itself, so of several namesakes the one that came next before is meant.
        namesake, in_sequence = (
            (launch.name, launch.buffers),
            (launch.name, launch.buffers, self._previous),
        )
        kernel = self._latest_namesake.get(in_sequence) or self._latest_namesake.get(namesake)
        schedule = self._bare_list
        may_be_new = kernel is None or launch.is_marked_first or not self._marks_first_runs
        if may_be_new and self._named_lists.get(self._function_name(launch.name)):
            schedule = self._take_named_list(launch.name, shape_in_name(launch.name)) or schedule
        if kernel and not (kernel.schedule or self._marks_first_runs or self._bare_list):
            kernel.schedule = schedule  # It came late.
        elif schedule or kernel is None:
            kernel = self._kernel(launch.name, launch.buffers, schedule, launch.is_marked_first)
            self._latest_namesake[namesake] = kernel
        self._previous = self._latest_namesake[in_sequence] = kernel
        kernel.calls += 1
        if launch.seconds is not None:
            kernel.seconds = (kernel.seconds or 0) + launch.seconds
        self._matmul = self._starting_sizes = self._bare_list = None
        self._recent_matmuls.clear()

    def _take_named_list(self, name: str, shape: Shape | None) -> LoggedSchedule | None:
        waiting = self._named_lists[self._function_name(name)]
        for schedule in islice(waiting, _NAMESAKES_TRIED):
            if makes_the_right_types(schedule.opts, shape):
                waiting.remove(schedule)
                return schedule
        return None

    def _kernel(
        self, name: str, buffers: str, schedule: LoggedSchedule | None, is_new: bool = False
    ) -> LoggedKernel:
        """The kernel that is known by these, unless the log says that this one `is_new`."""
        likeness = name, buffers, schedule and (schedule.opts, schedule.problem)
        identity = likeness, self._first_launches[likeness] if is_new else 0
        if is_new:
            self._first_launches[likeness] += 1
        if identity not in self._by_identity:
            kernel = LoggedKernel(name, self._device, buffers, schedule)
            self._by_identity[identity] = kernel
            if kernel.shape and (searches := self._finished_searches.get(kernel.shape.sizes)):
                kernel.search = searches.popleft()
            self.kernels.append(kernel)
        return self._by_identity[identity]

    def _place_leftover_lists(self) -> None:
        """Places the lists that came after their launch, or whose launch is cut off."""
        placed: dict[str, dict[object, LoggedSchedule]] = defaultdict(dict)
        for kernel in self.kernels:
            kernel.schedule = kernel.schedule or self._take_named_list(kernel.name, kernel.shape)
            namesakes = placed[self._function_name(kernel.name)]
            if kernel.schedule:
                namesakes[kernel.schedule.opts] = kernel.schedule
            elif kernel.shape and kernel.shape.types is None and namesakes:
                # Without colours, a namesake's second run may have been taken for this one's first.
                kernel.schedule = next(reversed(namesakes.values()))
        for name, waiting in self._named_lists.items():
            for schedule in waiting:
                if schedule.opts not in placed[name]:
                    coloured_name = self._coloured_names.get(name, name)
                    fits = makes_the_right_types(schedule.opts, shape_in_name(coloured_name))
                    self._kernel(coloured_name if fits else name, "", schedule)

    def _sort_out_namesakes(self) -> None:
        """Exchanges lists that went to the wrong namesake, and marks those that may have."""
        fits = cache(can_be_undone)

        def fitting(first: LoggedKernel, second: LoggedKernel) -> bool:
            """Whether the first one's list fits the second one's axes."""
            return fits(first.schedule and first.schedule.opts, second.shape)

        for one, other in self._namesakes_with_different_lists():
            as_they_are = [fitting(one, one), fitting(other, other)]
            exchanged = [fitting(one, other), fitting(other, one)]
            if sum(exchanged) > sum(as_they_are):
                one.schedule, other.schedule = other.schedule, one.schedule
        for one, other in self._namesakes_with_different_lists():
            if fitting(one, other) and fitting(other, one):
                one.may_have_namesakes_list = other.may_have_namesakes_list = True

    def _namesakes_with_different_lists(self) -> Iterator[tuple[LoggedKernel, LoggedKernel]]:
        earlier: dict[str, list[LoggedKernel]] = defaultdict(list)
        for kernel in self.kernels:
            if kernel.search:  # Searches run one at a time.
                continue
            for other in earlier[kernel.name][-_NAMESAKES_TRIED:]:
                if (
                    kernel.schedule
                    and other.schedule
                    and kernel.schedule.opts != other.schedule.opts
                ):
                    yield other, kernel
            earlier[kernel.name].append(kernel)
