"""What the checks of one manifest share, and the first of them: each value on its own."""

from walklens_core.language.analysis import Analysis
from walklens_core.manifest.keys import KEYS
from walklens_core.manifest.model import Manifest
from walklens_core.manifest.syntax.statement import Statement
from walklens_core.manifest.values.plain import wrong_type
from walklens_core.manifest.values.reading import Reading
from walklens_core.text.findings import Rule


class Checker:
    """A key is `excused` when another finding makes the faults in its value beside the point."""

    __slots__ = ("entries", "excused", "faulty", "manifest", "report", "values")

    def __init__(self, manifest: Manifest, analysis: Analysis) -> None:
        self.manifest = manifest
        self.entries = manifest.entries
        self.values = manifest.values
        self.report = analysis.report
        self.excused: set[str] = set()
        self.faulty: list[Reading] = []

    def read_values(self) -> None:
        values = self.values
        for key, entry in self.entries.items():
            reading = entry.statement.reading or read_value(entry.statement)
            values[key] = reading.value
            if reading.faults:
                self.faulty.append(reading)
                self.manifest.unknown.add(key)
        for key in self.manifest.unknown:
            values[key] = None

    def report_value_faults(self) -> None:
        for reading in self.faulty:
            if reading.key not in self.excused:
                entry = self.entries[reading.key]
                for rule, message, item, part in reading.faults:
                    self.report(rule, entry.span(item, part), message)

    def refuse(self, rule: Rule, message: str, *keys: str) -> None:
        """Report on the value of the first of `keys` that is written, and point to the others."""
        first, *others = [key for key in keys if key in self.entries]
        self.report(rule, self.manifest.span(first), message, self.manifest.mentions(*others))

    def dismiss(self, rule: Rule, message: str, keys: list[str], *causes: str) -> None:
        """One finding for `keys` that do not apply, whose values then no longer count."""
        related = self.manifest.mentions(*keys[1:], *causes)
        self.report(rule, self.entries[keys[0]].key_span, message, related)
        for key in keys:
            self.excused.add(key)
            self.manifest.forget(key)


def read_value(statement: Statement) -> Reading:
    """Of a statement whose key is known."""
    reading, raw = Reading(statement.key), statement.raw
    shape = KEYS[statement.key].shape
    if raw is None:
        pass
    elif shape.kinds and type(raw) not in shape.kinds:
        wrong_type(reading, shape.accepts, raw)
    else:
        value = shape.read(raw, reading) if shape.read else raw
        reading.value = None if reading.faults else value
    statement.reading = reading
    return reading
