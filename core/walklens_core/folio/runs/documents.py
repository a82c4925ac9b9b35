"""The JSON that vize writes beside its pages: stage feeds, timings, remarks and profiles."""

import json
import os
import re
from typing import Any, Literal, NamedTuple

from walklens_core.folio.runs.feed import FEED_NAMES, Feed, FeedError, feed_in
from walklens_core.folio.runs.json_members import (
    MalformedError,
    Timing,
    member,
    outcome_of,
    remarks_of,
    timings_of,
)
from walklens_core.passes.names import page_spelling
from walklens_core.passes.remark_observers import Attributed
from walklens_core.project.cache import content
from walklens_core.project.project import Project
from walklens_core.text.wording import code

Role = Literal["feed", "timings", "profile", "remarks"]

_ROLES_BY_WORD_IN_NAME: dict[str, Role] = {
    "feed": "feed",
    "timing": "timings",
    "profile": "profile",
    "remark": "remarks",
}
_ROLES_BY_MEMBER: dict[str, Role] = {
    "pages": "feed",
    "spans": "profile",
    "timings": "timings",
    "remarks": "remarks",
}
_SCHEMA_VERSIONS = {"profile": (1,), "remarks": (1, 2), "timings": (2,)}
_MEMBER_OF_VIZE_JSON = re.compile(rb'"(?:schema_version|observed|timings)"')
_SCOPES = {"davinci.pass.walk": "walk", "levels.pass.walk": "walk", "davinci.spolvero.step": "step"}


class Document(NamedTuple):
    """What one JSON file says about a run.

    `timings` and `remarks` are None where they were not observed, which is not the same as none.
    `problem` says why it has no data, and ends a sentence that starts with the file's name.
    """

    path: str
    role: Role
    problem: str = ""
    target: str = ""
    timings: tuple[Timing, ...] | None = None
    remarks: tuple[Attributed, ...] | None = None
    is_truncated: bool = False
    feed: Feed | None = None

    @property
    def name(self) -> str:
        """Quoted, for Markdown."""
        return code(os.path.basename(self.path))

    @property
    def plan(self) -> str | None:
        """The text of the plan that ran."""
        return self.feed.text_of("s2", "plan") if self.feed else None


def read_document(project: Project, path: str) -> Document | None:
    """What a JSON file says about a run. None for JSON that is none of vize's."""
    name = os.path.basename(path).lower()
    named = next((role for word, role in _ROLES_BY_WORD_IN_NAME.items() if word in name), None)
    role = "feed" if name in FEED_NAMES else named
    if role is None and not _MEMBER_OF_VIZE_JSON.search(project.files.read(path, 4096)):
        return None
    try:
        root = json.loads(content(project, path))
    except OSError:
        return role and Document(path, role, "cannot be read")
    except (ValueError, RecursionError):
        return role and Document(path, role, "is not valid JSON")
    if isinstance(root, dict) and "schema_version" in root:
        role = next((each for key, each in _ROLES_BY_MEMBER.items() if key in root), role)
    if role is None:
        return None
    try:
        return _filled(Document(path, role), root)
    except FeedError as error:
        return Document(path, role, error.message)
    except MalformedError as error:
        return Document(path, role, f"is malformed: {error}")


def _filled(document: Document, root: Any) -> Document:
    if document.role == "feed":
        feed = feed_in(root)
        document = document._replace(feed=feed, timings=feed.timings, remarks=feed.remarks)
    else:
        version, known = member(root, "schema_version", int), _SCHEMA_VERSIONS[document.role]
        if version not in known:
            problem = f"has schema version {version}, and walklens reads version {known[-1]}"
            return document._replace(problem=problem)
    if document.role == "profile":
        return _profile(document, root)
    document = document._replace(target=member(root, "target", str, ""))
    outcome, reason = outcome_of(root)
    if outcome != "accepted":
        why = f" ({code(reason)})" if reason else ""
        problem = f"records the outcome {code(outcome)}{why}, with no data"
        return document._replace(problem=problem, timings=None, remarks=None)
    if document.role == "feed" or not root.get("observed", True):
        return document
    if document.role == "timings":
        return document._replace(timings=timings_of(root))
    return document._replace(remarks=remarks_of(root))


def _profile(document: Document, root: Any) -> Document:
    timings = []
    for span in member(root, "spans", list):
        scope = _SCOPES.get(member(span, "key", str))
        owner = member(span, "attribution", dict, {})
        stage, step = member(owner, "stage", str, ""), member(owner, "pass", str, "")
        if scope and step:
            nanos = member(member(span, "wall_ns", dict), "total", int)
            calls = member(span, "count", int, 1)
            timings.append(Timing(scope, page_spelling(stage), step, nanos, calls))
    dropped = member(member(root, "truncation", dict, {}), "dropped_spans", int, 0)
    return document._replace(timings=tuple(timings), is_truncated=dropped > 0)
