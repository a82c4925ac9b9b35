"""The fixes for a paste: one opt on each line, or from a log's lines, the whole page."""

from collections.abc import Iterable, Iterator

from walklens_core.kernel import limits
from walklens_core.kernel.editor.fixes import set_scalars
from walklens_core.kernel.logs.log import KernelLog
from walklens_core.kernel.logs.pasted import fill_in_fix
from walklens_core.kernel.logs.reader import LogReader
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.replay.opts import SPLITS, Int, Opt
from walklens_core.kernel.replay.run import apply, counted_places
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.replay.state import Kernel, State
from walklens_core.kernel.syntax.layout import AXES, OPTS
from walklens_core.kernel.syntax.paste.finder import Paste
from walklens_core.kernel.syntax.paste.spellings import Schedule
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.wording import counted, visible

_OF_THE_DEVICE = "target", "cores"


def conversions(page: KernelPage, paste: Paste) -> list[Fix]:
    """The fixes for a paste, best first. Only a list that stands alone has a safe one."""
    if paste.schedule is None:
        return []
    block = page.scan.block_at(paste.first)
    is_among_opts = block is not None and block.section is OPTS
    of_opts = _rewrites(page, paste, paste.schedule) if is_among_opts else []
    has_axes = any(not paste.first <= line <= paste.last for line, _ in page.scan.entries(AXES))
    whole_page = _page_from_log(page, paste, has_axes=has_axes) if paste.schedule.name else []
    return of_opts + whole_page if has_axes else whole_page or of_opts


def _page_from_log(page: KernelPage, paste: Paste, *, has_axes: bool) -> list[Fix]:
    """The fix that fills in the axes too, if the page holds nothing else that it would lose."""
    is_rest_sound = all(paste.first <= line <= paste.last for line in page.scan.problems)
    if not (is_rest_sound and page.is_only_list(paste)) or page.opening.problem:
        return []
    lines = page.scan.lines
    given = {key: lines[each.line].partition("=")[2] for key, each in page.scan.scalars.items()}
    # The other scalars describe the page's own axes, and go with them.
    kept = {key: value for key, value in given.items() if not has_axes or key in _OF_THE_DEVICE}
    reader = LogReader(lines[paste.first : paste.last + 1])
    for target in dict.fromkeys([kept.get("target"), None]):
        kernels = KernelLog(reader, target).kernels
        if len(kernels) == 1 and kernels[0].start:
            entry = kernels[0]
            scalars = kept | {"name": visible(entry.name), "target": entry.target}
            is_safe = paste.is_certain and not has_axes and given.items() <= scalars.items()
            return [fill_in_fix(entry, page.source, page.opening.line, scalars, safe=is_safe)]
    return []


def _rewrites(page: KernelPage, paste: Paste, schedule: Schedule) -> list[Fix]:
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
    is_alone = page.is_only_list(paste)
    overwrites = any(edit.span.start < edit.span.end for edit in scalar_edits)
    title = f"Rewrite as {counted(len(schedule.opts), 'opt line')}"
    is_safe = is_alone and paste.is_certain and not overwrites
    in_place = fix(title, paste.first, paste.last, page.state_before(paste.first), safe=is_safe)
    if is_alone or page.scan.block_at(first) != page.scan.block_at(last):
        return [in_place]
    only = fix("Keep only this list", first, last, page.state_before(first), safe=False)
    return [only, in_place] if len(page.pastes) > 1 else [in_place, only]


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
