"""What could stand in one part of a value."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from walklens_core.language.answers import ItemKind
from walklens_core.manifest.catalog.program import name_for_place
from walklens_core.manifest.editor import room
from walklens_core.manifest.editor.context import Context
from walklens_core.manifest.editor.hover import program_summary
from walklens_core.manifest.editor.source_answers import constant_summary, unlisted_fields
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.parts import ValueItem, items_of
from walklens_core.manifest.model.values import regions
from walklens_core.manifest.model.values.lists import TERM_KINDS
from walklens_core.manifest.model.values.plain import ABI, ARCHITECTURES, is_name
from walklens_core.manifest.model.values.reading import Region, ValueReading
from walklens_core.manifest.sources.usage import used_ranges
from walklens_core.manifest.syntax.numbers import round_up
from walklens_core.manifest.syntax.statement import Statement


class Suggestion(NamedTuple):
    label: str
    text: str
    kind: ItemKind
    detail: str = ""
    markdown: str = ""


def _words(words: Iterable[str], kind: ItemKind = "enumMember") -> list[Suggestion]:
    return [Suggestion(word, word, kind) for word in words]


def suggestions(
    context: Context, statement: Statement, item: ValueItem, part: int
) -> list[Suggestion]:
    """For a part of a string. A word that needs more after it brings its colon if there is none."""
    key = statement.key
    roles, choices = KEYS[key].shape.roles, KEYS[key].shape.choices
    role, texts = roles[part], [each.text for each in item.parts]
    colon = ":" if len(texts) <= part + 1 < len(roles) else ""
    others = [each for each in items_of(statement) if each is not item]
    taken = {each.parts[0].text for each in others if statement.text[each.start] == '"'}
    if role == "choice":
        return [
            Suggestion(
                word, word + colon if word == "view_u32" else word, "enumMember", markdown=meaning
            )
            for word, meaning in choices.items()
            if word not in taken and not (taken and "native" in (word, *taken))
        ]
    if role == "type":
        return [Suggestion(word, word + colon, "struct", text) for word, text in choices.items()]
    if role == "term":
        terms = [
            Suggestion(
                word, word + colon if word in TERM_KINDS else word, "keyword", markdown=meaning
            )
            for word, meaning in choices.items()
            if word in TERM_KINDS or word not in taken
        ]
        may_be_all = key == "group_members" and not others
        return terms + _words(["all"], "keyword") if may_be_all else terms
    if role == "arch" or (roles[0] == "term" and texts[0] == "arch"):
        return _words(ARCHITECTURES)
    if roles[0] == "term" and texts[0] == "system":
        return _words("01234567", "constant")
    if role == "program":
        return list(_programs(context, key, taken, bool(colon)))
    if role == "pipe":
        return _record_types(context, texts[0] if part else "")
    if key == "fields" and (from_source := _from_source(context, statement, item, part)):
        return from_source
    if role == "offset":
        return [
            each._replace(text=each.text + colon)
            for each in _offset(context, key, texts, part, others)
        ]
    return []


def _from_source(
    context: Context, statement: Statement, item: ValueItem, part: int
) -> list[Suggestion]:
    """Whole fields in the place of a name, and for a name that the C knows, its offset."""
    index = next((n for n, each in enumerate(items_of(statement)) if each is item), -1)
    found = []
    for field in unlisted_fields(context, index):
        if part == 0 or field.name == item.parts[0].text:
            text = hex(field.constant.value) if part else field.text
            summary = constant_summary(field.constant)
            found.append(Suggestion(text, text, "field", field.constant.name, summary))
    return found


def bare_values(context: Context, key: str) -> list[Suggestion]:
    """Numbers and booleans, which have no quotes."""
    manifest = context.manifest
    if KEYS[key].shape.kinds == (bool,):
        return _words(("true", "false"), "constant")
    if key == "abi":
        return [Suggestion(str(ABI), str(ABI), "constant", "the only ABI that loads")]
    if key == "view_bytes" and manifest.regions:
        ends = [region.end for region in manifest.regions]
        used = used_ranges(context.program_source)
        ends += (each.start + 1 if each.is_open_ended else each.end for each in used)
        size = hex(round_up(max(ends), regions.PAGE_BYTES))
        return [Suggestion(size, size, "constant", "whole pages that hold what is declared")]
    if key == "place_frame":
        starts = [hex(start) for start, _ in (manifest.values["place_state"] or ())[:20]]
        return [
            Suggestion(each, each, "constant", "the start of a state region") for each in starts
        ]
    return _offset(context, key, [], 0, []) if key in ("place_show", "job_base") else []


def _programs(context: Context, key: str, taken: set[str], with_type: bool) -> Iterator[Suggestion]:
    path, own = context.manifest.path, context.manifest.values["name"]
    if key == "name":
        if stem := name_for_place(path):
            yield Suggestion(stem, stem, "module", "after its place in the catalog")
        return
    if key == "reads" and own == "http" and not taken:
        yield Suggestion("*", "*", "keyword", "every program")
    if context.catalog is None:
        return
    roster = context.catalog.roster
    names = sorted(filter(is_name, roster.named.keys() - taken - {own}))
    programs = [each for name in names if (each := roster.holders(name)[0]).path != path]
    if key == "feeds":
        programs = [each for each in programs if not each.manifest.lacks("inbox")]
    for program in programs:
        record = program.values["inbox_type"] if key == "feeds" else None
        text = f"{program.name}:{record or ''}" if with_type else program.name
        detail = f"takes {record}" if record else "variant" if program.is_variant else "program"
        yield Suggestion(program.name, text, "module", detail, program_summary(program))


def _record_types(context: Context, consumer: str) -> list[Suggestion]:
    """What the other end of the pipe says comes first."""
    found: dict[str | None, str] = {}
    if consumer and context.catalog:
        for each in context.catalog.holders(consumer):
            found.setdefault(each.values["inbox_type"], f"what {consumer} takes")
    elif "feeds" in (users := context.users()):
        for producer, mention in users["feeds"][1]:
            found.setdefault(mention.type, f"what {producer.name} sends")
    for each in context.programs():
        if each.path != context.manifest.path:
            found.setdefault(each.values["inbox_type"], f"what {each.name} takes")
    return [Suggestion(word, word, "struct", detail) for word, detail in found.items() if word]


def _read(key: str, raw: object) -> list[Region]:
    reading, shape = ValueReading(key), KEYS[key].shape
    if shape.read and type(raw) in (shape.kinds or (int,)):
        shape.read(raw, reading)
    return reading.regions


def _offset(
    context: Context, key: str, texts: list[str], part: int, others: list[ValueItem]
) -> list[Suggestion]:
    """The line is half typed, so its finished items are read here, one by one."""
    own = _read(key, tuple(":".join(part.text for part in each.parts) for each in others))
    if key == "request" and part:
        own = _read(key, ":".join(texts[:2]) + ",0:0")
    if key == "fields":
        step = regions.FIELD_SIZES.get(texts[1], 4)
        offset = hex(round_up(own[-1].end if own else 0, step))
        return [Suggestion(offset, offset, "constant", "after the field before it")]
    # Its size may not be typed yet, so it goes after everything.
    taken = [each for each in room.movable_regions(context.manifest) if each.key != key] + own
    everything = Region(key, 0, max((each.end for each in taken), default=0))
    start = room.past_the_view(context, 1, room.step_of(key), [everything])
    if start is None:
        return []
    note = "The program may use any byte of its view, so this is past it: grow the view to fit."
    return [Suggestion(hex(start), hex(start), "constant", "past the end of the view", note)]
