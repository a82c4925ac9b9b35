"""The core's answers about one version of one file, as the protocol's types."""

from collections.abc import Iterable, Iterator
from typing import Protocol, get_args

from lsprotocol import types

from walklens_core.language import answers
from walklens_core.text.edits import Edit, around_line_ends, edits_between
from walklens_core.text.findings import SEVERITIES, Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import BOM_SPAN, FILE_START, Location, Span, TokenKind
from walklens_core.text.wording import shortened
from walklens_server.lsp.conversion import shapes
from walklens_server.lsp.conversion.client import Client
from walklens_server.lsp.conversion.markdown import as_plain_text
from walklens_server.lsp.conversion.positions import Positions
from walklens_server.lsp.transport import json_text
from walklens_server.lsp.transport.jobs import Job
from walklens_server.lsp.transport.json_text import Encoded

SHOW, GO_TO = "walklens.show", "walklens.goTo"
TOKEN_TYPES: tuple[str, ...] = get_args(TokenKind)

_SEVERITIES = {severity: n for n, severity in enumerate(SEVERITIES, 1)}
_TOKEN_NUMBERS = {kind: n for n, kind in enumerate(TOKEN_TYPES)}
TITLE_CHARACTERS = 300


class EditorFiles(Protocol):
    """How the editor names a file, and counts its columns."""

    client: Client

    def uri_for(self, path: str) -> str: ...

    def positions_for(self, path: str) -> Positions | None: ...


class Converter:
    def __init__(self, files: EditorFiles, uri: str, positions: Positions) -> None:
        self.uri, self.positions, self.range = uri, positions, positions.range
        self._files, self.client = files, files.client
        self._others: dict[str, Converter | None] = {positions.source.path: self}

    def for_path(self, path: str) -> "Converter | None":
        if path not in self._others:
            positions, uri = self._files.positions_for(path), self._files.uri_for(path)
            self._others[path] = Converter(self._files, uri, positions) if positions else None
        return self._others[path]

    def location(self, location: Location) -> shapes.Location:
        path, span = location
        other = self.for_path(path)
        if other and span.end_line < len(other.positions.source.lines):
            return {"uri": other.uri, "range": other.range(span)}
        # In a file that changed under us, its start is the best we know. One that is not UTF-8,
        # as a C header may be, has no text here to convert columns by.
        line, column, end_line, end_column = FILE_START if other else span
        start: shapes.Position = {"line": line, "character": column}
        end: shapes.Position = {"line": end_line, "character": end_column}
        return {"uri": self._files.uri_for(path), "range": {"start": start, "end": end}}

    def diagnostic(self, finding: Finding) -> shapes.Diagnostic:
        diagnostic: shapes.Diagnostic = {
            "range": self.range(finding.span),
            "severity": _SEVERITIES[finding.rule.severity],
            "code": finding.rule.id,
            "source": "walklens",
            "message": finding.message,
        }
        if self.client.rule_uri:
            href = self.client.rule_uri.replace("{rule}", finding.rule.id)
            diagnostic["codeDescription"] = {"href": href}
        if finding.related:
            diagnostic["relatedInformation"] = [
                {"location": self.location(location), "message": message}
                for location, message in finding.related
            ]
        return diagnostic

    def edits(self, edits: Iterable[Edit]) -> list[shapes.TextEdit]:
        return [{"range": self.range(span), "newText": text} for span, text in self._placed(edits)]

    def typed_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        place = self.positions.typed_range
        return [types.TextEdit(place(span), text) for span, text in self._placed(edits)]

    def _placed(self, edits: Iterable[Edit]) -> list[Edit]:
        """Starting and ending where every editor has a position."""
        source = self.positions.source
        return from_inside_the_text(source, [around_line_ends(source, edit) for edit in edits])

    def edits_to(self, new: Source) -> list[shapes.TextEdit]:
        old = self.positions.source
        bom = [Edit(BOM_SPAN, "")] if old.has_bom and not new.has_bom else []
        return self.edits(bom + edits_between(old, new))

    def hover(self, hover: answers.Hover) -> types.Hover:
        if self.client.markdown_in_hovers:
            contents = types.MarkupContent(types.MarkupKind.Markdown, hover.markdown)
        else:
            contents = types.MarkupContent(
                types.MarkupKind.PlainText, as_plain_text(hover.markdown)
            )
        return types.Hover(contents, self.positions.typed_range(hover.span))

    def lens(self, lens: answers.Lens) -> shapes.CodeLens:
        return {"range": self.range(lens.span), "command": self.command(lens)}

    def command(self, lens: answers.Lens) -> shapes.Command:
        # VS Code would draw `$(name)` as an icon.
        title = shortened(lens.title, TITLE_CHARACTERS).replace("$(", "$\u200b(")
        if isinstance(lens.action, answers.Show):
            return self.show(title, lens.action.view)
        target = {
            "uri": self.uri,
            "position": self.positions.position(lens.span.line, lens.span.start),
            "locations": [self.location(location) for location in lens.action.locations],
        }
        return {"title": title, "command": GO_TO, "arguments": [target]}

    def show(self, title: str, view: str) -> shapes.Command:
        return {"title": title, "command": SHOW, "arguments": [{"uri": self.uri, "view": view}]}

    def hint(self, hint: answers.Hint) -> shapes.InlayHint:
        position, label = (
            self.positions.position(*hint.at),
            shortened(hint.label, TITLE_CHARACTERS),
        )
        if hint.before:
            return {"position": position, "label": label, "paddingRight": True}
        return {"position": position, "label": label, "paddingLeft": True}

    def link(self, link: answers.Link) -> shapes.DocumentLink:
        return {"range": self.range(link.span), "target": self._files.uri_for(link.path)}

    def fold(self, fold: answers.Fold) -> shapes.FoldingRange:
        first, _ = self.positions.outward(fold.first, 0)
        last, _ = self.positions.outward(fold.last, 0)
        if fold.is_comment:
            return {"startLine": first, "endLine": last, "kind": "comment"}
        return {"startLine": first, "endLine": last}

    def highlight(self, span: Span) -> shapes.Highlight:
        return {"range": self.range(span)}

    def tokens(self, tokens: Iterable[answers.Token]) -> Job[Encoded]:
        return json_text.encoded_tokens(self._relative_tokens(tokens))

    def _relative_tokens(self, tokens: Iterable[answers.Token]) -> Iterator[json_text.TokenRow]:
        positions = self.positions
        seen, is_plain = -1, False
        last_line = last_start = 0
        for line, start, end, kind in tokens:
            if line != seen:
                seen, is_plain = line, positions.is_plain(line)
            if not is_plain:
                line, start = positions.outward(seen, start)
                end_line, end = positions.outward(seen, end)
                if end_line != line:  # A lone CR has cut it in two.
                    continue
            offset = start - last_start if line == last_line else start
            yield line - last_line, offset, end - start, _TOKEN_NUMBERS[kind]
            last_line, last_start = line, start


def from_inside_the_text(source: Source, edits: Iterable[Edit]) -> list[Edit]:
    """The same change, with an insertion after the last line end starting before that line end.

    Neovim has no position after it, and would add one empty line too many.
    """
    last, edits = len(source.lines) - 1, list(edits)
    at_end = [edit for edit in edits if edit.span.end_line == last]
    if last == 0 or source.lines[last] or len(at_end) != 1 or at_end[0].span.line != last:
        return edits
    line_end = Span(last - 1, source.line_span(last - 1).end, last, 0)
    widened = Edit(line_end, source.text_at(line_end) + at_end[0].text)
    return [widened if edit is at_end[0] else edit for edit in edits]
