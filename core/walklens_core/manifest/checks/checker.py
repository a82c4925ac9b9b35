"""What the checks of one manifest share, and the first of them: each value on its own."""

from walklens_core.language.analysis import Analysis
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import part_span
from walklens_core.manifest.model.values.plain import wrong_type
from walklens_core.manifest.model.values.reading import ValueReading
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.text.findings import Rule


class Checker:
    """Reports on one manifest. A key is `excused` when another finding makes its faults moot."""

    __slots__ = ("excused", "faulty", "key_lines", "manifest", "report", "values")

    def __init__(self, manifest: Manifest, analysis: Analysis) -> None:
        self.manifest = manifest
        self.key_lines = manifest.key_lines
        self.values = manifest.values
        self.report = analysis.report
        self.excused: set[str] = set()
        self.faulty: list[ValueReading] = []

    def read_values(self) -> None:
        for key, key_line in self.key_lines.items():
            reading = key_line.statement.reading or read_value(key_line.statement)
            self.values[key] = reading.value  # type: ignore[literal-required]
            if reading.problems:
                self.faulty.append(reading)
                self.manifest.unknown.add(key)
        for key in self.manifest.unknown:
            self.manifest.forget(key)

    def report_value_problems(self) -> None:
        for reading in self.faulty:
            if reading.key not in self.excused:
                key_line = self.key_lines[reading.key]
                for rule, message, item, part in reading.problems:
                    self.report(rule, part_span(key_line, item, part), message)

    def refuse(self, rule: Rule, message: str, *keys: str) -> None:
        """Report on the value of the first of `keys` that is written, and point to the others."""
        first, *others = [key for key in keys if key in self.key_lines]
        self.report(rule, self.manifest.span(first), message, self.manifest.mentions(*others))

    def dismiss(self, rule: Rule, message: str, keys: list[str], *causes: str) -> None:
        """One finding for `keys` that do not apply, whose values then no longer count."""
        related = self.manifest.mentions(*keys[1:], *causes)
        self.report(rule, self.key_lines[keys[0]].key_span, message, related)
        for key in keys:
            self.excused.add(key)
            self.manifest.forget(key)


def read_value(statement: Statement) -> ValueReading:
    """Judges the value of a statement whose key is known, and keeps the result on it."""
    reading, raw = ValueReading(statement.key), statement.raw
    shape = KEYS[statement.key].shape
    if raw is None:
        pass
    elif shape.kinds and type(raw) not in shape.kinds:
        wrong_type(reading, shape.accepts, raw)
    else:
        value = shape.read(raw, reading) if shape.read else raw
        reading.value = None if reading.problems else value
    statement.reading = reading
    return reading
