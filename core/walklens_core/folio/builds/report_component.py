"""One component's part of the HTML report: its run, and its source with the culprits marked."""

from collections.abc import Iterator
from html import escape

from walklens_core.folio.builds.digest import Unreadable
from walklens_core.folio.builds.finding import RunPlace
from walklens_core.folio.builds.pair import outcome_words
from walklens_core.folio.builds.places import SourcePlaces
from walklens_core.folio.component.report import RunReport
from walklens_core.folio.pages.remarks.culprit_words import cause_label, culprit_text
from walklens_core.folio.pages.remarks.culprits import Culprit
from walklens_core.folio.runs.origin import Origin
from walklens_core.project.project import Project
from walklens_core.text.wording import duration, listed, visible

# Of a file with no compiled template, which is shown only to say what it is.
_MOST_UNMARKED_BYTES = 20_000


def escaped(text: str) -> str:
    return escape(visible(text))


def component_section(
    project: Project, place: RunPlace, report: RunReport | Unreadable, anchor: str
) -> str:
    opening = f'<section id="{anchor}"><a href="#">← Summary</a>\n'
    if isinstance(report, Unreadable):
        body = f"<h1>{escaped(place.name)}</h1>\n<p>Its feed {escaped(report.message)}.</p>"
    else:
        body = "\n".join(_paragraphs(SourcePlaces(project, place, report.feed), report, anchor))
    return f"{opening}{body}</section>\n"


def _paragraphs(places: SourcePlaces, report: RunReport, anchor: str) -> Iterator[str]:
    feed, culprits, origin = report.feed, report.culprits or [], places.origin
    facts = [feed.target, outcome_words(feed)]
    for number, walk in enumerate(report.walks or ()):
        time = "" if walk.nanos is None else f", {duration(walk.nanos)}"
        facts.append(f"walk {number}: {' + '.join(walk.names)}{time}")
    yield f"<h1>{escaped(places.name)}</h1>\n<p>{escaped(' · '.join(facts))}</p>"
    if culprits:
        yield "<table><tr><th>Culprit<th>Line<th>Cause<th>Holds back"
        for number, culprit in enumerate(culprits):
            link = f'<a href="#{anchor}-{number}"><code>{escaped(culprit_text(culprit))}</code></a>'
            location = origin.source_location(culprit.span)
            line = location.span.line + 1 if location else ""
            yield (
                f'<tr><td>{link}<td class="number">{line}<td>{escaped(cause_label(culprit.cause))}'
                f"<td>{escaped(_held_back(culprit))}"
            )
        yield "</table>"
    if origin.note:
        shown = " This is the run's copy of the template; lines count in it." if origin.data else ""
        yield f'<p class="dim">{escaped(origin.note.replace("`", ""))}.{shown}</p>'
    if origin.data is not None:
        yield _source(origin, origin.data, culprits, anchor)


def _held_back(culprit: Culprit) -> str:
    return listed([f"<{each.name}>" for each in culprit.blocks], limit=6)


def _source(origin: Origin, data: bytes, culprits: list[Culprit], anchor: str) -> str:
    """The lines of the template, numbered as in their file."""
    first = data.rfind(b"\n", 0, origin.start) + 1
    end = origin.end if culprits else min(origin.end, first + _MOST_UNMARKED_BYTES)
    last = data.find(b"\n", end)
    last = len(data) if last < 0 else last
    html_parts: list[str] = []
    done = first
    for number, culprit in sorted(enumerate(culprits), key=lambda each: each[1].span):
        start, stop = (min(max(origin.start + offset, done), last) for offset in culprit.span)
        title = escaped(f"{cause_label(culprit.cause)}; holds back {_held_back(culprit)}")
        html_parts += _as_html(data[done:start]), f'<mark id="{anchor}-{number}" title="{title}">'
        html_parts += _as_html(data[start:stop]), "</mark>"
        done = max(start, stop)
    html_parts.append(_as_html(data[done:last]))
    lines = enumerate("".join(html_parts).split("\n"), data.count(b"\n", 0, first) + 1)
    numbered = "\n".join(f"<i>{number:>5}  </i>{line}" for number, line in lines)
    return f"<pre>{numbered}\n{'…' if end < origin.end else ''}</pre>"


def _as_html(data: bytes) -> str:
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\t", "    ")
    return escape("\n".join(map(visible, text.split("\n"))), quote=False)
