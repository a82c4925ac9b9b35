"""What an editor can ask about the remarks pages."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from walklens_core.folio.editor.page_editor import PageEditor
from walklens_core.folio.editor.pass_notes import known_passes, pass_note, stage_note
from walklens_core.folio.pages.remarks import values
from walklens_core.folio.pages.remarks.culprit_words import explain_missed
from walklens_core.folio.pages.remarks.culprits import Hoisting
from walklens_core.folio.pages.remarks.grammar import RemarkRow
from walklens_core.folio.pages.remarks.page import ENTRIES, EXPLAINED, RemarksPage, subject
from walklens_core.folio.pages.remarks.summary import (
    remark_label,
    remarks_chart,
    tally,
    verdict_words,
)
from walklens_core.folio.pages.remarks.vocabulary import KEYS, NAMES, VALUES
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.sources import listed_origin
from walklens_core.folio.syntax.grammar import Field, LinePart
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN, Broken
from walklens_core.language.answers import Fold, Lens, Show, Symbol
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.pictures.model import View
from walklens_core.text.spans import FILE_START, Location, Position
from walklens_core.text.wording import code, counted, shortened

BLOCKERS = "blockers"


class RemarksEditor(PageEditor[RemarksPage]):
    def origin(self, line: int) -> Origin:
        path = self.scan.row_at(ENTRIES, line).path
        if path is None:
            return super().origin(line)
        if path is BROKEN:
            return Origin("the entry's path cannot be read")
        return listed_origin(Run.around(self.project, self.page.source.path), path)

    def explain(self, line: int, part: LinePart) -> str | None:
        field, entry = part.field, self.scan.row_at(ENTRIES, line)
        if field is None or part.value is BROKEN:
            return super().explain(line, part)
        if field is values.PATH:
            return self._explain_path(line, entry)
        if field is values.STAGE:
            return stage_note(part.value)
        if field is values.PASS:
            return pass_note(part.value)
        parts = [self._verdict(entry)]
        if field is values.KIND:
            parts.append(super().explain(line, part) or "")
        elif field is values.NAME and entry.name in NAMES:
            parts.append(f"{code(str(entry.name))}: {NAMES[str(entry.name)]}")
        elif field is not values.SPAN:
            parts.insert(0, self._explain_argument(line, part))
        return "\n\n".join(filter(None, parts)) or None

    def _verdict(self, entry: RemarkRow) -> str:
        if (remark := _remark(entry)) is None:
            return ""
        verdict = f"{code(remark_label(remark))} is **{remark.kind}**"
        hoisting = self._hoisting() if entry.path is None else None
        clauses = explain_missed(hoisting, remark) if hoisting else []
        if why := "; ".join(clauses) or verdict_words(remark):
            verdict += f": {why}"
        if entry.path is not None and remark.kind is RemarkKind.MISSED:
            for _, other in self.scan.entries(EXPLAINED):
                if subject(other) == subject(entry) and other.arguments:
                    return f"{verdict}\n\nExplained as {code(str(other.arguments[0][1]), 400)}."
        return verdict

    def _hoisting(self) -> Hoisting | None:
        """For a page that was saved in the dump folder of its run."""
        return Hoisting.in_folder(Run.around(self.project, self.page.source.path))

    def _explain_argument(self, line: int, part: LinePart) -> str:
        keys = [p for p in self.parts(line) if p.is_key and p.start <= part.start]
        if not keys or (key := keys[-1].value) not in KEYS:
            return ""
        value = dict(self.scan.row_at(ENTRIES, line).arguments).get(key)
        if meaning := VALUES.get(key, {}).get(str(value)):
            return f"{code(f'{key}={value}')}: {meaning}"
        return f"{code(key)}: {KEYS[key]}"

    def _explain_path(self, line: int, entry: RemarkRow) -> str:
        own = (row for _, row in self.scan.entries(ENTRIES) if row.path == entry.path)
        kinds = Counter(RemarkKind(row.kind) for row in own if row.kind is not BROKEN)
        note = self.origin(line).note
        text = f"{code(str(entry.path), 200)} has {tally(kinds)}"
        return f"{text}\n\nNote: {note}." if note else text

    def definitions(self, at: Position) -> Sequence[Location]:
        part = self.part_at(at)
        if part and part.field is values.PATH and (path := self.origin(at.line).path):
            return [Location(path, FILE_START)]
        return super().definitions(at)

    def choices(self, line: int, field: Field) -> Mapping[str, str]:
        if field is values.PASS:
            return known_passes(str(self.scan.row_at(ENTRIES, line).stage))
        return NAMES if field is values.NAME else super().choices(line, field)

    def lenses(self, lines: range) -> Iterator[Lens]:
        if self.page.opening.line in lines:
            kinds = (row.kind for _, row in self.scan.entries(ENTRIES) if row.kind is not BROKEN)
            title = tally({RemarkKind(kind): n for kind, n in Counter(kinds).items()})
            yield Lens(self.page.span(self.page.opening.line), title, Show(BLOCKERS))

    def view_names(self) -> Sequence[str]:
        return [BLOCKERS]

    def view(self, name: str) -> View | None:
        if name != BLOCKERS:
            return None
        entries = self.scan.entries(ENTRIES)
        read = {line: remark for line, entry in entries if (remark := _remark(entry))}
        lines, path = list(read), self.page.source.path
        return remarks_chart(
            "Remarks by blocker",
            list(read.values()),
            lambda index, _: Location(path, self.page.span(lines[index])),
            self._hoisting(),
            most=100,
        )

    def outline(self, block: Block) -> Iterator[Symbol]:
        """A baseline's remarks stand under their files."""
        for path, lines in self._runs(block):
            found = filter(None, map(self._symbol, lines))
            if path is None or path is BROKEN:
                yield from found
            else:
                symbols, first = tuple(found), self.page.span(lines[0])
                extent = self._extent(lines[0], lines[-1] + 1)
                detail = counted(len(symbols), "remark") if symbols else ""
                name = shortened(path, 200).strip() or '""'
                yield Symbol(name, "module", extent, first, detail, symbols)

    def folds(self) -> Iterator[Fold]:
        yield from super().folds()
        for block in self.scan.blocks:
            for path, lines in self._runs(block):
                if path is not None and len(lines) > 1:
                    yield Fold(lines[0], lines[-1])

    def _runs(self, block: Block) -> Iterator[tuple[str | Broken | None, list[int]]]:
        """The lines of a block, grouped while the path stays the same."""
        rows = self.scan.rows
        lines = (line for line in range(block.start, block.end) if rows[line] is not None)
        return (
            (path, list(run))
            for path, run in groupby(lines, lambda line: self.scan.row_at(ENTRIES, line).path)
        )

    def _symbol(self, line: int) -> Symbol | None:
        remark, span = _remark(self.scan.row_at(ENTRIES, line)), self.page.span(line)
        return remark and Symbol(remark_label(remark), "event", span, span, remark.kind.value)


def _remark(entry: RemarkRow) -> Remark | None:
    if entry.kind is BROKEN or entry.name is BROKEN or entry.span is BROKEN:
        return None
    arguments = tuple(argument for argument in entry.arguments if BROKEN not in argument)
    start, end = entry.span
    return Remark(RemarkKind(entry.kind), entry.name, start, end, arguments)
