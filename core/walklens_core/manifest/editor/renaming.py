"""Renaming a program or a record type. It changes every mention, or is refused with the reason."""

import os
import re
from collections.abc import Iterable, Iterator

from walklens_core.language import limits
from walklens_core.language.answers import RefusedError, Rename
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.images import image_paths
from walklens_core.manifest.catalog.index import Catalog
from walklens_core.manifest.catalog.program import (
    VARIANTS,
    Folder,
    Program,
    is_foreign,
    name_for_place,
)
from walklens_core.manifest.checks.lines import is_foreign_comment
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.navigation import NAMING_KEYS, Name, catalog_manifests, spans_of
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import HasManifest, Manifest
from walklens_core.manifest.model.values.lists import BACKEND_NAMES
from walklens_core.manifest.model.values.plain import NAME_FORM, TYPE_FORM, is_name, is_type
from walklens_core.manifest.sources.package import package_folders
from walklens_core.manifest.sources.renaming import renamed_lookups
from walklens_core.manifest.syntax.scan import scan
from walklens_core.project.files import is_within
from walklens_core.text.edits import Edit
from walklens_core.text.wording import code


def rename(context: Context, name: Name, new: str) -> Rename:
    is_program, catalog = name.role == "program", context.catalog
    if not (is_name if is_program else is_type)(new):
        form = NAME_FORM if is_program else TYPE_FORM
        raise RefusedError(f"{code(new)} will not do: it must be {form}")
    if new == name.text:
        return Rename({})
    edits = {}
    # Those that have the new name come first, as theirs is the plainest reason to refuse.
    for manifest in sorted(catalog_manifests(context), key=lambda each: each.values["name"] != new):
        is_own = manifest is context.manifest
        analysis = context.analysis if is_own else context.project.analysis(manifest.path)
        if isinstance(analysis, HasManifest):
            _refuse_hidden_mentions(analysis, name)
        _refuse_clashes(manifest, name, new)
        if spans := spans_of(name, manifest):
            edits[manifest.path] = [Edit(span, new) for span in spans]
    if catalog is None:
        return Rename(edits)
    for path in _left_out(catalog):
        _refuse_mentions_out_of_reach(catalog, path, name, new)
    if not is_program:
        return Rename(edits)
    owners = [each for each in context.programs() if each.name == name.text]
    moves = dict(_moves(catalog, owners, new))
    _refuse_harmful_moves(catalog, moves)
    if not catalog.has_packages:
        return Rename(edits, tuple(moves.items()))
    in_c = renamed_lookups(context.project, catalog.path, name.text, new)
    return Rename(edits | in_c.edits, tuple(moves.items()), in_c.warning)


def folder_renamed(context: Context, new_folder: str) -> Rename:
    """A program that is named after its folder follows it, except where folders stage upgrades."""
    program, catalog = context.program, context.catalog
    if not program or not catalog or program.is_variant or not program.is_at_home:
        return Rename({})
    is_built = catalog.is_built and not program.folder.is_source
    if is_built or os.path.dirname(new_folder) != catalog.path:
        return Rename({})
    new = name_for_place(os.path.join(new_folder, MANIFEST_NAME))
    if new is None and not program.folder.is_source:
        return Rename({})
    name = Name("program", program.name, context.manifest.span("name", 0, 0), "")
    whole = rename(context, name, new or os.path.basename(new_folder))
    others = {old: moved for old, moved in whole.moves if old != program.folder.path}
    if new_folder in others.values():
        raise RefusedError(f"{_shown(new_folder)} is where the program's other folder would go")
    return whole._replace(moves=tuple(others.items()))


def _shown(path: str) -> str:
    return code(os.sep.join(path.split(os.sep)[-2:]))


def _has_word(text: str, word: str) -> bool:
    return re.search(rf"(?i)(?<![\w-]){re.escape(word)}(?![\w-])", text) is not None


def _refuse_clashes(manifest: Manifest, name: Name, new: str) -> None:
    values, where = manifest.values, _shown(manifest.path)
    if name.role != "program":
        return
    if values["name"] == new:
        raise RefusedError(f"{where} is already called `{new}`")
    if values["name"] == name.text and values["reads"] == ("*",):
        raise RefusedError(f"{where} reads `*`, which only a program called `http` may")
    if spans_of(name, manifest) and spans_of(name._replace(text=new), manifest):
        raise RefusedError(f"{where} names both `{name.text}` and `{new}`")


def _refuse_hidden_mentions(analysis: HasManifest, name: Name) -> None:
    """On a line with an error, the name may stand where we cannot tell what it means."""
    manifest, keys = analysis.manifest, NAMING_KEYS[name.role]
    if not manifest.refused and manifest.unknown.isdisjoint(keys):
        return
    spans, key, last_line = spans_of(name, manifest), "", -1
    for key_line in analysis.scanned:
        statement, line = key_line.statement, key_line.line
        if line > last_line:  # Otherwise it is more of a wrapped value.
            key, last_line = statement.key, manifest.wrapped.get(line, line)
        is_sound = manifest.key_lines.get(key) is key_line and key not in manifest.unknown
        if is_sound or (key in KEYS and key not in keys) or is_foreign_comment(statement):
            continue
        rest = statement.text[: statement.end]
        for span in reversed(spans):
            rest = rest[: span.start] + rest[span.end :] if span.line == line else rest
        if _has_word(rest, name.text):
            raise RefusedError(
                f"line {line + 1} of {_shown(manifest.path)} has an error and may mention "
                f"`{name.text}`; mend it first"
            )


def _left_out(catalog: Catalog) -> Iterator[str]:
    """The manifests in the catalog's folder that are no members, by any route."""
    project = catalog.project
    for child, is_folder in sorted(project.names(catalog.path).items()):
        folder = os.path.join(catalog.path, child)
        try:
            names = project.files.list(folder) if is_folder else {}
            has_variants = MANIFEST_NAME in names and names.get(VARIANTS)
            variants = project.files.list(os.path.join(folder, VARIANTS)) if has_variants else {}
        except OSError as error:
            if Folder(folder).may_be_built:
                raise RefusedError(f"{_shown(folder)} cannot be read: {error.strerror}") from error
            continue
        paths = [
            os.path.join(folder, VARIANTS, each) for each in variants if each.endswith(".toml")
        ]
        paths += [os.path.join(folder, MANIFEST_NAME)] if MANIFEST_NAME in names else []
        for path in paths:
            if project.files.resolve(path) not in catalog.roster.programs:
                yield path


def _refuse_mentions_out_of_reach(catalog: Catalog, path: str, name: Name, new: str) -> None:
    project, where = catalog.project, _shown(path)
    decision = project.scope.decide(path)
    try:
        analysis = project.load(decision.path)
        data = project.files.read(path, limits.FILE_BYTES)
    except OSError as error:
        raise RefusedError(f"{where} cannot be read: {error.strerror}") from error
    if isinstance(analysis, HasManifest):
        if is_foreign(analysis, project):
            return
        _refuse_clashes(analysis.manifest, name, new)
        _refuse_hidden_mentions(analysis, name)
        is_mentioned = bool(spans_of(name, analysis.manifest))
    else:
        # Without its NULs, UTF-16 shows the names too.
        source = project.source(decision.path)
        lines = source.lines if source else data.decode("latin-1").replace("\0", "").split("\n")
        is_mentioned = any(_has_word(each.statement.code, name.text) for each in scan(lines))
    if not is_mentioned:
        return
    if decision.is_excluded:
        reason = "`exclude` in the settings covers it"
    elif not catalog.holds(path):
        reason = "it is a link to a file outside this catalog"
    else:
        reason = analysis.findings[0].message if analysis else "it cannot be read"
    raise RefusedError(f"{where} mentions `{name.text}` and cannot be changed: {reason}")


def _moves(catalog: Catalog, owners: Iterable[Program], new: str) -> Iterator[tuple[str, str]]:
    """What bears a program's name: its folder or file in a source tree, or else its images."""
    project = catalog.project
    for program in sorted(owners, key=lambda each: (not each.is_variant, each.path)):
        folder, name = program.folder, program.name
        named: list[str] = []
        if folder.is_source and program.is_at_home:
            named = [program.path] if program.is_variant else package_folders(project, program.path)
        elif folder.has_image and not (folder.is_source or program.is_variant):
            backends = (each for each in BACKEND_NAMES if each != "metal")
            named = [
                path for each in backends for path in image_paths(project, folder.path, name, each)
            ]
        for old in named:
            parent, base = os.path.split(old)
            yield old, os.path.join(parent, new + base.removeprefix(name))


def _refuse_harmful_moves(catalog: Catalog, moves: dict[str, str]) -> None:
    project = catalog.project
    links = [os.path.join(catalog.path, each) for each in project.names(catalog.path).links]
    for old, new in moves.items():
        if project.files.stamp(new):
            raise RefusedError(f"{code(os.path.basename(new))} already exists")
        if project.scope.excludes(old, not project.is_file(old)):
            raise RefusedError(f"{_shown(old)} must move, but `exclude` in the settings covers it")
        for link in sorted(links):
            if link != old and is_within(project.files.resolve(link), old):
                raise RefusedError(
                    f"the link {_shown(link)} leads to {_shown(old)}, which must move"
                )
