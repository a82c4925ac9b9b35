"""A tree of runs as one HTML page: from each figure to its components, and on to their source.

It has no script. Every part is a section that is hidden until a link leads to it, so a browser
lays out only one at a time, however many components there are.
"""

from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.folio.builds.digest import RunDigest, Unreadable, digest_of, read_run
from walklens_core.folio.builds.figures import Figure, Group, Table, groups_of, tables_of
from walklens_core.folio.builds.finding import RunPlace
from walklens_core.folio.builds.report_component import component_section, escaped
from walklens_core.folio.builds.summary import Summary
from walklens_core.folio.builds.what_if import AddedPass
from walklens_core.project.project import Project
from walklens_core.text.wording import counted, duration

_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --dim: light-dark(#59636e, #9aa5b1);
  --rule: light-dark(#d8dee4, #39414a); }
body { font: 15px/1.45 system-ui, sans-serif; margin: 0 auto; padding: 1em 1.5em 4em;
  max-width: 72em; background: light-dark(#fff, #1b1f24); color: light-dark(#1f2328, #e6edf3); }
body > section, body:has(:target) > main { display: none; }
body > section:target, body > section:has(:target) { display: block; }
:target { scroll-margin-top: 40vh; }
h1 { font-size: 1.4em; overflow-wrap: anywhere; } h2 { font-size: 1.1em; margin: 1.6em 0 .3em; }
a { color: light-dark(#0757ba, #6cb6ff); text-decoration: none; }
a:hover, a:focus { text-decoration: underline; }
table { border-collapse: collapse; }
td, th { padding: .15em 1.2em .15em 0; border-bottom: 1px solid var(--rule); text-align: left;
  vertical-align: top; }
td:first-child { overflow-wrap: anywhere; }
th, .dim, pre i { color: var(--dim); font-weight: normal; font-style: normal; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.inner { padding-left: 1.5em; }
pre { overflow-x: auto; font-size: 13px; tab-size: 4; border-top: 1px solid var(--rule); }
pre i { user-select: none; }
mark { background: light-dark(#ffe8a3, #5c4713); color: inherit; border-bottom: 2px solid #bf8700; }
mark:target { outline: 2px solid light-dark(#0757ba, #6cb6ff); }
</style>
"""


class _Member(NamedTuple):
    share: int
    run_number: int


def report_page(
    project: Project, title: str, places: list[RunPlace], summary: Summary, added: AddedPass | None
) -> Iterator[str]:
    """The page in pieces, so that no more than a few components are in memory at a time."""
    numbers = {place: number for number, place in enumerate(places)}
    groups: dict[Group, list[_Member]] = {}
    tables = tables_of(project, summary, added)
    about = (figure.about for table in tables for figure in table.figures)
    anchors = {each: f"group-{n}" for n, each in enumerate(about) if isinstance(each, Group)}

    def read(place: RunPlace) -> tuple[RunDigest | Unreadable, str]:
        report = read_run(project, place)
        section = component_section(project, place, report, f"run-{numbers[place]}")
        return digest_of(place, report), section

    yield f"{_HEAD}<title>{escaped(title)}</title>\n<main>\n<h1>{escaped(title)}</h1>\n"
    for table in tables:
        yield from _table(table, anchors, numbers)
    yield "</main>\n"
    for number, (run, section) in enumerate(project.map(read, places)):
        for group, share in groups_of(run):
            groups.setdefault(group, []).append(_Member(share, number))
        yield section
    for group, anchor in anchors.items():
        yield from _group_section(group, anchor, groups.get(group, []), places)
    yield "</html>\n"


def _table(table: Table, anchors: dict[Group, str], numbers: dict[RunPlace, int]) -> Iterator[str]:
    def anchor_of(figure: Figure) -> str:
        if isinstance(figure.about, Group):
            return anchors[figure.about]
        run = f"run-{numbers[figure.about]}"
        return run if figure.culprit_number is None else f"{run}-{figure.culprit_number}"

    yield f"<h2>{escaped(table.title)}</h2>\n"
    for label, value in table.facts:
        yield f"<p>{escaped(label)}: <b>{escaped(value)}</b></p>\n"
    headings = "".join(f'<th class="number">{escaped(name)}' for name in table.columns)
    yield f"<table>\n<tr><th>{headings}<th>\n"
    for figure in table.figures:
        row, link = figure.row, f'<a href="#{anchor_of(figure)}">'
        cells = "".join(f'<td class="number">{link}{escaped(cell)}</a>' for cell in row.cells)
        first = '<td class="inner">' if row.depth else "<td>"
        yield f"<tr>{first}{link}{escaped(row.label)}</a>{cells}"
        yield f'<td class="dim">{escaped(row.note)}\n'
    yield "</table>\n"


def _group_section(
    group: Group, anchor: str, members: list[_Member], places: list[RunPlace]
) -> Iterator[str]:
    heading = f"{group.kind.capitalize()}: {group.name}"
    yield f'<section id="{anchor}"><a href="#">← Summary</a>\n<h1>{escaped(heading)}</h1>\n'
    yield f'<p class="dim">{counted(len(members), "component")}</p>\n<table>\n'
    for share, number in sorted(members, key=lambda member: -member.share):
        figure = duration(share) if group.kind in ("step", "walk") else f"{share:,}"
        cell = f'<td class="number">{figure}' if share else ""
        yield f'<tr><td><a href="#run-{number}">{escaped(places[number].name)}</a>{cell}\n'
    yield "</table></section>\n"
