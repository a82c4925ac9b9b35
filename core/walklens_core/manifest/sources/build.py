"""Whether mesh's build finds the packages that a program needs."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.build import images_built
from walklens_core.manifest.catalog.program import PACKAGE_FILE, WASM_TWIN
from walklens_core.manifest.rules import source_rules as rules
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.project.project import Project
from walklens_core.text.edits import replace
from walklens_core.text.findings import Finding, Related
from walklens_core.text.source import Source
from walklens_core.text.spans import FILE_START, Location, on_line
from walklens_core.text.wording import code, listed

_BUILD_OS = "# build-os:"
_SYSTEMS = {"linux": "Linux", "darwin": "Darwin", "macos": "Darwin", "mac": "Darwin"}
_KIND_OF_IMAGE = {"a native binary": "executable", "wasm": "wasm", "PTX": "ptx"}
_BACKENDS_OF_KIND = {"executable": ("native",), "wasm": ("wasm",), "ptx": ("cuda", "metal")}
_STRING_VALUE = re.compile(r'\s*+:\s*+"([^"]*+)"')
_PACKAGE_FILE_BYTES = 2**20


class _Field(NamedTuple):
    value: str | None
    location: Location


class _Package(NamedTuple):
    name: _Field
    kind: _Field


def check_packages(program: ProgramSource) -> Iterator[Finding]:
    """Checks a manifest against the `sexc.json` in its folder."""
    manifest, project = program.manifest, program.project
    if manifest.values["backends"] is None:
        return
    key_line = manifest.key_lines.get("backends")
    images = images_built(key_line.statement.text if key_line else "")
    is_native = "a native binary" in images
    of_build_os = list(_check_build_os(program, is_native and not program.is_variant))
    yield from of_build_os
    first = program.folder.removesuffix(WASM_TWIN)
    counted = [folder for folder in (first, first + WASM_TWIN) if _is_counted(project, folder)]
    if program.is_variant or (first != program.folder and first in counted):
        return  # The build takes its needs from another manifest.
    folders = dict.fromkeys([program.folder, *counted])
    packages = [package for folder in folders if (package := _package(project, folder))]
    named = [package for package in packages if package.name.value is not None]
    if packages and not named:
        message = f'the build needs a `"name"` in `{PACKAGE_FILE}`, and finds none'
        related = tuple(Related(each.name.location, "the package file") for each in packages)
        yield Finding(rules.PACKAGE_UNNAMED, manifest.span("name", 0, 0), message, related)
    elif named and not (is_native and of_build_os):
        for kind in ["executable"] if is_native else map(_KIND_OF_IMAGE.__getitem__, images):
            if all(package.kind.value != kind for package in named):
                yield _kind_missing(program, kind, named, first + WASM_TWIN)


def _is_counted(project: Project, folder: str) -> bool:
    names = MANIFEST_NAME, PACKAGE_FILE
    return all(project.is_file(os.path.join(folder, name)) for name in names)


def _package(project: Project, folder: str) -> _Package | None:
    return project.cache.made(os.path.join(folder, PACKAGE_FILE), _read_package)


def _read_package(project: Project, path: str) -> _Package:
    text = project.files.read(path, _PACKAGE_FILE_BYTES).decode("utf-8-sig", errors="replace")
    return _Package(_field(text, path, "name"), _field(text, path, "kind"))


def _field(text: str, path: str, word: str) -> _Field:
    """As the build reads one: not as JSON, but after the first time that the word is quoted."""
    before, found, after = text.partition(f'"{word}"')
    if not found:
        return _Field(None, Location(path, FILE_START))
    line, column = Source.of(before).end
    match = _STRING_VALUE.match(after)
    location = Location(path, on_line(line, column, column + len(found)))
    return _Field(match[1] if match else None, location)


def _kind_missing(program: ProgramSource, kind: str, named: list[_Package], twin: str) -> Finding:
    manifest = program.manifest
    backends = manifest.values["backends"] or ()
    needing = [index for index, each in enumerate(backends) if each in _BACKENDS_OF_KIND[kind]]
    span = manifest.span("name", 0, 0)
    if "backends" in manifest.key_lines:
        span = manifest.span("backends", needing[0] if needing else -1)
    twin_name = code(os.path.basename(twin))
    if kind == "wasm" and not _is_counted(program.project, twin):
        skipped = _package(program.project, twin)
        if skipped and skipped.kind.value == kind:
            message = f"the build skips {twin_name}, as it has no `{MANIFEST_NAME}`"
            related = (Related(skipped.kind.location, "the wasm package"),)
            return Finding(rules.WASM_TWIN_SKIPPED, span, message, related)
    kinds = listed([code(each.kind.value) if each.kind.value else "no kind" for each in named])
    message = f"the build needs a package of kind `{kind}`, but `{PACKAGE_FILE}` gives {kinds}"
    if kind == "wasm" and program.folder != twin:
        message += f"; the wasm package usually lives in {twin_name}"
    elif "backends" not in manifest.key_lines:
        message += "; a manifest without `backends` runs on cuda"
    kind_places = tuple(Related(each.kind.location, "the package's kind") for each in named)
    return Finding(rules.PACKAGE_KIND_MISSING, span, message, kind_places)


def _check_build_os(program: ProgramSource, is_heeded: bool) -> Iterator[Finding]:
    source = program.analysis.source
    lines = [number for number, text in enumerate(source.lines) if text.startswith(_BUILD_OS)]
    if not lines:
        return
    if not is_heeded:
        where = "a variant" if program.is_variant else "a program that is not native"
        message = f"the build does not read this comment in {where}"
        yield Finding(rules.BUILD_OS_IGNORED, source.line_span(lines[0]), message)
        return
    values = [source.lines[line].removeprefix(_BUILD_OS).lstrip(" ") for line in lines]
    name_line = program.manifest.key_lines.get("name")
    if name_line and name_line.statement.text.endswith("\r"):
        values = [value.rstrip("\r") for value in values]  # `crlf-line-ends` says that, once.
    value = "".join(values)
    if value in ("", "Linux", "Darwin"):
        return
    message = f"{code(value)} is not `Linux` or `Darwin`, so the build never makes the binary"
    if len(lines) > 1:
        message += "; it joins all `# build-os:` lines into one"
    span = source.line_span(lines[-1])
    meant = _SYSTEMS.get(value.strip(" \t").lower()) if len(lines) == 1 else None
    fix = replace(f"Change to `{meant}`", span, f"{_BUILD_OS} {meant}", safe=False)
    yield Finding(rules.BUILD_OS_UNKNOWN, span, message, (), (fix,) if meant else ())
