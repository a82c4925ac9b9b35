"""What has to hold for any text at all."""

import json
from contextlib import suppress
from itertools import pairwise

from support.fixture import ROOT, path_of, whole_outline
from support.product import CONSUMER
from walklens_core.analysis import analyse, neighbour_findings, open_project
from walklens_core.claims import reader_for_path
from walklens_core.fixing import fix_all
from walklens_core.language.answers import GoTo, RefusedError
from walklens_core.pictures.as_svg import draw_svg
from walklens_core.pictures.as_text import draw_text
from walklens_core.project.files import MemoryFiles
from walklens_core.text.edits import apply_edits
from walklens_core.text.source import Source
from walklens_core.text.spans import Location, Position, Span
from walklens_core.verdict import verdict

_PACKAGE = '{"name": "tick", "kind": "ptx"}'
_AROUND = {path_of("tick/sexc.json"): _PACKAGE, path_of("drain/program.toml"): CONSUMER}
_VIEWS_OPENED = 30


class Exercise:
    """Analyses a text, and checks its findings. Each method checks some more."""

    def __init__(self, name, text, other_files=None):
        self.path = path_of(name)
        others = {path_of(other): body for other, body in (other_files or {}).items()}
        self.project = open_project(MemoryFiles({self.path: text, **_AROUND, **others}), [ROOT])
        self.reader = reader_for_path(self.path, self.project.is_file)
        self.analysis = self.project.analysis(self.path)
        self.source, self.editor = self.analysis.source, self.analysis.editor(self.project)
        neighbours = neighbour_findings(self.analysis, self.project)
        self.findings = verdict(self.analysis, neighbours, self.project.scope.settings(self.path))
        for finding in self.findings:
            assert finding.rule.id != "internal-error", finding.message
            assert finding.message.isprintable(), finding.message
            self._inside(finding.span)
            self._all_inside(related.location for related in finding.related)

    def at(self, position):
        editor = self.editor
        if hover := editor.hover(position):
            self._inside(hover.span)
            assert hover.markdown.replace("\n", "").isprintable(), hover.markdown
        for completion in editor.completions(position):
            self._inside(completion.span)
            assert completion.span.line == completion.span.end_line
            assert completion.span.touches(position)
        self._all_inside([*editor.definitions(position), *editor.references(position)])
        for span in filter(None, [*editor.highlights(position), editor.renamable(position)]):
            self._inside(span)
        with suppress(RefusedError):
            for path, edits in editor.rename(position, "fresh").edits.items():
                self._all_inside((path, edit.span) for edit in edits)

    def somewhere(self, random, times=3):
        for _ in range(times):
            line = random.randrange(len(self.source.lines))
            self.at(Position(line, random.randint(0, self.source.line_span(line).end)))

    def whole_file(self):
        editor, lines = self.editor, range(len(self.source.lines))
        done = 0, 0
        for line, start, end, _ in editor.tokens(lines):
            self._inside(Span(line, start, line, end))
            assert done <= (line, start) and start < end
            done = line, end
        pending = [*editor.symbols(), *editor.exports()]
        for symbol in pending:
            self._inside(symbol.span)
            assert symbol.name.strip()
            assert symbol.span.touches(symbol.selection[:2]) and symbol.span.touches(
                symbol.selection[2:]
            )
            pending += symbol.children
        for hint in editor.hints(lines):
            self._inside(Span(*hint.at, *hint.at))
        assert all(0 <= fold.first < fold.last < len(lines) for fold in editor.folds())
        for link in editor.links():
            self._inside(link.span)
        json.dumps(editor.summary())
        views = set(editor.view_names())
        for n, lens in enumerate(editor.lenses(lines)):
            self._inside(lens.span)
            if isinstance(lens.action, GoTo):
                assert lens.action.locations
                self._all_inside(lens.action.locations)
            elif n < _VIEWS_OPENED:
                assert editor.view(lens.action.view), lens
        for view in filter(None, map(editor.view, views)):
            targets = (line.target for line in draw_text(view))
            self._all_inside(target for target in targets if isinstance(target, Location))
            draw_svg([view])

    def rewriting(self):
        """Every fix applies, the safe ones settle, and formatting twice is formatting once."""
        for finding in self.findings[:5]:
            for fix in self.editor.fixes(finding):
                spans = sorted(edit.span for edit in fix.edits)
                assert all(a[2:] <= b[:2] for a, b in pairwise(spans)), fix
                assert apply_edits(self.source, fix.edits) != self.source.text, fix
        fixed = fix_all(self.analysis, self.reader, self.project)
        assert fix_all(self._again(fixed.text), self.reader, self.project) == fixed
        with suppress(RefusedError):
            tidy = self.editor.formatted()
            again = self._again(tidy).editor(self.project)
            try:
                assert again.formatted() == tidy
            except RefusedError:
                raise AssertionError("the formatted text does not parse") from None
            assert again.summary() == self.editor.summary()

    def everything(self, random):
        self.somewhere(random)
        self.whole_file()
        self.rewriting()

    def equals_incremental(self, previous):
        """Returns the incremental analysis, to carry on from."""
        incremental = analyse(self.source, self.reader, previous)
        assert incremental.findings == self.analysis.findings
        theirs, lines = incremental.editor(self.project), range(len(self.source.lines))
        assert list(theirs.tokens(lines)) == list(self.editor.tokens(lines))
        assert list(theirs.hints(lines)) == list(self.editor.hints(lines))
        assert list(theirs.lenses(lines)) == list(self.editor.lenses(lines))
        assert whole_outline(theirs.symbols()) == whole_outline(self.editor.symbols())
        assert theirs.summary() == self.editor.summary()
        return incremental

    def _again(self, text):
        return analyse(Source.of(text, self.path), self.reader)

    def _inside(self, span, source=None):
        lines = (source or self.source).lines
        assert (0, 0) <= span[:2] <= span[2:] and span.end_line < len(lines), span
        assert 0 <= span.start <= len(lines[span.line]) and span.end <= len(lines[span.end_line]), (
            span
        )

    def _all_inside(self, locations):
        for path, span in locations:
            self._inside(span, None if path == self.path else self.project.source(path))
