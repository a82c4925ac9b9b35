"""Program names and pipe types, wherever the catalog mentions them."""

from typing import NamedTuple

from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import items_of, part_at
from walklens_core.manifest.model.values.reading import Role
from walklens_core.manifest.sources.renaming import lookups_of
from walklens_core.text.spans import Location, Position, Span, on_line

NAMING_KEYS: dict[Role, tuple[str, ...]] = {
    "program": ("name", "reads", "feeds", "colocate_with"),
    "pipe": ("inbox_type", "feeds"),
}


class Name(NamedTuple):
    """A mention of a program or a record type. For the type in a feed, `owner` is the consumer."""

    role: Role
    text: str
    span: Span
    owner: str


def name_at(context: Context, at: Position) -> Name | None:
    key_line = context.key_line_at(at.line)
    place = key_line and part_at(key_line.statement, at.column)
    if not key_line or not place:
        return None
    item, part = place
    parts = items_of(key_line.statement)[item].parts
    start, end, text, role = parts[part]
    if role not in NAMING_KEYS or text in ("", "*"):
        return None
    return Name(role, text, on_line(at.line, start, end), parts[0].text if part else "")


def spans_of(name: Name, manifest: Manifest, keys: tuple[str, ...] = ()) -> list[Span]:
    key_lines = (
        manifest.key_lines[key]
        for key in keys or NAMING_KEYS[name.role]
        if key in manifest.key_lines
    )
    return sorted(
        on_line(key_line.line, part.start, part.end)
        for key_line in key_lines
        if name.text in key_line.statement.text
        for item in items_of(key_line.statement)
        for part in item.parts
        if (part.role, part.text) == (name.role, name.text)
    )


def catalog_manifests(context: Context) -> list[Manifest]:
    """This one as it is being typed, then the rest of the catalog as it is now."""
    if context.catalog:
        context.catalog.revalidate(list(context.programs()))
    others = (each.manifest for each in context.programs() if each.path != context.manifest.path)
    return [context.manifest, *sorted(others, key=lambda manifest: manifest.path)]


def _located(name: Name, manifests: list[Manifest], *keys: str) -> list[Location]:
    return [Location(each.path, span) for each in manifests for span in spans_of(name, each, keys)]


def references(context: Context, name: Name) -> list[Location]:
    found = _located(name, catalog_manifests(context))
    if name.role == "program" and context.catalog and context.catalog.has_packages:
        found += lookups_of(context.project, context.catalog.path, name.text)
    return found


def definitions(context: Context, name: Name) -> list[Location]:
    """A feed's type leads to its consumer's `inbox_type`, even when the two disagree."""
    wanted = name.text if name.role == "program" else name.owner
    holders = context.catalog.holders(wanted) if context.catalog else []
    key = NAMING_KEYS[name.role][0]
    if name.span in spans_of(name, context.manifest, (key,)):
        return [Location(context.manifest.path, name.span)]
    found = [
        each.manifest.location(key, 0, 0) for each in holders if key in each.manifest.key_lines
    ]
    return found or _located(name, catalog_manifests(context), key)
