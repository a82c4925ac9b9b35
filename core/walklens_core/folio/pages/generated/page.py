"""The two pages that end in generated text and link it to the source."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from walklens_core.folio.stages import rules
from walklens_core.folio.stages.fields import ExactLayout, Words
from walklens_core.folio.stages.page import StagePage
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field, Grammar, LinePart
from walklens_core.folio.syntax.layout import Section
from walklens_core.folio.syntax.printer import print_page
from walklens_core.folio.syntax.values import BOOL, BROKEN, TEXT, U32, Broken, Choice, Offsets
from walklens_core.text.findings import Rule
from walklens_core.text.problems import InvalidValueError, LineProblem, line_fix
from walklens_core.text.spans import Span
from walklens_core.text.wording import code, counted

_KINDS = {
    "unknown": "code of no known kind",
    "script": "code from a script block",
    "interpolation": "an expression in `{{ }}`",
    "directive-expr": "the value of a directive",
    "directive-arg": "the computed argument of a directive",
    "event-handler": "an event handler",
    "v-for-var": "a loop variable",
    "slot-binding": "a name that a slot provides",
    "component-ref": "the name of a component",
    "template-expression": "another expression of the template",
}
_FEATURES = {
    "hover": "hovers",
    "completion": "completion",
    "signature-help": "signature help",
    "definition": "going to a definition",
    "references": "finding references",
    "rename": "renaming",
    "diagnostics": "diagnostics",
    "semantic-tokens": "semantic tokens",
}


class _Range(Offsets):
    def read(self, text: str) -> tuple[int, int]:
        try:
            start, end = super().read(text)
        except InvalidValueError:
            message = f"expected a range `start:end` of two 32-bit offsets, found {code(text)}"
            raise InvalidValueError(shared.INVALID_SPAN, message) from None
        if start > end:
            message = f"the range runs backwards: it starts at {start} and ends at {end}"
            raise InvalidValueError(shared.INVALID_SPAN, message, f"{end}:{start}")
        return start, end


GENERATED = Field("", _Range(), "A range of this page's text, in UTF-8 bytes.")
_SOURCE = Field("", _Range(), "The source that it stands for, in UTF-8 bytes.", SOURCE_SPAN)


class _Form:
    """A line of values, one space apart, behind a fixed `lead`."""

    def __init__(self, lead: str, meaning: str, usage: str, *fields: Field) -> None:
        self.lead, self.usage, self.fields = lead, usage, fields
        self.keyword = Field(lead.strip(), TEXT, meaning)

    def words(self, line: str) -> Iterator[tuple[Field, int, str]]:
        start = len(self.lead)
        for field, word in zip(self.fields, line[start:].split(" "), strict=False):
            yield field, start, word
            start += len(word) + 1


class TextLink(NamedTuple):
    """A line that links two ranges, then has `details`. `form` is None if it fits no form."""

    form: _Form | None
    generated: tuple[int, int] | Broken = BROKEN
    source: tuple[int, int] | Broken = BROKEN
    details: tuple[object, ...] = ()

    @property
    def values(self) -> tuple[object, ...]:
        return self.generated, self.source, *self.details


class _Links(Grammar[TextLink]):
    is_distinctive = True

    def __init__(self, *forms: _Form) -> None:
        self.forms = forms

    def parse(self, line: str, problems: list[LineProblem]) -> TextLink:
        form = next((form for form in self.forms if line.startswith(form.lead)), None)
        words = line[len(form.lead) :].split(" ") if form else []
        if form is None or len(words) != len(form.fields) or not all(words):
            usage = " or ".join(each.usage for each in ([form] if form else self.forms))
            message = f"expected {usage}, one space apart"
            problems.append(LineProblem(rules.INVALID_ENTRY, 0, len(line), message))
            return TextLink(None)
        generated, source, *details = (
            field.read(word, start, problems) for field, start, word in form.words(line)
        )
        return TextLink(form, generated, source, tuple(details))

    def write(self, row: TextLink) -> str:
        assert row.form is not None
        pairs = zip(row.form.fields, row.values, strict=True)
        return row.form.lead + " ".join(field.type.write(value) for field, value in pairs)

    def parts(self, line: str, row: TextLink) -> Iterator[LinePart]:
        if (form := row.form) is None:
            return
        if form.lead:
            start = line.index(form.keyword.key)
            yield LinePart(start, len(form.lead) - 1, "keyword", form.keyword, is_key=True)
        for (field, start, word), value in zip(form.words(line), row.values, strict=True):
            yield LinePart(start, start + len(word), field.type.token_kind, field, value)


ROW = _Form(
    "row ",
    "links a range of the text to the source",
    "`row GENERATED SOURCE KIND FEATURES`",
    GENERATED,
    _SOURCE,
    Field("", Choice("kind of row", _KINDS), "What the source is."),
    Field(
        "",
        Words(Choice("feature", _FEATURES), {"all": tuple(_FEATURES), "none": ()}),
        "The editor features that this row serves.",
    ),
)
_SUB = _Form(
    "  sub ",
    "links a part of the row above",
    "`sub GENERATED SOURCE` indented by two",
    GENERATED,
    _SOURCE,
)
_LINK = _Form(
    "",
    "",
    "`GENERATED SOURCE NAME SEGMENT`",
    GENERATED,
    _SOURCE,
    Field("", TEXT, "The symbol's name, or `-` for none."),
    Field("", BOOL, "Whether the link is a segment."),
)
LINKS = Section("links", _Links(_LINK), "which source each range came from", True)
ROWS = Section("rows", _Links(ROW, _SUB), "which source each range stands for")
_TEXT: Section[None] = Section(
    "text", None, "the generated text, verbatim to the end of the file", True
)


class _TextLayout(ExactLayout):
    no_equals_rule = shared.UNKNOWN_FIELD

    def required(self) -> Sequence[str]:
        return ()

    def header_rule(self, usual: Rule, line: str) -> Rule:
        return shared.WRONG_FIRST_SECTION


class TextPage(StagePage):
    @cached_property
    def text(self) -> str:
        return self._tail_of(self.scan.lines if self.was_tail_converted else self.source.lines)

    def _tail_of(self, lines: list[str]) -> str:
        return "\n".join(lines[self.scan.tail.start :]) if self.scan.tail else ""

    @property
    def was_tail_converted(self) -> bool:
        """A range that fits only with the CRs shows that the text had them from the start."""
        if not super().was_tail_converted:
            return False
        shorter, longer = (
            len(self._tail_of(lines).encode(errors="replace"))
            for lines in (self.scan.lines, self.source.lines)
        )
        ranges = (link.generated for link in self.scan.rows_of(LINKS) if link)
        last = max((each[1] for each in ranges if each is not BROKEN), default=0)
        return not shorter < last <= longer

    @cached_property
    def data(self) -> bytes:
        return self.text.encode(errors="replace")

    def misfit(self, span: tuple[int, int]) -> str:
        """Why a range does not fit the text; empty if it does."""
        if span[1] > len(self.data):
            return (
                f"the range ends at {span[1]}, but the text has {counted(len(self.data), 'byte')}"
            )
        inside = [at for at in span if b"\x80" <= self.data[at : at + 1] < b"\xc0"]
        return f"offset {inside[0]} is inside a character of the text" if inside else ""

    def assemble(self, previous: Self | None) -> None:
        tail = self.scan.tail
        if tail and tail.start == len(self.scan.lines) and tail.line not in self.scan.problems:
            end = len(self.scan.lines[tail.line])
            fix = line_fix("Add a line end", end, end, "\n", safe=True)
            message = "the text section starts only with a line end after this"
            self.report_problem(
                tail.line, LineProblem(shared.MISSING_SECTION, 0, end, message, fix)
            )

    def canonical(self) -> str:
        head = print_page(self.scan, self._printed_scalars())
        return f"{head}[{self.scan.header}.text]\n{self.text}"

    def _printed_scalars(self) -> dict[str, int]:
        return {"schema_version": self.scan.value("schema_version", 1)}


class EmitPage(TextPage):
    kind = "emit-document"
    layout = _TextLayout(
        "output text, linked to the source",
        [Field("schema_version", U32, "the version of this page's format")],
        [LINKS, _TEXT],
    )


class ProjectionPage(TextPage):
    kind = "projection"
    layout = _TextLayout(
        "text for a type checker, linked to the source",
        [Field("rows", U32, "the number of rows")],
        [ROWS, _TEXT],
    )

    def assemble(self, previous: Self | None) -> None:
        super().assemble(previous)
        line, row = next(self.scan.entries(ROWS), (0, None))
        if row and row.form is _SUB:
            self.report(rules.INVALID_ENTRY, self.span(line), "a `sub` must follow a `row`")

    def check(self, previous: Self | None) -> None:
        outer = TextLink(None)
        for line, link in self.scan.entries(ROWS):
            if link.form is not _SUB:
                outer = link
            if link.form is None:
                continue
            words = link.form.words(self.scan.lines[line])
            generated, source, *_ = (self.span(line, at, at + len(word)) for _, at, word in words)
            if (
                self.scan.tail
                and link.generated is not BROKEN
                and (why := self.misfit(link.generated))
            ):
                self.report(rules.RANGE_OUTSIDE_TEXT, generated, why)
            else:
                self._check_within(generated, link.generated, outer.generated)
                self._check_within(source, link.source, outer.source)

    def _check_within(
        self, place: Span, inner: tuple[int, int] | Broken, outer: tuple[int, int] | Broken
    ) -> None:
        if inner is not BROKEN and outer is not BROKEN:
            (start, end), (low, high) = inner, outer
            if start < low or end > high:
                message = f"the range {start}:{end} is not within its row's, {low}:{high}"
                self.report(rules.SUB_OUTSIDE_ROW, place, message)

    def _printed_scalars(self) -> dict[str, int]:
        return {"rows": sum(row.form is ROW for _, row in self.scan.entries(ROWS))}
