"""`[vir]` as a page."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Self

from walklens_core.folio.pages.vir import entries
from walklens_core.folio.pages.vir.entries import PARENT, SCOPE, FieldColumns, VirLine, VirRow
from walklens_core.folio.stages import rules
from walklens_core.folio.stages.fields import ExactLayout
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax.grammar import Field, LinePart
from walklens_core.folio.syntax.layout import AnySection, Section
from walklens_core.folio.syntax.opening import Opening, header_below
from walklens_core.folio.syntax.printer import print_page
from walklens_core.folio.syntax.rules import CONTENT_BEFORE_HEADER, WRONG_FIRST_SECTION
from walklens_core.folio.syntax.values import BOOL
from walklens_core.text.edits import replace
from walklens_core.text.findings import Finding, Rule
from walklens_core.text.source import Source
from walklens_core.text.spans import on_line
from walklens_core.text.wording import code


class _VirLayout(ExactLayout):
    def section_line(self, header: str, section: AnySection) -> str:
        return f"[{section.name}]"

    def header_rule(self, usual: Rule, line: str) -> Rule:
        is_section = self.is_bracket(line.removesuffix("\r"), "vir", None)
        return WRONG_FIRST_SECTION if is_section else CONTENT_BEFORE_HEADER


def _free(name: str, find_fields: Callable[[str], FieldColumns], meaning: str) -> Section[VirRow]:
    return Section(name, VirLine(find_fields, "", rule=None), meaning)


# A prop's type is copied from the source, so a real page could have one that spans lines.
_PROP = VirLine(
    entries.prop,
    "a name, `!` or `?`, then perhaps `:type` and `=`",
    rules.INVALID_ENTRY._replace(severity="warning"),
)
_MACRO = VirLine(entries.macro_ending, "", rule=None)
_SCOPE = VirLine(entries.scope, "`~0 kind @start:end`, then perhaps ` [name,name]` and ` < ~1, ~2`")
_EXTERN = VirLine(entries.extern, "a module, then perhaps `^` and ` {name,name}`")
_TYPE = VirLine(entries.type_export, "a name, perhaps `^`, `t` or `i`, and `@start:end`")
MACROS = Section("macros", _MACRO, "the calls of compiler macros")
SCOPES = Section("scopes", _SCOPE, "the scopes, each with its names and parents")


class VirPage(StagePage):
    kind = "vir"
    layout = _VirLayout(
        "what the analyser found in a component's script",
        [
            Field("script_setup", BOOL, "whether the script is a `<script setup>`"),
            Field("scopes", entries.COUNT, "the analyser's count, which the list need not match"),
            Field("bindings", entries.COUNT, "the analyser's count, which the list need not match"),
        ],
        [
            Section("surface.props", _PROP, "the props"),
            _free("surface.emits", entries.typed_name, "the events"),
            _free("surface.models", entries.typed_name, "the models"),
            _free("surface.expose", entries.member, "what the component exposes"),
            _free("surface.slots", entries.member, "the slots"),
            MACROS,
            _free("reactivity", entries.reactivity, "the reactive bindings"),
            Section("extern", _EXTERN, "the imports"),
            Section("types", _TYPE, "the exported types"),
            Section("bindings", VirLine(entries.binding, "`code:name,name`"), "the names, by kind"),
            SCOPES,
            Section(
                "errors",
                VirLine(entries.bad_export, "`name=kind@start:end`"),
                "exports that the script may not make; these are no fault of the page",
            ),
        ],
    )

    def scope_ids(self) -> Iterator[tuple[int, LinePart]]:
        """Each scope's own id and its parents', with their lines."""
        for line, entry in self.scan.entries(SCOPES):
            for part in entry.parts:
                if part.field is SCOPE or part.field is PARENT:
                    yield line, part

    def macros(self) -> Iterator[range]:
        """The lines of each macro. The last of a block may lack its ending."""
        for block in self.scan.blocks_of("macros"):
            first = None
            for line, entry in enumerate(
                self.scan.rows_of(MACROS)[block.start : block.end], block.start
            ):
                if entry is not None:
                    first = line if first is None else first
                    if entry.parts:
                        yield range(first, line + 1)
                        first = None
            if first is not None:
                yield range(first, block.end)

    def assemble(self, previous: Self | None) -> None:
        for lines in self.macros():
            self._check_macro(lines)
        self._check_scopes()

    def _check_macro(self, lines: range) -> None:
        last, span = self.scan.rows_of(MACROS)[lines[-1]], self.span(lines[0])
        text = "\n".join(self.scan.lines[lines.start : lines.stop])
        name, bracket, types = text.rpartition(" @")[0].partition("<")
        is_ended = last is not None and last.parts
        if text[0] != "@" or (is_ended and (len(name) < 2 or (bracket and types[-1:] != ">"))):
            message = "expected `@name`, perhaps `<types>`, and ` @start:end`"
            self.report(rules.INVALID_ENTRY, span, message)
        elif not is_ended:
            self.report(rules.MISSING_SPAN, span, "no line of this macro ends in ` @start:end`")

    def _check_scopes(self) -> None:
        ids = list(self.scope_ids())
        first = {part.value: line for line, part in reversed(ids) if part.field is SCOPE}
        is_whole = all(entry.parts for _, entry in self.scan.entries(SCOPES))
        for line, part in ids:
            span, name = (
                self.span(line, part.start, part.end),
                code(SCOPE.type.write(part.value)),
            )
            if part.field is SCOPE and first[part.value] != line:
                message = f"the scope {name} is already on line {first[part.value] + 1}"
                self.report(rules.DUPLICATE_SCOPE, span, message)
            elif part.value not in first and is_whole:
                self.report(rules.UNRESOLVED_SCOPE, span, f"there is no scope {name}")

    def canonical(self) -> str:
        printed = {
            block.section.name: self._kept_lines(block.start, block.end)
            for block in self.scan.blocks
            if block.section and _is_kept_as_written(block.section)
        }
        printed["macros"] = [
            self.scan.lines[line]
            if line < lines[-1]
            else _MACRO.write(self.scan.row_at(MACROS, line))
            for lines in self.macros()
            for line in lines
        ]
        printed["scopes"] = [_SCOPE.write(entry) for entry in self._renumbered_scopes()]
        return print_page(self.scan, entries=printed)

    def _kept_lines(self, start: int, end: int) -> list[str]:
        text = "\n".join(self.scan.lines[start:end]).strip("\n")
        return text.split("\n") if text else []

    def _renumbered_scopes(self) -> Iterator[VirRow]:
        scopes = [entry for _, entry in self.scan.entries(SCOPES)]
        numbers, used = {}, Counter[str]()
        for entry in scopes:
            side, _ = id = entry.parts[0].value
            numbers[id] = side, used[side]
            used[side] += 1
        for text, parts in scopes:
            yield VirRow(
                text,
                [
                    each._replace(value=numbers[each.value])
                    if each.field in (SCOPE, PARENT)
                    else each
                    for each in parts
                ],
            )


def opening_at_section(source: Source) -> Opening | None:
    """The opening of a text whose first line is one of this page's section lines."""
    line = next((n for n, text in enumerate(source.lines) if text not in ("", "\r")), 0)
    span = source.line_span(line)
    if all(source.text_at(span) != f"[{each.name}]" for each in VirPage.layout.sections):
        return None
    if opening := header_below(source, "vir", span):
        return opening
    fix = replace("Add [vir]", on_line(line, 0, 0), f"[vir]{source.newline}", safe=False)
    message = "a section comes first; the page must start with `[vir]`"
    return Opening("vir", line, line, Finding(WRONG_FIRST_SECTION, span, message, fixes=(fix,)))


def _is_kept_as_written(section: AnySection) -> bool:
    """A free section takes any text, inner empty lines included."""
    return isinstance(section.grammar, VirLine) and section.grammar.rule is None
