"""The programs that a package's C looks up by name, against `reads` and `feeds`."""

from collections.abc import Iterator

from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.plain import is_name
from walklens_core.manifest.rules import source_rules as rules
from walklens_core.manifest.sources.c.calls import Lookup
from walklens_core.manifest.sources.package import PackageSource
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.text.findings import Finding, Related
from walklens_core.text.spans import Span
from walklens_core.text.wording import code, listed

_MOST_RELATED = 10


def check_lookups(program: ProgramSource) -> Iterator[Finding]:
    if not any(package.lookups for package in program.packages):
        return
    yield from _check_lengths(program)
    values = program.manifest.values
    if values["reads"] is None or values["feeds"] is None:
        return
    names = {"reads": list(values["reads"]), "feeds": [feed.consumer for feed in values["feeds"]]}
    for name, (keys, lookups) in undeclared(program).items():
        lacking = listed([f"`{key}`" for key in keys], "or")
        message = f"the source looks up {code(name)}, which is not in {lacking}"
        span = _span_for(program.manifest, keys)
        yield Finding(rules.FIND_UNDECLARED, span, message, _looked_up_here(lookups))
    yield from _check_never_found(program, names)


def undeclared(program: ProgramSource) -> dict[str, tuple[tuple[str, ...], list[Lookup]]]:
    """Each name that the manifest lacks, with the keys that could declare it and its lookups."""
    values = program.manifest.values
    reads, fed = values["reads"] or (), [feed.consumer for feed in values["feeds"] or ()]
    own_names = values["name"], program.parent and program.parent.manifest.values["name"]
    found: dict[str, tuple[tuple[str, ...], list[Lookup]]] = {}
    for package in program.packages:
        keys = _keys_needed(package)
        for lookup in package.lookups if keys and values["name"] else ():
            is_read = "reads" in keys and (lookup.name in reads or "*" in reads)
            is_fed = "feeds" in keys and lookup.name in fed
            if not (is_read or is_fed or lookup.name in own_names):
                _, lookups = found.setdefault(lookup.name, (keys, []))
                lookups.append(lookup)
    return found


def _keys_needed(package: PackageSource) -> tuple[str, ...]:
    """Finding a program is always allowed. Viewing it and pushing to it are not."""
    calls = [file.calls for file in package.own_files]
    uses = {"reads": any(c.views_peers for c in calls), "feeds": any(c.pushes for c in calls)}
    return tuple(key for key, is_used in uses.items() if is_used)


def _span_for(manifest: Manifest, keys: tuple[str, ...]) -> Span:
    written = [key for key in keys if key in manifest.key_lines]
    return manifest.span(written[0]) if written else manifest.span("name", 0, 0)


def _looked_up_here(lookups: list[Lookup]) -> tuple[Related, ...]:
    return tuple(Related(each.location, "it is looked up here") for each in lookups[:_MOST_RELATED])


def _check_lengths(program: ProgramSource) -> Iterator[Finding]:
    wrong: dict[tuple[str, int], list[Related]] = {}
    for package in program.packages:
        for name, location, length_code, length, length_location in package.lookups:
            if length is None:
                length = package.constants.value(length_code)
            if length is not None and length != len(name.encode()) and is_name(name):
                related = Related(length_location or location, "the length is given here")
                wrong.setdefault((name, length), []).append(related)
    manifest = program.manifest
    for (name, length), places in wrong.items():
        message = f"the source looks up `{name}` with a length of {length}, but it has {len(name)}"
        message += (
            " characters" if length > len(name) else f", so it asks for {code(name[:length])}"
        )
        keys = [key for key in ("reads", "feeds") if key in manifest.key_lines]
        keys.sort(key=lambda key: name not in manifest.key_lines[key].statement.written)
        span = _span_for(manifest, tuple(keys))
        yield Finding(rules.FIND_LENGTH, span, message, tuple(places[:_MOST_RELATED]))


def _check_never_found(program: ProgramSource, names: dict[str, list[str]]) -> Iterator[Finding]:
    packages = program.packages
    if any(package.has_computed_lookup or not package.is_whole for package in packages):
        return
    found = {lookup.name for package in packages for lookup in package.lookups}
    for key, items in names.items():
        for index, name in enumerate(items):
            if name not in found and name != "*":
                span = program.manifest.span(key, index, 0)
                message = f"the source looks up other programs, but never `{name}`"
                yield Finding(rules.DECLARED_NEVER_FOUND, span, message)
