"""Fixes that take their answer from the catalog, or suit the build."""

from collections.abc import Iterator

from walklens_core.language.rules import CRLF_LINE_ENDS, lf_line_ends
from walklens_core.manifest.catalog.program import name_for_place
from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.editor.formatting import tidy_code
from walklens_core.manifest.model.values.plain import is_name
from walklens_core.manifest.rules import catalog_rules
from walklens_core.text.edits import Edit, Fix, replace
from walklens_core.text.spelling import meant


@fix_for(CRLF_LINE_ENDS, may_be_safe=True)
def line_ends(target: FixTarget) -> Iterator[Fix]:
    yield lf_line_ends(target.source)


@fix_for(
    catalog_rules.NAME_LINE_UNREADABLE, catalog_rules.BACKENDS_LINE_UNREADABLE, may_be_safe=True
)
def plain_line(target: FixTarget) -> Iterator[Fix]:
    statement = target.statement
    title = "Move the comment above the line" if statement.remark else "Write the line plainly"
    span = target.source.line_span(target.key_line.line)
    edit = Edit(span, tidy_code(statement, statement.key_width))
    yield Fix(title, (*target.comments_above([statement.remark]), edit), safe=True)


@fix_for(catalog_rules.NAME_DIRECTORY_MISMATCH, catalog_rules.VARIANT_NAME_MISMATCH)
def name_after_place(target: FixTarget) -> Iterator[Fix]:
    if name := name_for_place(target.manifest.path):
        yield target.write(name, safe=False)


@fix_for(catalog_rules.FEED_TYPE_MISMATCH)
def other_ends_type(target: FixTarget) -> Iterator[Fix]:
    catalog = target.context.catalog
    if catalog is None or target.item < 0:
        return
    if target.key == "feeds":
        holders = catalog.holders(target.items[target.item].parts[0].text)
        records, whose = {each.values["inbox_type"] for each in holders[:1]}, "consumer's"
    else:
        producers = catalog.roster.feeding.get(target.manifest.values["name"] or "", {})
        records, whose = set(producers), "producers'"
    if len(records) == 1 and (record := records.pop()):
        yield replace(f"Take the {whose} type `{record}`", target.finding.span, record, safe=False)


@fix_for(catalog_rules.UNKNOWN_PROGRAM)
def known_program(target: FixTarget) -> Iterator[Fix]:
    names = target.context.catalog.roster.named.keys() if target.context.catalog else set()
    taken = {target.manifest.values["name"], *(item.parts[0].text for item in target.items)}
    if name := meant(target.marked, filter(is_name, names - taken)):
        yield target.write(name, safe=False)


@fix_for(catalog_rules.PIPE_NOT_COLOCATED)
def follow_consumer(target: FixTarget) -> Iterator[Fix]:
    catalog, manifest = target.context.catalog, target.manifest
    if catalog and manifest.lacks("replicas") and (end := catalog.roster.chain(target.marked).end):
        yield target.set_key("colocate_with", f'"{end}"')
