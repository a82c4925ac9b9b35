"""The shared scan. It recovers: after a slip it goes on as the author most likely meant."""

from walklens_core.folio.syntax import rules
from walklens_core.folio.syntax.layout import AnySection, Layout
from walklens_core.folio.syntax.opening import bare_name
from walklens_core.folio.syntax.reuse import Reuse
from walklens_core.folio.syntax.safety import NO_COMMENTS, is_comment, is_typo_of_bracket_line
from walklens_core.folio.syntax.scan import NOT_PARSED_YET, Block, Scalar, Scan
from walklens_core.language import limits
from walklens_core.text.edits import Fix
from walklens_core.text.problems import LineProblem, line_change_to, line_fix
from walklens_core.text.source import WHITE_SPACE
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code, one_of


def scan_page(
    layout: Layout, header: str, body: int, lines: list[str], previous: Scan | None = None
) -> Scan:
    """Scan from line `body` on. Sound entries that `previous` has read are not read again."""
    scan = Scan(layout, header, body, lines)
    is_same_page = previous and (previous.layout, previous.header) == (layout, header)
    _Scanner(scan, Reuse(previous, scan) if previous and is_same_page else None).read_page()
    return scan


class _Scanner:
    def __init__(self, scan: Scan, reuse: Reuse | None) -> None:
        self.reuse = reuse
        self.scan, self.layout, self.lines = scan, scan.layout, scan.lines
        self.by_line = {
            self.layout.section_line(scan.header, section): section
            for section in self.layout.sections
        }
        self.entered: set[str] = set()
        self.errors = 0
        self._unopened: list[AnySection] | None = None

    def read_page(self) -> None:
        scan, total = self.scan, len(self.lines)
        scan.rows = [None] * total
        line = self._read_head(scan.body)
        while line < total and not self._has_too_many_errors:
            section = self._open(line)
            if section:
                self.entered.add(section.name)
            is_second_page = not section and self.lines[line] == f"[{scan.header}]"
            if is_second_page or (section and not section.grammar):
                end = total
            else:
                end = self._read_entries(section, line + 1)
            start = line + 1 if scan.rows[line] is None else line
            scan.blocks.append(Block(section, line, start, end))
            line = end

    @property
    def _has_too_many_errors(self) -> bool:
        return self.errors > limits.FINDINGS_PER_FILE

    def _note(self, line: int, *problems: LineProblem) -> None:
        self.scan.problems[line] = problems
        if any(problem.rule.severity == "error" for problem in problems):
            self.errors += 1

    def _guess_from(self, line: int) -> None:
        if not self.scan.guessed:
            self.scan.first_guess = line

    def _is_bracket(self, text: str, inside: AnySection | None) -> bool:
        return text[0] == "[" and self.layout.is_bracket(text, self.scan.header, inside)

    # Each reader returns the line that it stopped at, which opens the next block.

    def _read_head(self, start: int) -> int:
        for line in range(start, len(self.lines)):
            text = self.lines[line]
            if text == f"[{self.scan.header}]":
                self._note(line, _repeated(text, "the header is repeated"))
                self._guess_from(line)
            elif text and (self._is_bracket(text, None) or not self._read_scalar(line, text)):
                return line
            if self._has_too_many_errors:
                break
        return len(self.lines)

    def _read_scalar(self, line: int, text: str) -> bool:
        """False if the line turns out to start a section."""
        key, equals, value = text.partition("=")
        field = self.layout.scalars.get(key) if equals else None
        if field is None:
            self._note(line, self._not_a_scalar(text))
            return self._section_started_by(line, None) is None
        problems: list[LineProblem] = []
        if first := self.scan.scalars.get(key):
            message = f"{code(key)} is already set on line {first.line + 1}"
            # A line that we cannot read between the two may be what tells them apart.
            last_problem = next(reversed(self.scan.problems), -1)
            is_sure = text == self.lines[first.line] and last_problem <= first.line
            fix = line_fix("Remove this line", 0, len(text), "", safe=is_sure)
            problems.append(LineProblem(rules.DUPLICATE_FIELD, 0, len(key), message, fix))
        else:
            self.scan.scalars[key] = Scalar(line, field.read(value, len(key) + 1, problems))
        if problems:
            self._note(line, *problems)
        return True

    def _not_a_scalar(self, text: str) -> LineProblem:
        known = self.layout.scalars
        key, equals, _ = text.partition("=")
        if not equals:
            rule = self.layout.no_equals_rule
            if not text.strip(WHITE_SPACE):
                message = "a line of white space is read as a field; only an empty line is skipped"
                return LineProblem(
                    rule,
                    0,
                    len(text),
                    message,
                    line_fix("Empty the line", 0, len(text), "", safe=True),
                )
            note = f"; {NO_COMMENTS}" if is_comment(text) else ""
            return LineProblem(
                rule, 0, len(text), f"expected `name=value`, found {code(text)}{note}"
            )
        if is_comment(key):
            message = f"{code(key)} is not a field; {NO_COMMENTS}"
            return LineProblem(rules.UNKNOWN_FIELD, 0, len(key), message)
        bare = key.strip(WHITE_SPACE)
        better = meant(bare, known)
        if better is None:
            advice = f"use {one_of(known)}" if known else "this page has none"
            message = f"{code(key)} is not a field; {advice}"
            return LineProblem(rules.UNKNOWN_FIELD, 0, len(key) or 1, message)
        message = f"{code(key)} is not a field; did you mean {code(better)}?"
        end = len(key) + 1
        if better == bare:
            message = f"no space may stand around the name {code(bare)}"
            end = len(text) - len(text[end:].lstrip(WHITE_SPACE))
        fix = line_change_to(f"{better}=", 0, end, safe=better == bare.lower())
        return LineProblem(rules.UNKNOWN_FIELD, 0, len(key), message, fix)

    def _read_entries(self, section: AnySection | None, start: int) -> int:
        grammar = section.grammar if section else None
        is_surely_sound = grammar and grammar.is_surely_sound
        rows = self.scan.rows
        problems: list[LineProblem] = []
        lines = self.lines
        reuse = self.reuse if section else None
        for line in reuse.unread(section, start) if reuse else range(start, len(lines)):
            text = lines[line]
            if not text:
                continue
            if text[0] == "[" and self._is_bracket(text, section):
                return line
            if is_surely_sound and is_surely_sound(text):
                rows[line] = NOT_PARSED_YET
            elif grammar:
                rows[line] = grammar.parse(text, problems)
                if problems:
                    self._note(line, *problems)
                    problems.clear()
                    if self._has_too_many_errors or self._section_started_by(line, section):
                        rows[line] = None
                        return line
        return len(lines)

    # Opening a block

    def _open(self, line: int) -> AnySection | None:
        """The section that starts at `line`."""
        text = self.lines[line]
        inside = self.scan.blocks[-1].section if self.scan.blocks else None
        section = self.by_line.get(text)
        if section and section.name not in self.entered:
            return section
        self._guess_from(line)
        if section:
            self._note(line, _repeated(text, f"the section {code(section.name)} is entered twice"))
        elif text == f"[{self.scan.header}]":
            section = inside if inside and self._fits(self._next_text(line), inside) else None
            self._note(line, _repeated(text, "the header is repeated; a file holds one page"))
        elif self._is_bracket(text, inside):
            section = self._unknown_section(line, inside)
        else:
            section = self._section_started_by(line, inside)
            assert section is not None
            self._explain_lost_section_line(line, section)
            if section.grammar and not self._section_of_spoiled_line(line):
                self.scan.rows[line] = section.grammar.parse(text, [])
        return section

    def _unknown_section(self, line: int, inside: AnySection | None) -> AnySection | None:
        text = self.lines[line]
        sections = {section.name: section for section in self.layout.sections}
        section = sections.get(meant(bare_name(text).rpartition(".")[2], sections) or "")
        section = section or self._mistyped_section(text)
        if section is None:
            candidates = [inside, *self._never_opened()] if inside else self._never_opened()
            following = self._next_text(line)
            section = next((each for each in candidates if self._fits(following, each)), None)
        advice = f"use {one_of(self.by_line)}" if sections else "this page has none"
        fix = None
        if section and section.name not in self.entered:
            better = self.layout.section_line(self.scan.header, section)
            advice = f"did you mean {code(better)}?"
            fix = self._respelling(line, section)
        message = f"{code(text)} is not a section; {advice}"
        self._note(line, LineProblem(rules.UNKNOWN_SECTION, 0, len(text), message, fix))
        return section

    def _section_started_by(self, line: int, inside: AnySection | None) -> AnySection | None:
        """The section that a faulty line starts, its section line being spoiled or missing."""
        text = self.lines[line]
        if spoiled := self._section_of_spoiled_line(line):
            return spoiled
        if inside and self.lines[line - 1]:
            return None
        others = [section for section in self._never_opened() if section is not inside]
        fitting = next((section for section in others if self._fits(text, section)), None)
        if fitting or self.lines[line - 1]:
            return fitting
        return next((section for section in others if self._is_due(text, section, inside)), None)

    def _is_due(self, text: str, section: AnySection, inside: AnySection | None) -> bool:
        """Whether a section whose entries have no telling shape should start after this gap."""
        if inside is None and any(key not in self.scan.scalars for key in self.layout.required()):
            return False
        if section.grammar is None:
            return section.is_required
        is_first = inside is None and section is self.layout.sections[0]
        return is_first and not self.layout.is_loose and section.grammar.accepts(text)

    def _section_of_spoiled_line(self, line: int) -> AnySection | None:
        """The section whose line a faulty line was meant to be."""
        text = self.lines[line]
        if "[" not in text and "]" not in text:
            return None
        # Something may also be stuck to it, such as the first entry.
        held = (each for wanted, each in self.by_line.items() if wanted in text)
        return (
            self.by_line.get(f"[{bare_name(text)}]")
            or next((each for each in held if each in self._never_opened()), None)
            or self._mistyped_section(text)
            or (self._guessed_section(line) if text[0] == "[" and text[-1] == "]" else None)
        )

    def _guessed_section(self, line: int) -> AnySection | None:
        """By the last part of the name in the brackets, or else by the entry that follows."""
        name, following = bare_name(self.lines[line]).rpartition(".")[2], self._next_text(line)
        for section in self._never_opened():
            if section.name.rpartition(".")[2] == name or self._fits(following, section):
                return section
        return None

    def _mistyped_section(self, text: str) -> AnySection | None:
        section = self.by_line.get(meant(f"[{bare_name(text)}]", self.by_line) or "")
        return section if section in self._never_opened() else None

    def _explain_lost_section_line(self, line: int, section: AnySection) -> None:
        """Keep upstream's rule for the line, but say what is really wrong."""
        text, wanted = self.lines[line], self.layout.section_line(self.scan.header, section)
        fix: Fix | None = self._respelling(line, section)
        if not self._section_of_spoiled_line(line):
            message = f"the section line {code(wanted)} is missing before this line"
            # An unreadable line above may be that very section line, switched off.
            fitting = [each for each in self.layout.sections if self._fits(text, each)]
            is_sure = fitting == [section] and len(self.scan.problems) == 1
            fix = line_fix(f"Add {wanted}", 0, 0, wanted + "\n", safe=is_sure)
        elif is_comment(text):
            message, fix = f"{NO_COMMENTS}, so {code(wanted)} cannot be switched off", None
        elif f"[{bare_name(text)}]" == wanted:
            message = f"a section line must be exactly {code(wanted)}, with no space around it"
        elif wanted in text:
            message, fix = f"{code(wanted)} must stand alone on its line", None
        else:
            message = f"{code(text)} is not a section; did you mean {code(wanted)}?"
        rule = self.scan.problems[line][0].rule
        if section.is_required and not section.grammar:
            rule = rules.MISSING_SECTION  # vize looks for such a tail before it reads any line.
        elif rule.severity != "error":
            rule = rule._replace(severity="error")  # Only an entry is ever let off with a warning.
        self.scan.problems[line] = (LineProblem(rule, 0, len(text), message, fix),)

    def _respelling(self, line: int, section: AnySection) -> Fix:
        text, wanted = self.lines[line], self.layout.section_line(self.scan.header, section)
        is_sure = is_typo_of_bracket_line(text, wanted) and section in self._never_opened()
        return line_change_to(wanted, 0, len(text), safe=is_sure)

    def _never_opened(self) -> list[AnySection]:
        if self._unopened is None:
            # What stands in a verbatim tail opens nothing.
            places = {text: self.lines.index(text) for text in self.by_line if text in self.lines}
            tails = (at for text, at in places.items() if self.by_line[text].grammar is None)
            end = min(tails, default=len(self.lines))
            self._unopened = [
                each for text, each in self.by_line.items() if places.get(text, end + 1) > end
            ]
        return self._unopened

    def _next_text(self, line: int) -> str:
        return next(filter(None, self.lines[line + 1 : line + 4]), "")

    def _fits(self, text: str, section: AnySection) -> bool:
        grammar = section.grammar
        return bool(text and grammar and grammar.is_distinctive and grammar.accepts(text))


def _repeated(text: str, message: str) -> LineProblem:
    fix = line_fix("Remove this line", 0, len(text), "", safe=False)
    return LineProblem(rules.DUPLICATE_SECTION, 0, len(text), message, fix)
