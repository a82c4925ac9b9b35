"""The fixes that rewrite a paste as one opt on each line."""

from collections.abc import Iterable, Iterator, Mapping

from walklens_core.kernel import limits
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.replay.opts import SPLITS, Int, Opt
from walklens_core.kernel.replay.run import apply, counted_places
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.replay.state import Kernel, State
from walklens_core.kernel.syntax.layout import LAYOUT
from walklens_core.kernel.syntax.paste.finder import Paste
from walklens_core.kernel.syntax.paste.spellings import Schedule
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.spans import on_line
from walklens_core.text.wording import counted, visible


def conversions(page: KernelPage, paste: Paste) -> list[Fix]:
    """A logged list is a whole schedule, so only one that stands alone is converted unasked."""
    schedule = paste.schedule
    if schedule is None:
        return []
    scalars = _claims(schedule)
    kernel = page.replay.kernel if page.replay else None
    if schedule.is_tinygrad and "scheduler" not in page.scan.scalars:
        scalars["scheduler"] = TINYGRAD.id
        kernel = kernel and kernel.under(TINYGRAD)
    scalar_edits = list(set_scalars(page, scalars))

    def fix(title: str, first: int, last: int, state: State | None, *, safe: bool) -> Fix:
        opts: Iterable[Opt] = schedule.opts
        if schedule.is_tinygrad and kernel:
            opts = _with_whole_axes_sized(kernel, state, opts)
        text = page.source.newline.join(map(str, opts))
        edit = Edit(page.lines_span(first, last)._replace(start=0), text)
        return Fix(title, (*scalar_edits, edit), safe)

    first, last = page.opt_lines[0], page.opt_lines[-1]
    is_alone = (paste.first, paste.last) == (first, last)
    overwrites = any(edit.span.start < edit.span.end for edit in scalar_edits)
    title = f"Rewrite as {counted(len(schedule.opts), 'opt line')}"
    is_safe = is_alone and paste.is_certain and not overwrites
    in_place = fix(title, paste.first, paste.last, page.state_before(paste.first), safe=is_safe)
    if is_alone or page.scan.block_at(first) != page.scan.block_at(last):
        return [in_place]
    only = fix("Keep only this list", first, last, page.state_before(first), safe=False)
    return [only, in_place] if len(page.pastes) > 1 else [in_place, only]


def set_scalars(page: KernelPage, values: Mapping[str, str]) -> Iterator[Edit]:
    """The edits that give scalars these values. A new one goes where `fmt` would put it."""
    scalars = page.scan.scalars
    keys = list(LAYOUT.scalars)
    for key in sorted(values, key=keys.index):
        text = f"{key}={values[key]}"
        if key not in scalars:
            earlier = keys[: keys.index(key)]
            ends = [scalars[other].line + 1 for other in earlier if other in scalars]
            line = max(ends, default=page.opening.body)
            yield Edit(on_line(line, 0, 0), text + page.source.newline)
        elif page.scan.lines[scalars[key].line] != text:
            yield Edit(page.span(scalars[key].line), text)


def _claims(schedule: Schedule) -> dict[str, str]:
    claims = {}
    if schedule.name is not None:
        claims["name"] = visible(without_colours(schedule.name)).strip()
    if schedule.dont_use_locals is not None:
        claims["dont_use_locals"] = str(schedule.dont_use_locals).lower()
    return claims


def _with_whole_axes_sized(
    kernel: Kernel, state: State | None, opts: Iterable[Opt]
) -> Iterator[Opt]:
    """Writes tinygrad's amount of 0 as the axis's size, which every scheduler takes."""
    for count, opt in enumerate(opts):
        if state and count < limits.OPTS:
            if opt.op in SPLITS and opt.op != "UNROLL" and opt.arg == Int(0):
                places = counted_places(opt.op, state.axes)
                if opt.axis is not None and opt.axis < len(places):
                    opt = opt._replace(arg=Int(state.axes[places[opt.axis]].size or 0))
            state = apply(kernel, state, opt).after
        yield opt
