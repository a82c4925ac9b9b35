"""The fix that rewrites a paste as one opt on each line."""

from collections.abc import Iterator

from walklens_core.kernel import limits
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.names import without_colours
from walklens_core.kernel.replay.opts import Int, Opt
from walklens_core.kernel.replay.run import apply, counted_places
from walklens_core.kernel.syntax.display import Written
from walklens_core.kernel.syntax.paste.finder import Paste
from walklens_core.kernel.syntax.paste.spellings import PastedOpt, Schedule
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.spans import on_line
from walklens_core.text.wording import counted, visible


class _Cursor:
    """Follows the replay through lines and pastes, for as long as the state is known."""

    def __init__(self, page: KernelPage) -> None:
        self.kernel = page.replay.kernel if page.replay else None
        self.state = self.kernel.start if self.kernel else None
        self.count = 0

    def advance(self, pasted: PastedOpt) -> Opt:
        """The opt as morok needs it. A 0 whose axis is not known stays, for `amount-zero`."""
        opt = pasted.opt
        self.count += 1
        if self.kernel and self.state and self.count <= limits.OPTS:
            if pasted.takes_whole_axis and opt.axis is not None:
                for place in counted_places(opt.op, self.state.axes)[opt.axis : opt.axis + 1]:
                    opt = opt._replace(arg=Int(self.state.axes[place].size or 0))
            self.state = apply(self.kernel, self.state, opt).after
        return opt


def conversions(page: KernelPage) -> dict[int, Fix]:
    """The fix for each paste that can be read, by its first line."""
    fixes, cursor, resume = {}, _Cursor(page), 0
    is_claimed = False
    for line in page.opt_lines:
        if line < resume:
            continue
        paste, row = page.pastes.get(line), page.scan.rows[line]
        if paste and (schedule := paste.schedule):
            opts = [cursor.advance(pasted) for pasted in schedule.opts]
            fixes[line] = _fix(page, paste, opts, {} if is_claimed else _claims(schedule))
            if is_claimed and _claims(schedule):  # A page has room for one name.
                fixes[line] = fixes[line]._replace(safe=False)
            is_claimed = is_claimed or bool(_claims(schedule))
            resume = paste.last + 1
        elif isinstance(row, Written):
            cursor.advance(PastedOpt(row.opt))
        else:
            cursor.state = None
    return fixes


def _claims(schedule: Schedule) -> dict[str, str]:
    claims = {}
    if schedule.name is not None:
        claims["name"] = visible(without_colours(schedule.name)).strip()
    if schedule.dont_use_locals is not None:
        claims["dont_use_locals"] = str(schedule.dont_use_locals).lower()
    return claims


def _fix(page: KernelPage, paste: Paste, opts: list[Opt], claims: dict[str, str]) -> Fix:
    span = page.lines_span(paste.first, paste.last)
    edits = list(_claim_edits(page, claims))
    overwrites = any(edit.span.start < edit.span.end for edit in edits)
    edits.append(Edit(span._replace(start=0), page.source.newline.join(map(str, opts))))
    title = f"Rewrite as {counted(len(opts), 'opt line')}"
    return Fix(title, tuple(edits), safe=not (overwrites or paste.drops_more_than_log))


def _claim_edits(page: KernelPage, claims: dict[str, str]) -> Iterator[Edit]:
    scalars, body = page.scan.scalars, page.opening.body
    for key, value in claims.items():
        text = f"{key}={value}"
        if key not in scalars:
            # The name is the first scalar, and the flag the last.
            ends = [] if key == "name" else [scalar.line + 1 for scalar in scalars.values()]
            yield Edit(on_line(max(ends, default=body), 0, 0), text + page.source.newline)
        elif page.scan.lines[scalars[key].line] != text:
            yield Edit(page.span(scalars[key].line), text)
