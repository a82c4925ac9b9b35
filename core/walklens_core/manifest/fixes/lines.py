"""Fixes that mend, add or remove whole keys."""

import re
from collections.abc import Iterator

from walklens_core.manifest.catalog.program import name_for_place
from walklens_core.manifest.checks.conditions import CONDITION_OF, PLACE_KEYS
from walklens_core.manifest.fixes.rewrite import comment_out
from walklens_core.manifest.fixes.site import Site
from walklens_core.manifest.keys import KEYS
from walklens_core.manifest.syntax.mistyped import intended_key
from walklens_core.manifest.values.plain import ABI
from walklens_core.text.edits import Fix, replace
from walklens_core.text.spans import on_line
from walklens_core.text.wording import listed

# The one value that makes a key apply, where there is only one.
_ENABLING = {
    "hz-needs-periodic": ("policy", '"periodic"'),
    "needs-job-policy": ("policy", '"job"'),
    "needs-lockstep": ("peer", '"lockstep"'),
    "needs-native": ("backends", '["native"]'),
}

# One letter from a word in a key, but meant: `mem_gb = 4` is not `mem_mb = 4`.
_OTHER_MEANINGS = frozenset(
    "b kb gb tb kbytes mbytes gbytes s us ns m khz mhz ghz gpu npu tpu api".split()  # noqa: SIM905
)


def not_key_value(site: Site) -> Iterator[Fix]:
    line, indent, text = site.entry.line, site.statement.indent, site.statement.code
    if mark := re.match(r"//+|;+|(?=/\*.*\*/$)", text):
        span = on_line(line, indent, indent + mark.end())
        yield replace("Start the comment with `#`", span, "#" if mark[0] else "# ", safe=True)
        return
    keyed = re.match(r"(\w++)(\s*+:\s*+|\s++)(?=\S)", text)
    if keyed and keyed[1] in KEYS:
        span = on_line(line, indent + keyed.start(2), indent + keyed.end(2))
        yield replace("Put `=` after the key", span, " = ", safe=True)
    yield comment_out(site)


def unknown_key(site: Site) -> Iterator[Fix]:
    """Safe within one letter of a key, and beyond that only likely."""
    if key := intended_key(site.key):
        words = set(re.findall("[a-z]+", site.key.lower())) - set(key.split("_"))
        is_slip = intended_key(site.key, 1) == key and words.isdisjoint(_OTHER_MEANINGS)
        yield site.write(key, safe=is_slip)
    yield comment_out(site)


def duplicate_key(site: Site) -> Iterator[Fix]:
    first, raw = site.manifest.entries[site.key], site.statement.raw
    kept = first.statement.raw
    is_same = raw is not None and type(raw) is type(kept) and raw == kept
    yield Fix("Remove this line", site.remove_entry(site.entry), is_same)
    if not is_same:
        yield Fix(f"Remove line {first.line + 1}", site.remove_entry(first), False)


def missing_key(site: Site) -> Iterator[Fix]:
    """Only ABI 6 loads, and in a source tree only one name builds; neither is a guess."""
    entries, program = site.manifest.entries, site.context.program
    if site.finding.message.startswith("`abi`"):
        edit = site.add_keys({"abi": str(ABI)}, entries.get("name"))
        yield Fix(f"Add `abi = {ABI}`", (edit,), safe=False)
    elif program and program.folder.is_source and (name := name_for_place(program.path)):
        yield Fix(f'Add `name = "{name}"`', (site.add_keys({"name": f'"{name}"'}, None),), False)


def add_required(site: Site) -> Iterator[Fix]:
    """The values are left blank: only the author knows them."""
    needed = {"policy": ("hz",), "place": PLACE_KEYS, "inbox": ("inbox_type",)}.get(site.key, ())
    if missing := [key for key in needed if site.manifest.lacks(key)]:
        edit = site.add_keys(dict.fromkeys(missing, ""), site.entry)
        yield Fix(f"Add {listed([f'`{key}`' for key in missing])} to fill in", (edit,), safe=False)


def does_not_apply(site: Site) -> Iterator[Fix]:
    cause = CONDITION_OF[site.key].cause
    yield site.remove_keys([site.key, *(key for key in site.related_keys if key != cause)])
    if site.finding.rule.id in _ENABLING:
        yield site.set_key(*_ENABLING[site.finding.rule.id])


def remove_key(site: Site) -> Iterator[Fix]:
    yield site.remove_keys([site.key])


def remove_either(site: Site) -> Iterator[Fix]:
    """For keys that exclude each other."""
    yield site.remove_keys([site.key])
    if rivals := site.related_keys:
        yield site.remove_keys(rivals)
