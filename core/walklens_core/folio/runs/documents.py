"""The JSON that vize writes beside its pages: stage feeds, timings, remarks and profiles."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from walklens_core.folio.runs.cache import content
from walklens_core.passes.names import page_spelling
from walklens_core.passes.remark_observers import Attributed
from walklens_core.passes.remarks import Remark, RemarkKind
from walklens_core.project.project import Project
from walklens_core.text.wording import code

T = TypeVar("T")
Role = Literal["feed", "timings", "profile", "remarks"]

FEED_NAMES = ("product-stage-feed.json", "stages.json")
_ROLES_BY_WORD_IN_NAME: dict[str, Role] = {
    "feed": "feed",
    "timing": "timings",
    "profile": "profile",
    "remark": "remarks",
}
_MEMBER_OF_VIZE_JSON = re.compile(rb'"(?:schema_version|observed|timings)"')
_SCOPES = {"davinci.pass.walk": "walk", "levels.pass.walk": "walk", "davinci.spolvero.step": "step"}


class Timing(NamedTuple):
    """`scope` is `step` or `walk`; a walk goes by its lead's name. `nanos` sums `calls` runs."""

    scope: str
    stage: str
    step: str
    nanos: int
    calls: int = 1


class CompiledSource(NamedTuple):
    """The file that a feed is about. Its template starts at byte `start`."""

    path: str
    start: int
    authored_syntax: str
    is_translated: bool


class Document(NamedTuple):
    """`timings` and `remarks` are None where they were not observed, which is not the same as none.

    `problem` ends a sentence that starts with the file's name.
    """

    path: str
    role: Role
    problem: str = ""
    command: str = ""
    target: str = ""
    timings: tuple[Timing, ...] | None = None
    remarks: tuple[Attributed, ...] | None = None
    is_truncated: bool = False
    compiled: CompiledSource | None = None
    template: bytes | None = None
    plan: str | None = None
    # For each stage and step, in order, whether its page differs from the tree before it.
    changes: Mapping[tuple[str, str], list[bool]] = {}
    weight: int = 0

    @property
    def name(self) -> str:
        """Quoted, for Markdown."""
        return code(os.path.basename(self.path))


class _MalformedError(Exception):
    pass


def read_document(project: Project, path: str) -> Document | None:
    """None for JSON that is none of vize's."""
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
    shape = _role(root)
    if shape is None and role is None:
        return None
    found = shape or role or "feed"
    try:
        return _document(Document(path, found), root)
    except _MalformedError as malformed:
        return Document(path, found, f"is malformed: {malformed}")


def _role(root: Any) -> Role | None:
    members: dict[str, Role] = {
        "pages": "feed",
        "spans": "profile",
        "timings": "timings",
        "remarks": "remarks",
    }
    if not isinstance(root, dict) or "schema_version" not in root:
        return None
    return next((role for member, role in members.items() if member in root), None)


def _document(document: Document, root: Any) -> Document:
    version = _member(root, "schema_version", int)
    known = {"profile": (1,), "remarks": (1, 2)}.get(document.role, (2,))
    if version not in known:
        problem = f"has schema version {version}, and walklens reads version {known[-1]}"
        return document._replace(problem=problem)
    if document.role == "profile":
        return _profile(document, root)
    document = document._replace(
        command=_member(root, "command", str, ""), target=_member(root, "target", str, "")
    )
    outcome = _member(root, "outcome", dict, {})
    if (kind := _member(outcome, "kind", str, "accepted")) != "accepted":
        reason = _member(outcome, "reason", str, "")
        why = f" ({code(reason)})" if reason else ""
        return document._replace(problem=f"records the outcome {code(kind)}{why}, with no data")
    observed = root.get("observed", True)
    if not isinstance(observed, dict):
        observed = {document.role: observed}
    if observed.get("timings"):
        document = document._replace(timings=tuple(map(_timing, _member(root, "timings", list))))
    if observed.get("remarks"):
        remarks = tuple(map(_remark, _member(root, "remarks", list)))
        document = document._replace(remarks=remarks, weight=400 * len(remarks))
    return _feed(document, root) if document.role == "feed" else document


def _feed(document: Document, root: Any) -> Document:
    template = plan = tree = None
    changes: dict[tuple[str, str], list[bool]] = {}
    for page in _member(root, "pages", list):
        stage, step = page_spelling(_member(page, "level", str)), _member(page, "step", str)
        text = _member(page, "text", str)
        if (stage, step) == ("s1", "parse"):
            template = text.encode(errors="replace")
        elif step == "plan":
            plan = text
        else:
            changes.setdefault((stage, step), []).append(text != tree)
            tree = text
    compiled = None
    if source := _member(root, "source", dict, {}):
        authored = _member(source, "authored_syntax", str, "")
        start = _member(_member(source, "template_span", dict, {}), "start", int, 0)
        is_translated = authored != _member(source, "compiled_syntax", str, authored)
        compiled = CompiledSource(_member(source, "path", str, ""), start, authored, is_translated)
    weight = document.weight + len(template or b"") + len(plan or "")
    return document._replace(
        compiled=compiled, template=template, plan=plan, changes=changes, weight=weight
    )


def _profile(document: Document, root: Any) -> Document:
    timings = []
    for span in _member(root, "spans", list):
        scope = _SCOPES.get(_member(span, "key", str))
        owner = _member(span, "attribution", dict, {})
        stage, step = _member(owner, "stage", str, ""), _member(owner, "pass", str, "")
        if scope and step:
            nanos = _member(_member(span, "wall_ns", dict), "total", int)
            calls = _member(span, "count", int, 1)
            timings.append(Timing(scope, page_spelling(stage), step, nanos, calls))
    dropped = _member(_member(root, "truncation", dict, {}), "dropped_spans", int, 0)
    return document._replace(timings=tuple(timings), is_truncated=dropped > 0)


def _timing(item: Any) -> Timing:
    scope, stage = _member(item, "scope", str), page_spelling(_member(item, "level", str))
    return Timing(scope, stage, _member(item, "step", str), _member(item, "nanos", int))


def _remark(item: Any) -> Attributed:
    span, kind = _member(item, "span", dict), _member(item, "kind", str)
    if kind not in tuple(RemarkKind):
        raise _MalformedError(f"{code(kind)} is not a kind of remark")
    # The older document says `stage` and `key` where the newer says `level` and `name`.
    stage, key = ("level", "name") if "level" in item else ("stage", "key")
    arguments = []
    for argument in _member(item, "args", list, []):
        name, value = _member(argument, key, str), argument.get("value")
        arguments.append(
            (name, value if isinstance(value, int) else _member(argument, "value", str))
        )
    place = _member(span, "start", int), _member(span, "end", int)
    remark = Remark(RemarkKind(kind), _member(item, "name", str), *place, tuple(arguments))
    return Attributed(page_spelling(_member(item, stage, str)), _member(item, "pass", str), remark)


def _member(parent: Any, name: str, kind: type[T], absent: T | None = None) -> T:
    """Every integer read here is a count, a time or an offset."""
    value: Any = parent.get(name) if isinstance(parent, dict) else None
    if value is None and absent is not None:
        return absent
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**64):
        wanted = {int: "a whole number", str: "text", list: "a list"}.get(kind, "an object")
        raise _MalformedError(f"expected {wanted} for `{name}`")
    return value
