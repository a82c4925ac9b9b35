"""Picking out of a log the lines that say something about kernels. All others are skipped."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from walklens_core.kernel.logs.shapes import Shape, shape_in_beam_line
from walklens_core.kernel.replay.names import SPELLED_OUT_ESCAPE, TERMINAL_CODE
from walklens_core.kernel.syntax.paste.surroundings import logged_name

_CODE = r"(?:\x1b\[[0-9;]*+[mK])?"
_TIME = rf"{_CODE} *+(?P<time>[0-9]{{1,12}}\.[0-9]{{1,9}})(?P<unit>us|ms|s ){_CODE}"
_SECONDS = {"us": 1e-6, "ms": 1e-3, "s ": 1.0}
_FIRST_RUN_COLOUR = "\x1b[32m"

# A copy's name has spaces in it, and so it does not match.
_LAUNCH = re.compile(
    rf"\*\*\* (?P<device>[A-Z]++)\S*+ ++(?P<count>[0-9]{{1,18}}){_CODE} "
    rf"(?:(?P<name>\S++)|{_CODE}<?batched [0-9]++\S*+) ++arg ++(?P<buffers>[0-9]++)"
    rf"(?: mem ++[0-9.]++ GB tm {_TIME})?"
)
_BEAM_START = re.compile(r"0\.00s: ++from ++1 -> ++1 actions")
_BEAM_ROUND = re.compile(rf"s: {_TIME} ++from ++[0-9]++ -> ++[0-9]++ actions{_CODE}")
_RANGES = r"\[([0-9(), ]*+)\]"
_MATMUL = re.compile(rf"TC\([0-9]++\): {_RANGES} {_RANGES} {_RANGES}")
_RANGE = re.compile(r"\(([0-9]{1,18}), ([0-9]{1,18})\)")
_MATVEC = re.compile(r"MATVEC: k\.full_shape=[\[(]((?:[0-9]{1,18}(?:, )?)++)[\])]")
_PROGRESS_BAR = re.compile(r"compiling ([rE]\x1b\S*+) *+:")
_LIST_START = re.compile(r"[(\[]Opt\(|(?<=opts: )\(")
_TERMINAL_CODE = re.compile(TERMINAL_CODE)
# Copying from a web page turns an escape into U+FFFD, or drops it.
_LOST_ESCAPE = re.compile(rf"(?:{SPELLED_OUT_ESCAPE}|\ufffd|)\[(?=[0-9;]++m|K)")


class Launch(NamedTuple):
    """One run of a kernel, or with no `name`, of a JIT's batch. The name keeps its colours."""

    device: str
    count_so_far: int
    name: str | None
    buffers: str
    seconds: float | None
    is_marked_first: bool


class PrintedList(NamedTuple):
    """A list of opts, still as text. 0.12.0 prints no name, and BEAM's lists have none either."""

    kind: Literal["named", "bare", "beam candidate", "beam result"]
    text: str
    name: str = ""


class MatmulRange(NamedTuple):
    id: int
    size: int
    role: str  # "m", "n" or "k".


class MatmulRanges(NamedTuple):
    """The starting axes that could be a matmul's, in order. Each attempt at TC prints them."""

    ranges: tuple[MatmulRange, ...]


class StartingSizes(NamedTuple):
    """All starting sizes, which the heuristic for a matrix times a vector prints."""

    sizes: tuple[int, ...]


class BeamRound(NamedTuple):
    """The best kernel so far after one round of a search. With no time, it is the start."""

    seconds: float | None
    shape: Shape


class CompiledName(NamedTuple):
    """A name on the progress bar, which has colours even if the kernel never runs."""

    name: str


Event = Launch | PrintedList | MatmulRanges | StartingSizes | BeamRound | CompiledName


def events(lines: Iterable[str]) -> Iterator[tuple[int, Event]]:
    """What the lines say, each with the number of its line."""
    for number, line in enumerate(lines):
        if "\x1b" not in line and "[" in line:
            line = _LOST_ESCAPE.sub("\x1b[", line)
        # A progress bar ends in no line end, so other output lands on its line.
        for text in line.split("\r"):
            if launch := _LAUNCH.search(text):
                is_first = text.endswith(_FIRST_RUN_COLOUR, 0, launch.start())
                device, count, name, buffers = launch.group("device", "count", "name", "buffers")
                yield number, Launch(device, int(count), name, buffers, _seconds(launch), is_first)
            else:
                yield from ((number, event) for event in _other_events(text))


def _other_events(text: str) -> Iterator[Event]:
    if bar := _PROGRESS_BAR.search(text):
        yield CompiledName(bar[1])
    if start := _LIST_START.search(text):
        yield from _printed_list(text[: start.start()], text[start.start() :].rstrip())
    elif matmul := _MATMUL.search(text):
        ranges = [
            MatmulRange(int(id), int(size), role)
            for role, listed in zip("mnk", matmul.groups(), strict=True)
            for id, size in _RANGE.findall(listed)
        ]
        yield MatmulRanges(tuple(sorted(ranges)))
    elif matvec := _MATVEC.search(text):
        yield StartingSizes(tuple(map(int, re.findall("[0-9]{1,18}", matvec[1]))))
    elif " actions" in text:
        if found := _BEAM_START.search(text):
            yield BeamRound(None, shape_in_beam_line(text[found.end() :]))
        elif found := _BEAM_ROUND.search(text):
            yield BeamRound(_seconds(found), shape_in_beam_line(text[found.end() :]))


def _printed_list(before: str, text: str) -> Iterator[PrintedList]:
    before = _TERMINAL_CODE.sub(" ", before)
    label = before.rstrip()
    if name := logged_name(before):
        yield PrintedList("named", text, name)
    elif "BEAM_SEARCH: final" in label:
        yield PrintedList("beam result", text)
    elif label.removesuffix("opts:").rstrip().endswith("test"):
        yield PrintedList("beam candidate", text)
    elif text.startswith("(") and not label.endswith(("=", "opts:")):
        yield PrintedList("bare", text)


def _seconds(found: re.Match[str]) -> float | None:
    return float(found["time"]) * _SECONDS[found["unit"]] if found["time"] else None
