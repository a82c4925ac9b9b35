"""What mesh's build makes of a source tree. It matches raw lines instead of using the parser."""

import os
import re
from collections.abc import Iterator

from walklens_core.language.rules import crlf_line_ends
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.index import Catalog
from walklens_core.manifest.catalog.program import WASM_TWIN, Program
from walklens_core.manifest.model.values.lists import GPUS
from walklens_core.manifest.rules import catalog_rules as rules
from walklens_core.manifest.syntax.statement import KeyLine
from walklens_core.text.findings import Finding
from walklens_core.text.source import Source
from walklens_core.text.spans import on_line
from walklens_core.text.wording import code, listed


def check_build(program: Program, source: Source) -> Iterator[Finding]:
    manifest, name = program.manifest, program.values["name"]
    if name is not None:
        yield from _name_line(manifest.key_lines["name"], source)
        if not program.is_at_home:
            rule, stem = rules.NAME_DIRECTORY_MISMATCH, code(program.stem)
            message = f"the folder is {stem}, but the build needs `{name}` or `{name}{WASM_TWIN}`"
            if program.is_variant:
                rule = rules.VARIANT_NAME_MISMATCH
                message = f"a variant is named after its file, which makes it {stem}, not `{name}`"
            yield Finding(rule, manifest.span("name", 0, 0), message)
    if program.values["backends"] and "backends" in manifest.key_lines:
        yield from _backends_line(manifest.key_lines["backends"], program.values["backends"])


def _name_line(key_line: KeyLine, source: Source) -> Iterator[Finding]:
    statement, end = key_line.statement, source.line_span(key_line.line).end
    if statement.text.endswith("\r"):
        yield crlf_line_ends(source, key_line.line, "mesh's build")
    if statement.indent:
        span, cause = on_line(key_line.line, 0, statement.indent), "is indented"
    elif statement.text[: statement.start].replace(" ", "") != "name=":
        span = on_line(key_line.line, len("name"), statement.start)
        cause = "has a tab or another odd space around its `=`"
    elif statement.end < end:
        span = on_line(key_line.line, statement.end, end)
        cause = "ends in a comment" if statement.remark else "ends in white space"
    else:
        return
    message = f"the build cannot find the name, because this line {cause}"
    yield Finding(rules.NAME_LINE_UNREADABLE, span, message)


def _images(is_native: bool, has_wasm: bool, has_gpu: bool) -> list[str]:
    wanted = {"a native binary": is_native, "wasm": has_wasm, "PTX": has_gpu and not is_native}
    return [image for image, is_wanted in wanted.items() if is_wanted]


def images_built(text: str) -> list[str]:
    """What the build makes of the text of a `backends` line, which is empty if there is none."""
    seen = text if re.match("backends *=", text) else ""
    return _images(
        re.match(r'backends *= *\[ *"native" *\]', text) is not None,
        '"wasm"' in seen,
        not text.startswith("backends") or '"cuda"' in seen or '"metal"' in seen,
    )


def _backends_line(key_line: KeyLine, backends: tuple[str, ...]) -> Iterator[Finding]:
    text = key_line.statement.text
    built = images_built(text)
    needed = _images("native" in backends, "wasm" in backends, not GPUS.isdisjoint(backends))
    if built != needed:
        message = (
            f"from this line the build makes {listed(built) or 'no image'}, but the program needs "
            f"{listed(needed)}; write it plainly, with any comment on a line of its own"
        )
        span = on_line(key_line.line, 0, len(text.removesuffix("\r")))
        yield Finding(rules.BACKENDS_LINE_UNREADABLE, span, message)


def check_variant_backends(catalog: Catalog, variant: Program) -> Iterator[Finding]:
    path = os.path.join(variant.folder.path, MANIFEST_NAME)
    programs = catalog.roster.programs
    catalog.revalidate([programs[path]] if path in programs else [])
    parent = programs.get(path)
    if parent is None or not parent.values["backends"] or not variant.values["backends"]:
        return
    available = set(parent.values["backends"])
    for twin in catalog.roster.at_home.get(parent.name, {}).values():
        if not twin.is_variant:
            available.update(twin.values["backends"] or ())
    # The GPU image is built for either GPU, and Metal needs none of its own.
    available |= {"metal", "cuda"} if available & GPUS else {"metal"}
    missing = [each for each in variant.values["backends"] if each not in available]
    if missing:
        manifest, index = variant.manifest, variant.values["backends"].index(missing[0])
        is_written = "backends" in manifest.key_lines
        span = manifest.span("backends", index) if is_written else manifest.span("name")
        message = (
            f"{code(parent.name)} builds no {listed(missing, 'or')} image for this variant to "
            "copy; list that backend there too, or only its backends here"
        )
        related = parent.related("backends", "the parent's backends")
        yield Finding(rules.VARIANT_BACKEND_MISSING, span, message, (related,))
