"""Program names and pipe types, wherever the catalog mentions them."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.language.answers import RefusedError, Rename
from walklens_core.manifest.catalog.program import Program
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.parts import items_of, part_at
from walklens_core.manifest.model.values.plain import NAME_FORM, TYPE_FORM, is_name, is_type
from walklens_core.manifest.model.values.reading import Role
from walklens_core.manifest.sources.package import package_folders
from walklens_core.manifest.sources.renaming import lookups_of, renamed_lookups
from walklens_core.text.edits import Edit
from walklens_core.text.spans import Location, Position, Span, on_line
from walklens_core.text.wording import code

_KEYS: dict[Role, tuple[str, ...]] = {
    "program": ("name", "reads", "feeds", "colocate_with"),
    "pipe": ("inbox_type", "feeds"),
}


class Name(NamedTuple):
    """`owner` is the consumer, for the type in a feed."""

    role: Role
    text: str
    span: Span
    owner: str


def name_at(context: Context, at: Position) -> Name | None:
    key_line = context.key_line_at(at.line)
    place = key_line and part_at(key_line.statement, at.column)
    if not key_line or not place:
        return None
    parts = items_of(key_line.statement)[place[0]].parts
    start, end, text, role = parts[place[1]]
    if role not in _KEYS or text in ("", "*"):
        return None
    return Name(role, text, on_line(at.line, start, end), parts[0].text if place[1] else "")


def spans_of(name: Name, manifest: Manifest, keys: tuple[str, ...] = ()) -> list[Span]:
    key_lines = (
        manifest.key_lines[key] for key in keys or _KEYS[name.role] if key in manifest.key_lines
    )
    return sorted(
        on_line(key_line.line, value_part.start, value_part.end)
        for key_line in key_lines
        if name.text in key_line.statement.text
        for item in items_of(key_line.statement)
        for value_part in item.parts
        if (value_part.role, value_part.text) == name[:2]
    )


def _manifests(context: Context) -> list[Manifest]:
    """This one as it is being typed, then the rest of the catalog as it is now."""
    if context.catalog:
        context.catalog.revalidate(list(context.programs()))
    others = (each.manifest for each in context.programs() if each.path != context.manifest.path)
    return [context.manifest, *sorted(others, key=lambda manifest: manifest.path)]


def _located(name: Name, manifests: list[Manifest], *keys: str) -> list[Location]:
    return [Location(each.path, span) for each in manifests for span in spans_of(name, each, keys)]


def references(context: Context, name: Name) -> list[Location]:
    found = _located(name, _manifests(context))
    if name.role == "program" and context.catalog and context.catalog.has_packages:
        found += lookups_of(context.project, context.catalog.path, name.text)
    return found


def definitions(context: Context, name: Name) -> list[Location]:
    """A feed's type leads to its consumer's `inbox_type`, even when the two disagree."""
    wanted = name.text if name.role == "program" else name.owner
    holders = context.catalog.holders(wanted) if context.catalog else []
    key = _KEYS[name.role][0]
    if name.span in spans_of(name, context.manifest, (key,)):
        return [Location(context.manifest.path, name.span)]
    found = [
        each.manifest.location(key, 0, 0) for each in holders if key in each.manifest.key_lines
    ]
    return found or _located(name, _manifests(context), key)


def rename(context: Context, name: Name, new: str) -> Rename:
    is_program = name.role == "program"
    if not (is_name if is_program else is_type)(new):
        form = NAME_FORM if is_program else TYPE_FORM
        raise RefusedError(f"{code(new)} will not do: it must be {form}")
    if new == name.text:
        return Rename({})
    manifests = _manifests(context)
    for manifest in manifests:
        _check_renamable(manifest, name, new)
    edits = {
        manifest.path: [Edit(span, new) for span in spans]
        for manifest in manifests
        if (spans := spans_of(name, manifest))
    }
    owners = [each for each in context.programs() if is_program and each.name == name.text]
    moves = tuple(dict.fromkeys(_moves(context, owners, new)))
    if not (is_program and context.catalog and context.catalog.has_packages):
        return Rename(edits, moves)
    in_c = renamed_lookups(context.project, context.catalog.path, name.text, new)
    return Rename(edits | in_c.edits, moves, in_c.warning)


def _check_renamable(manifest: Manifest, name: Name, new: str) -> None:
    values, key_lines = manifest.values, manifest.key_lines
    where = code(os.sep.join(manifest.path.split(os.sep)[-2:]))
    if name.role == "program" and values["name"] == new:
        raise RefusedError(f"{where} is already called `{new}`")
    if name.role == "program" and values["name"] == name.text and values["reads"] == ("*",):
        raise RefusedError(f"{where} reads `*`, which only a program called `http` may")
    if any(key_lines[key].line in manifest.wrapped for key in _KEYS[name.role] if key in key_lines):
        raise RefusedError(f"a wrapped list in {where} may hide a mention; join it first")
    for key in manifest.unknown.intersection(_KEYS[name.role], key_lines):
        statement = key_lines[key].statement
        if statement.raw is None and name.text in statement.written:
            raise RefusedError(f"`{key}` in {where} cannot be read and may hide a mention")


def _moves(context: Context, owners: list[Program], new: str) -> Iterator[tuple[str, str]]:
    """In a source tree a program is named after its folder, and a variant after its file."""
    for program in sorted(owners, key=lambda each: (not each.is_variant, each.path)):
        if program.folder.is_source and program.is_at_home:
            folders = package_folders(context.project, program.path)  # A twin needs no manifest.
            for old in [program.path] if program.is_variant else folders:
                parent, base = os.path.split(old)
                target = os.path.join(parent, new + base.removeprefix(program.name))
                if context.project.files.stamp(target):
                    raise RefusedError(f"{code(os.path.basename(target))} already exists")
                yield old, target
