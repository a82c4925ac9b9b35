"""Where a finding is, and the edits that fixes are made of."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.formatting import key_width_at
from walklens_core.manifest.model.parts import ValueItem, items_of, part_at
from walklens_core.manifest.syntax.scan import IGNORE_MARK
from walklens_core.manifest.syntax.statement import KeyLine, statement_of
from walklens_core.text.edits import Edit, Fix, replace
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.spans import Span, on_line
from walklens_core.text.wording import code


class FixTarget:
    """A finding to fix. `item` and `part` are where it starts, or -1 if that is not in an item."""

    def __init__(self, context: Context, finding: Finding) -> None:
        self.context, self.finding = context, finding
        self.manifest, self.source = context.manifest, context.source
        line = finding.span.line
        self.key_line = KeyLine(line, statement_of(self.source.lines[line]))
        self.statement, self.key = self.key_line.statement, self.key_line.statement.key
        self.item, self.part = part_at(self.statement, finding.span.start) or (-1, -1)

    @property
    def items(self) -> list[ValueItem]:
        return items_of(self.statement)

    @property
    def marked(self) -> str:
        return self.source.text_at(self.finding.span)

    @property
    def related_keys(self) -> list[str]:
        """The other keys that the finding points to."""
        lines = {each.location.span.line for each in self.finding.related}
        return [key for key, key_line in self.manifest.key_lines.items() if key_line.line in lines]

    def write(self, text: str, *, safe: bool, span: Span | None = None) -> Fix:
        """Put `text` in the place of what the finding marks."""
        return replace(f"Change to {code(text)}", span or self.finding.span, text, safe=safe)

    def comments_above(self, comments: Iterable[str]) -> Iterator[Edit]:
        """Put comments above the key. An ignore comment covers it only from right above."""
        line = top = self.key_line.line
        while (above := self.context.key_line_at(top - 1)) and not above.statement.code:
            top -= 1
        for comment in sorted(filter(None, comments), key=lambda each: IGNORE_MARK in each):
            place = line if IGNORE_MARK in comment else top
            yield Edit(on_line(place, 0, 0), comment + self.source.newline)

    def remove_key_line(self, key_line: KeyLine) -> tuple[Edit, ...]:
        """With the lines that its value runs on to. Comments stay."""
        last = self.manifest.wrapped.get(key_line.line, key_line.line)
        return tuple(map(self._remove_line, range(key_line.line, last + 1)))

    def _remove_line(self, line: int) -> Edit:
        lines = self.source.lines
        if (statement := statement_of(lines[line])).remark:
            return Edit(on_line(line, 0, statement.comment), "")
        if line + 1 == len(lines):
            return Edit(on_line(line, 0, len(lines[line])), "")
        return Edit(Span(line, 0, line + 1, 0), "")

    def remove_keys(self, keys: Iterable[str]) -> Fix:
        key_lines = [self.manifest.key_lines[key] for key in keys]
        names = ", ".join(f"`{key_line.statement.key}`" for key_line in key_lines)
        edits = tuple(edit for key_line in key_lines for edit in self.remove_key_line(key_line))
        return Fix(f"Remove {names}", edits, safe=False)

    def remove_item(self) -> Fix:
        items, index = self.items, self.item
        start, end = items[index].start, items[index].end
        title = f"Remove {code(self.statement.text[start:end])}"
        if index:
            start = items[index - 1].end
        elif len(items) > 1:
            end = items[1].start
        else:
            start, end = self.statement.start + 1, self.statement.end - 1
        return replace(title, on_line(self.key_line.line, start, end), "", safe=False)

    def add_keys(self, values: dict[str, str], after: KeyLine | None) -> Edit:
        """New lines, aligned with the one that they follow, or at the top."""
        newline = self.source.newline
        width = key_width_at(self.manifest.key_lines.values(), after.line) if after else 0
        lines = [f"{key:<{width}} = {value}" for key, value in values.items()]
        line = self.manifest.wrapped.get(after.line, after.line) + 1 if after else 0
        if line == len(self.source.lines):
            end = self.source.line_span(line - 1).end
            return Edit(on_line(line - 1, end, end), newline + newline.join(lines))
        return Edit(on_line(line, 0, 0), newline.join(lines) + newline)

    def set_keys(self, values: dict[str, str]) -> tuple[Edit, ...]:
        """Those that are not written yet go below the finding's line."""
        key_lines = self.manifest.key_lines
        new = {key: value for key, value in values.items() if key not in key_lines}
        edits = [Edit(key_lines[key].value_span, values[key]) for key in values if key not in new]
        return (*edits, self.add_keys(new, self.key_line)) if new else tuple(edits)

    def set_key(self, key: str, value: str) -> Fix:
        return Fix(f"Set `{key} = {value}`", self.set_keys({key: value}), safe=False)


Fixer = Callable[[FixTarget], Iterable[Fix]]

# By the id of a rule. Every fixer is in the first, and those that may give a safe fix in both.
FIXERS: defaultdict[str, list[Fixer]] = defaultdict(list)
SAFE_FIXERS: defaultdict[str, list[Fixer]] = defaultdict(list)


def fix_for(*rules: Rule, may_be_safe: bool = False) -> Callable[[Fixer], Fixer]:
    """Attach a function that proposes fixes to the rules whose findings it may mend."""

    def attach(fixer: Fixer) -> Fixer:
        for rule in rules:
            FIXERS[rule.id].append(fixer)
            if may_be_safe:
                SAFE_FIXERS[rule.id].append(fixer)
        return fixer

    return attach
