"""The lines above a manifest's keys."""

from collections.abc import Iterator

from walklens_core.language.answers import GoTo, Lens, Show
from walklens_core.manifest.catalog.picture import error_counts
from walklens_core.manifest.editor import facts
from walklens_core.manifest.editor.context import Context
from walklens_core.text.spans import Span
from walklens_core.text.wording import counted, listed, shortened

VIEW_MAP = "view-map"
CATALOG = "catalog"

# Several lenses share the line above `name`, and a long one would push the others out of sight.
_MOST_NAMES = 2
_LONGEST_NAME = 15

# The name comes last, since the catalog's lenses are there already.
_SHAPE_KEYS = ("nodes", "warps", "shared_bytes", "backends", "abi", "name")


def lenses(context: Context, lines: range) -> list[Lens]:
    manifest = context.manifest

    def above(*keys: str) -> Span | None:
        key_line = next(
            (manifest.key_lines[key] for key in keys if key in manifest.key_lines), None
        )
        return key_line.key_span if key_line and key_line.line in lines else None

    found = [
        Lens(span, prefix + title, Show(VIEW_MAP))
        for span, prefix, describe in (
            (above(*_SHAPE_KEYS), "", facts.node_shape),
            (above("view_bytes"), "view: ", facts.view_use),
            (above("place"), "", facts.placement),
        )
        if span and (title := describe(manifest))
    ]
    if above("name") or above("inbox"):
        found += (
            Lens(span, title, action)
            for key, title, action in _about_the_catalog(context)
            if (span := above(key, "name"))
        )
    return sorted(found, key=lambda lens: lens.span)


def _about_the_catalog(context: Context) -> Iterator[tuple[str, str, Show | GoTo]]:
    catalog, own = context.catalog, context.program
    if catalog is None or own is None:
        return
    for key, (verb, users) in context.users().items():
        names = listed([shortened(program.name, _LONGEST_NAME) for program, _ in users])
        if len(users) > _MOST_NAMES:
            names = counted(len(users), "program")
        places = tuple(program.manifest.location(key, each.item, 0) for program, each in users)
        yield "inbox" if key == "feeds" else "name", f"{verb} {names}", GoTo(places)
    programs = catalog.roster.programs
    family = [programs[path] for path in own.folder.manifests if path in programs]
    if kin := [each for each in family if each.is_variant != own.is_variant]:
        title = (
            f"variant of {shortened(kin[0].name)}"
            if own.is_variant
            else counted(len(kin), "variant")
        )
        yield "name", title, GoTo(tuple(each.manifest.location("name", 0, 0) for each in kin))
    counts = error_counts(catalog)
    if len(counts) > 1 or own.mentions:
        title = f"catalog of {counted(len(counts), 'program')}"
        faulty = sum(map(bool, counts.values()))
        yield "name", f"{title}, {faulty:,} with errors" if faulty else title, Show(CATALOG)
