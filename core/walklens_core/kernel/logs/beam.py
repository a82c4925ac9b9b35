"""What each round of a BEAM search gained, and by which opt."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from walklens_core.kernel import limits
from walklens_core.kernel.logs.log import LogEntry
from walklens_core.kernel.logs.reader import read_opts
from walklens_core.kernel.replay.axes import Axis
from walklens_core.kernel.replay.opts import Opt
from walklens_core.kernel.replay.run import replay


class Round(NamedTuple):
    """The outcome of one round.

    `opts` is the best list so far, or None if the log does not tell which that was.
    """

    seconds: float
    opts: tuple[Opt, ...] | None
    axes: tuple[Axis, ...] | None
    has_gained: bool


def beam_rounds(entry: LogEntry) -> Iterator[Round]:
    """The rounds of a kernel's search, if it had one.

    A round's line has only a time and a shape, so the list that replays to it is looked for.
    """
    search, best = entry.logged.search, None
    if search is None:
        return
    for index, logged in enumerate(search.rounds):
        if best and logged == search.rounds[index - 1]:
            yield best._replace(has_gained=False)
            continue
        best = Round(logged.seconds or 0, None, logged.shape.axes(), has_gained=True)
        # With a beam wider than one, a round's best need not lead to the final list.
        timed = (read_opts(text).opts or () for text in search.candidates[index])
        for opts in islice(
            chain([(entry.opts or ())[: index + 1]], timed), limits.CANDIDATE_REPLAYS
        ):
            if entry.start is None or len(opts) != index + 1:
                continue
            replayed = replay(entry.start.replay.kernel, opts)
            if replayed.is_complete and logged.shape.fits(replayed.state.axes, opts):
                best = best._replace(opts=opts, axes=replayed.state.axes)
                break
        yield best
