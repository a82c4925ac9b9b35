"""Where a finding is, and the edits that fixes are made of."""

from collections.abc import Iterable

from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.entry import Entry
from walklens_core.manifest.pieces import Item, items_of, piece_at
from walklens_core.manifest.syntax.statement import statement_of
from walklens_core.text.edits import Edit, Fix, replace
from walklens_core.text.findings import Finding
from walklens_core.text.spans import Span, on_line
from walklens_core.text.wording import code


class Site:
    """`item` and `part` are where the finding starts, or -1 if that is not in an item."""

    def __init__(self, context: Context, finding: Finding) -> None:
        self.context, self.finding = context, finding
        self.manifest, self.source = context.manifest, context.source
        line = finding.span.line
        self.entry = context.entry_at(line) or Entry(line, statement_of(self.source.lines[line]))
        self.statement, self.key = self.entry.statement, self.entry.statement.key
        self.item, self.part = piece_at(self.statement, finding.span.start) or (-1, -1)

    @property
    def items(self) -> list[Item]:
        return items_of(self.statement)

    @property
    def marked(self) -> str:
        return self.source.text_at(self.finding.span)

    @property
    def related_keys(self) -> list[str]:
        """The other keys that the finding points to."""
        lines = {each.location.span.line for each in self.finding.related}
        return [key for key, entry in self.manifest.entries.items() if entry.line in lines]

    def write(self, text: str, *, safe: bool, span: Span | None = None) -> Fix:
        """Put `text` in the place of what the finding marks."""
        return replace(f"Change to {code(text)}", span or self.finding.span, text, safe=safe)

    def remove_entry(self, entry: Entry) -> tuple[Edit, ...]:
        """With the lines that its value runs on to. Comments stay."""
        last = self.manifest.wrapped.get(entry.line, entry.line)
        return tuple(map(self._remove_line, range(entry.line, last + 1)))

    def _remove_line(self, line: int) -> Edit:
        lines = self.source.lines
        if (statement := statement_of(lines[line])).remark:
            return Edit(on_line(line, 0, statement.comment), "")
        if line + 1 == len(lines):
            return Edit(on_line(line, 0, len(lines[line])), "")
        return Edit(Span(line, 0, line + 1, 0), "")

    def remove_keys(self, keys: Iterable[str]) -> Fix:
        entries = [self.manifest.entries[key] for key in keys]
        names = ", ".join(f"`{entry.statement.key}`" for entry in entries)
        edits = tuple(edit for entry in entries for edit in self.remove_entry(entry))
        return Fix(f"Remove {names}", edits, safe=False)

    def remove_item(self) -> Fix:
        items, index = self.items, self.item
        start, end = items[index][:2]
        title = f"Remove {code(self.statement.text[start:end])}"
        if index:
            start = items[index - 1].end
        elif len(items) > 1:
            end = items[1].start
        else:
            start, end = self.statement.start + 1, self.statement.end - 1
        return replace(title, on_line(self.entry.line, start, end), "", safe=False)

    def add_keys(self, values: dict[str, str], after: Entry | None) -> Edit:
        """New lines, aligned with the one that they follow, or at the top."""
        width, newline = after.statement.key_width if after else 0, self.source.newline
        lines = [f"{key:<{width}} = {value}" for key, value in values.items()]
        line = self.manifest.wrapped.get(after.line, after.line) + 1 if after else 0
        if line == len(self.source.lines):
            end = self.source.line_span(line - 1).end
            return Edit(on_line(line - 1, end, end), newline + newline.join(lines))
        return Edit(on_line(line, 0, 0), newline.join(lines) + newline)

    def set_key(self, key: str, value: str) -> Fix:
        entries = self.manifest.entries
        if key in entries:
            edit = Edit(entries[key].span(), value)
        else:
            edit = self.add_keys({key: value}, self.entry)
        return Fix(f"Set `{key} = {value}`", (edit,), safe=False)
