"""Fixes that take their answer from the catalog, or suit the build."""

from collections.abc import Iterator

from walklens_core.language.rules import lf_line_ends
from walklens_core.manifest.catalog.program import name_for_place
from walklens_core.manifest.editor.formatting import tidy_code
from walklens_core.manifest.fixes.site import Site
from walklens_core.manifest.values.plain import is_name
from walklens_core.text.edits import Fix, replace
from walklens_core.text.spelling import meant


def line_ends(site: Site) -> Iterator[Fix]:
    yield lf_line_ends(site.source)


def plain_line(site: Site) -> Iterator[Fix]:
    statement, source = site.statement, site.source
    text = tidy_code(statement, statement.key_width)
    title = "Write the line as the build expects"
    if statement.remark:
        title, text = "Move the comment above the line", statement.remark + source.newline + text
    yield replace(title, source.line_span(site.entry.line), text, safe=True)


def name_after_place(site: Site) -> Iterator[Fix]:
    if name := name_for_place(site.manifest.path):
        yield site.write(name, safe=False)


def other_ends_type(site: Site) -> Iterator[Fix]:
    catalog = site.context.catalog
    if catalog is None or site.item < 0:
        return
    if site.key == "feeds":
        holders = catalog.holders(site.items[site.item].pieces[0].text)
        records, whose = {each.values["inbox_type"] for each in holders[:1]}, "consumer's"
    else:
        records, whose = (
            set(catalog.roster.feeding.get(site.manifest.values["name"], ())),
            "producers'",
        )
    if len(records) == 1 and (record := records.pop()):
        yield replace(f"Take the {whose} type `{record}`", site.finding.span, record, safe=False)


def known_program(site: Site) -> Iterator[Fix]:
    names = site.context.catalog.roster.named.keys() if site.context.catalog else set()
    if name := meant(site.marked, filter(is_name, names - {site.manifest.values["name"]})):
        yield site.write(name, safe=False)


def follow_consumer(site: Site) -> Iterator[Fix]:
    catalog, manifest = site.context.catalog, site.manifest
    if catalog and manifest.lacks("replicas") and (end := catalog.roster.chain(site.marked).end):
        yield site.set_key("colocate_with", f'"{end}"')
