"""The canonical print of a scanned page."""

from collections.abc import Mapping
from typing import Any

from walklens_core.folio.syntax.grammar import MapEntry
from walklens_core.folio.syntax.scan import Scan


def print_page(
    scan: Scan,
    scalars: Mapping[str, Any] | None = None,
    entries: Mapping[str, list[str]] | None = None,
) -> str:
    """All but the verbatim tail, of a page that parses.

    `scalars` replaces values, and `entries` the printed lines of sections, by name.
    """
    values = {key: scalar.value for key, scalar in scan.scalars.items()} | dict(scalars or {})
    out = [f"[{scan.header}]"]
    fields = scan.layout.scalars.items()
    out += [f"{key}={field.type.write(values[key])}" for key, field in fields if key in values]
    out.append("")
    for section in scan.layout.sections:
        grammar = section.grammar
        if grammar is None:
            continue
        if entries and section.name in entries:
            lines = entries[section.name]
        else:
            lines = [grammar.write(row) for _, row in scan.entries(section)]
        if isinstance(grammar, MapEntry):
            # Code point order is UTF-8 byte order.
            lines.sort(key=lambda line: line.partition("=")[0])
        if lines or section.is_required:
            out += [scan.layout.section_line(scan.header, section), *lines, ""]
    return "\n".join(out) + "\n"
