"""Editor answers that follow from a page's declaration."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from walklens_core.folio.editor.completion import Completer
from walklens_core.folio.runs.origin import Origin
from walklens_core.folio.runs.run import Run
from walklens_core.folio.runs.sources import page_origin
from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field, LinePart, keyed_parts
from walklens_core.folio.syntax.page import Page
from walklens_core.folio.syntax.scan import Block
from walklens_core.folio.syntax.values import BROKEN
from walklens_core.language.answers import Completion, Fold, Hover, RefusedError, Symbol, Token
from walklens_core.language.editor import Editor
from walklens_core.language.rules import BYTE_ORDER_MARK, CRLF_LINE_ENDS, lf_line_ends
from walklens_core.pictures.model import Chart, View
from walklens_core.project.project import Project
from walklens_core.text.edits import Fix
from walklens_core.text.findings import Finding
from walklens_core.text.spans import Location, Position, Span
from walklens_core.text.wording import code, counted, shortened

PageT = TypeVar("PageT", bound=Page)

FACTS = "facts"


class PageEditor(Editor, Generic[PageT]):
    def __init__(self, page: PageT, project: Project) -> None:
        self.page, self.scan, self.project = page, page.scan, project

    def parts(self, line: int) -> Iterable[LinePart]:
        """The parts of a line, in the columns of the scanned text."""
        text, row, block = self.scan.lines[line], self.scan.rows[line], self.scan.block_at(line)
        if row is not None and block and block.section and block.section.grammar:
            return block.section.grammar.parts(text, self.scan.row_at(block.section, line))
        if line == (block.line if block else self.scan.body - 1):
            return [LinePart(0, len(text), "namespace")]
        key = text.partition("=")[0]
        scalar = self.scan.scalars.get(key)
        if scalar and scalar.line == line:
            return keyed_parts(self.scan.layout.scalars[key], 0, len(text), scalar.value)
        return ()

    def part_at(self, at: Position) -> LinePart | None:
        """The part under the cursor, or else the one that ends at it."""
        column = at.column - self.page.indent(at.line)
        touched = [part for part in self.parts(at.line) if part.start <= column <= part.end]
        return touched[-1] if touched else None

    def hover(self, at: Position) -> Hover | None:
        part = self.part_at(at)
        if part is None:
            return None
        markdown = self.explain(at.line, part)
        if _is_source_span(part):
            excerpt = self.origin(at.line).describe(part.value)
            markdown = f"{excerpt}\n\n{markdown}" if markdown else excerpt
        return Hover(self.page.span(at.line, part.start, part.end), markdown) if markdown else None

    def origin(self, line: int) -> Origin:
        """The text that the source spans on a line count into."""
        return page_origin(Run.around(self.project, self.page.source.path), self.scan.header)

    def definitions(self, at: Position) -> Sequence[Location]:
        part = self.part_at(at)
        if part is None or not _is_source_span(part):
            return []
        location = self.origin(at.line).location(part.value)
        return [location] if location else []

    def completions(self, at: Position) -> Iterable[Completion]:
        return Completer(self, at).completions()

    def choices(self, line: int, field: Field) -> Mapping[str, str]:
        """The words to offer for a field, best first, each with its meaning."""
        return field.type.meanings

    def entry_completions(self, line: int, span: Span) -> Iterable[Completion]:
        """Whole records, for a line that holds no more than the word at `span`."""
        return ()

    def explain(self, line: int, part: LinePart) -> str | None:
        """The hover for a part: by default, what its declaration says."""
        field = part.field
        if field is None:
            return self._explain_bracket(line) if part.token_kind == "namespace" else None
        if not part.is_key and part.value is not BROKEN:
            word = field.type.write(part.value)
            if meaning := field.type.meanings.get(word):
                return f"{code(word)}: {meaning}"
        label = f"{code(field.key)}: " if field.key else ""
        return label + field.meaning if field.meaning else None

    def _explain_bracket(self, line: int) -> str | None:
        block = self.scan.block_at(line)
        if block is None:
            return f"{code(self.scan.header)}: {self.scan.layout.meaning}"
        section = block.section
        return f"{code(section.name)}: {section.meaning}" if section and section.meaning else None

    def tokens(self, lines: range) -> Iterator[Token]:
        for line in lines:
            indent = self.page.indent(line)
            for part in self.parts(line):
                if part.start < part.end:
                    yield line, part.start + indent, part.end + indent, part.token_kind

    def symbols(self) -> Iterator[Symbol]:
        scan, span = self.scan, self.page.span
        scalars = tuple(
            Symbol(key, "property", span(line), span(line, 0, len(key)), self._written(line, key))
            for key, (line, _) in scan.scalars.items()
        )
        head = self._extent(self.page.opening.line, self._head_end)
        yield Symbol(scan.header, "module", head, span(head.line), children=scalars)
        for block in scan.blocks:
            if block.section:
                name, extent = block.section.name, self._extent(block.line, block.end)
                yield Symbol(name, "namespace", extent, span(block.line), "", self.outline(block))

    def outline(self, block: Block) -> Iterable[Symbol]:
        """The symbols under a section: by default, those of `entry_symbol`."""
        for line in range(block.start, block.end):
            if self.scan.rows[line] is not None and (symbol := self.entry_symbol(block, line)):
                yield symbol

    def entry_symbol(self, block: Block, line: int) -> Symbol | None:
        return None

    def folds(self) -> Iterator[Fold]:
        extents = [(self.page.opening.line, self._head_end)]
        for line, end in extents + [(block.line, block.end) for block in self.scan.blocks]:
            if (last := self._extent(line, end).end_line) > line:
                yield Fold(line, last)

    def fixes(self, finding: Finding) -> Sequence[Fix]:
        if finding.rule.id == CRLF_LINE_ENDS.id:
            return self._line_end_fixes()
        if finding.span.line > self.page.last_sure_line and finding.rule.id != BYTE_ORDER_MARK.id:
            return [fix._replace(safe=False) for fix in finding.fixes]
        return finding.fixes

    def _line_end_fixes(self) -> list[Fix]:
        """A tail is kept byte for byte, unless it was converted with the rest of the file."""
        page, everywhere = self.page, lf_line_ends(self.page.source)
        if all(section.grammar for section in page.layout.sections):
            return [everywhere]
        # Where the scan had to guess, the tail may start sooner than it seems to.
        tail_start = self.scan.tail.start if self.scan.tail else len(self.scan.lines)
        above = lf_line_ends(page.source, min(tail_start, max(page.last_sure_line, 0) + 1))
        if not page.was_tail_converted:
            unsure = lf_line_ends(page.source, tail_start)._replace(safe=False)
            return [above if above.edits else unsure]
        if self.scan.tail is None:
            return [everywhere]
        return [everywhere, above._replace(title="Use LF above the verbatim text", safe=False)]

    def formatted(self) -> str:
        if not self.page.is_accepted:
            raise RefusedError("it does not parse")
        if self.page.seems_cut_short:
            raise RefusedError("it seems to be cut short")
        return self.page.canonical()

    def view_names(self) -> Sequence[str]:
        return [FACTS]

    def view(self, name: str) -> View | None:
        if name != FACTS:
            return None
        title = f"{self.scan.header}: {self.scan.layout.meaning}".replace("`", "")
        return Chart(title, tuple(self.facts()))

    def facts(self) -> Iterable[tuple[str, str]]:
        """What `show` says of a page that has no picture: its scalars, and its sections' sizes."""
        for key, (line, _) in self.scan.scalars.items():
            yield key, self._written(line, key)
        for section in self.scan.layout.sections:
            if section.grammar:
                size = sum(1 for _ in self.scan.entries(section))
                yield f"[{section.name}]", counted(size, "entry", "entries")

    @property
    def _head_end(self) -> int:
        return self.scan.blocks[0].line if self.scan.blocks else len(self.scan.lines)

    def _written(self, line: int, key: str) -> str:
        return shortened(self.scan.lines[line][len(key) + 1 :])

    def _extent(self, line: int, end: int) -> Span:
        """From `line` to the last line before `end` that is not empty."""
        last = next((n for n in range(end - 1, line, -1) if self.scan.lines[n]), line)
        return Span(line, 0, last, self.page.span(last).end)


def _is_source_span(part: LinePart) -> bool:
    is_span = part.field is not None and part.field.role == SOURCE_SPAN
    return is_span and isinstance(part.value, tuple)
