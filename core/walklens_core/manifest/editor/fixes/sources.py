"""Fixes for findings against the source that may have to add a key."""

from collections.abc import Iterator

from walklens_core.manifest.editor.fixes.target import FixTarget, fix_for
from walklens_core.manifest.model.values.plain import is_name
from walklens_core.manifest.rules import source_rules as rules
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.lookups import undeclared
from walklens_core.text.edits import Edit, Fix
from walklens_core.text.spans import on_line


@fix_for(rules.FIND_UNDECLARED)
def declare_lookup(target: FixTarget) -> Iterator[Fix]:
    """A feed needs the record type, so it is offered only for a consumer that has an inbox."""
    catalog = target.context.catalog
    for name, (keys, lookups) in undeclared(target.context.program_source).items():
        if lookups[0].location != target.finding.related[0].location or not is_name(name):
            continue
        if "reads" in keys:
            yield _add_item(target, "reads", name)
        for consumer in catalog.holders(name)[:1] if catalog and "feeds" in keys else ():
            if record := consumer.values["inbox_type"]:
                yield _add_item(target, "feeds", f"{name}:{record}")


def _add_item(target: FixTarget, key: str, text: str) -> Fix:
    title = f"Add `{text}` to `{key}`"
    items = declared.items(target.manifest, key)
    if not items:
        return target.set_key(key, f'["{text}"]')._replace(title=title)
    end = on_line(target.manifest.key_lines[key].line, items[-1].end, items[-1].end)
    return Fix(title, (Edit(end, f', "{text}"'),), safe=False)


@fix_for(rules.VARIANT_VIEW_ABI)
def copy_view_abi(target: FixTarget) -> Iterator[Fix]:
    if parent := target.context.program_source.parent:
        yield target.set_key("view_abi", str(parent.manifest.values["view_abi"]))
