"""A stage feed: the JSON in which vize gives one whole run, with the text of every page."""

import json
from typing import Any, Literal, NamedTuple

from walklens_core.folio.runs.json_members import (
    MalformedError,
    Timing,
    member,
    outcome_of,
    remarks_of,
    timings_of,
)
from walklens_core.language import limits
from walklens_core.passes.names import level_spelling, page_spelling
from walklens_core.passes.remark_observers import Attributed
from walklens_core.project.files import Files
from walklens_core.text.wording import shortened

FEED_NAMES = ("product-stage-feed.json", "stages.json")
SCHEMA_VERSION = 2

FeedFault = Literal["missing", "damaged", "newer-schema"]
_UNSET = ("false", "None", "none", "[]", "")
_USUAL = {
    "template-syntax": "standard",
    "dialect": "3",
    "runtime-module-name": "vue",
    "runtime-global-name": "Vue",
}
_VALUE_CHARACTERS = 30
_LINE_CHARACTERS = 62
_MOST_OPTIONS = 60


class FeedError(Exception):
    """A feed cannot be used. The message ends a sentence that starts with the file's name."""

    def __init__(self, fault: FeedFault, message: str) -> None:
        super().__init__(fault, message)
        self.fault, self.message = fault, message

    def __str__(self) -> str:
        return self.message


class CompiledSource(NamedTuple):
    """The file that a feed is about, as the command named it. Its template is at byte `start`."""

    path: str
    start: int
    authored_syntax: str
    is_translated: bool


class FeedPage(NamedTuple):
    """The text that one step left. `stage` is spelled as pages spell it: `s2`."""

    stage: str
    step: str
    text: str

    @property
    def name(self) -> str:
        """`l2.lower`."""
        return f"{level_spelling(self.stage)}.{self.step}"


class Feed(NamedTuple):
    """One run. `timings` and `remarks` are None if not observed, which is not the same as none."""

    command: str
    target: str
    outcome: str
    reason: str
    source: CompiledSource | None
    options: tuple[tuple[str, str], ...]  # In order; vize gives some names twice.
    pages: tuple[FeedPage, ...]
    timings: tuple[Timing, ...] | None
    remarks: tuple[Attributed, ...] | None

    def text_of(self, stage: str, step: str) -> str | None:
        for page in self.pages:
            if page.step == step and page.stage == stage:
                return page.text
        return None

    @property
    def template(self) -> bytes | None:
        """The text that the run's spans count into."""
        text = self.text_of("s1", "parse")
        return None if text is None else text.encode(errors="replace")

    def step_nanos(self, stage: str, step: str) -> int | None:
        """The time of a step that ran once."""
        times = [
            timing.nanos
            for timing in self.timings or ()
            if (timing.scope, timing.stage, timing.step) == ("step", stage, step)
        ]
        return times[0] if len(times) == 1 else None


def load_feed(files: Files, path: str) -> Feed:
    """The feed in a file. Raises FeedError."""
    try:
        return parse_feed(files.read(path, limits.FILE_BYTES + 1))
    except FileNotFoundError:
        raise FeedError("missing", "is missing") from None
    except OSError:
        raise FeedError("damaged", "cannot be read") from None


def parse_feed(data: bytes) -> Feed:
    """The feed in a file's content, or in vize's standard output. Raises FeedError."""
    if len(data) > limits.FILE_BYTES:
        raise FeedError("damaged", f"is larger than {limits.FILE_BYTES >> 20} MiB")
    try:
        root = json.loads(data)
    except (ValueError, RecursionError):
        raise FeedError("damaged", "is not valid JSON") from None
    return feed_in(root)


def feed_in(root: Any) -> Feed:
    """The feed in parsed JSON. Raises FeedError."""
    try:
        version = member(root, "schema_version", int)
        if version == SCHEMA_VERSION:
            return _feed(root)
    except MalformedError as error:
        raise FeedError("damaged", f"is malformed: {error}") from None
    message = f"has schema version {version}, and walklens reads version {SCHEMA_VERSION}"
    raise FeedError("newer-schema" if version > SCHEMA_VERSION else "damaged", message)


def _feed(root: Any) -> Feed:
    outcome, reason = outcome_of(root)
    observed = member(root, "observed", dict, {})
    options = member(root, "options", list, [])
    return Feed(
        member(root, "command", str, ""),
        member(root, "target", str, ""),
        outcome,
        reason,
        _source(member(root, "source", dict, {})),
        tuple([(member(each, "name", str), member(each, "value", str)) for each in options]),
        tuple(map(_page, member(root, "pages", list))),
        timings_of(root) if observed.get("timings") else None,
        remarks_of(root) if observed.get("remarks") else None,
    )


def _page(item: Any) -> FeedPage:
    stage = page_spelling(member(item, "level", str))
    return FeedPage(stage, member(item, "step", str), member(item, "text", str))


def _source(item: dict[str, Any]) -> CompiledSource | None:
    if not item:
        return None
    authored = member(item, "authored_syntax", str, "")
    start = member(member(item, "template_span", dict, {}), "start", int, 0)
    is_translated = authored != member(item, "compiled_syntax", str, authored)
    return CompiledSource(member(item, "path", str, ""), start, authored, is_translated)


def option_facts(feed: Feed) -> list[tuple[str, str]]:
    """A view's facts on the options that are on, then on those with a value, a few to a line."""
    options = dict(feed.options[:_MOST_OPTIONS])
    switches = [shortened(name) for name, value in options.items() if value == "true"]
    values = [
        f"{shortened(name)}={_option_value(value)}"
        for name, value in options.items()
        if value != "true" and value not in _UNSET and _USUAL.get(name) != value
    ]
    lines: list[str] = []
    for words in switches, values:
        for index, word in enumerate(words):
            if index and len(lines[-1] + word) <= _LINE_CHARACTERS:
                lines[-1] += f", {word}"
            else:
                lines.append(word)
    return [("" if index else "options", line) for index, line in enumerate(lines)]


def _option_value(value: str) -> str:
    if value.startswith('Some("'):
        value = value.removeprefix('Some("').removesuffix('")')
    return shortened(value, _VALUE_CHARACTERS)
