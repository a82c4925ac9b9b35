"""Pipes, reads and colocation between programs."""

from collections.abc import Iterator

from walklens_core.manifest.catalog.index import Catalog
from walklens_core.manifest.catalog.program import Mention, Program, one_letter_off
from walklens_core.manifest.catalog.roster import FEW, few
from walklens_core.manifest.model.values.lists import GPUS
from walklens_core.manifest.rules import catalog_rules as rules
from walklens_core.text.findings import Finding
from walklens_core.text.wording import code, listed, one_of


def check_mentions(catalog: Catalog, program: Program) -> Iterator[Finding]:
    for mention in program.mentions:
        yield from check_mention(catalog, program, mention)


def check_mention(catalog: Catalog, program: Program, mention: Mention) -> Iterator[Finding]:
    holders = catalog.holders(mention.name)
    if not holders:
        if catalog.project.contains(catalog.path) and not catalog.has_unread(mention.name):
            span = program.manifest.span(mention.key, mention.item, 0)
            message = f"no program or variant in this catalog is called `{mention.name}`"
            finding = Finding(rules.UNKNOWN_PROGRAM, span, message)
            if near := (one_letter_off(mention.name) & catalog.roster.named.keys()) - {
                program.name
            }:
                message += f"; did you mean {one_of(sorted(near)[:3])}?"
                finding = finding._replace(message=message).at_severity("warning")
            yield finding
    elif mention.key == "feeds":
        yield from _feed(catalog, program, mention, holders)
    elif mention.key == "colocate_with":
        yield from _colocation(catalog, program, holders[0])


def _takes(consumer: Program, record: str) -> bool:
    """A consumer whose own lines are at fault gets the benefit of the doubt."""
    if consumer.values["name"] is None:
        return True
    if consumer.manifest.lacks("inbox"):
        return not consumer.manifest.lacks("inbox_type")
    return consumer.values["inbox_type"] in (record, None)


def _feed(
    catalog: Catalog, producer: Program, feed: Mention, holders: list[Program]
) -> Iterator[Finding]:
    consumer, manifest = holders[0], producer.manifest
    # Namesakes stage an upgrade, so one that fits is enough.
    if any(_takes(each, feed.type) for each in holders):
        yield from _same_members(catalog, producer, feed)
    elif taken := consumer.values["inbox_type"]:
        message = f"`{feed.name}` takes `{taken}` records, not `{feed.type}`"
        related = consumer.related("inbox_type", f"`{feed.name}` takes `{taken}`", 0, 0)
        span = manifest.span("feeds", feed.item, 1)
        yield Finding(rules.FEED_TYPE_MISMATCH, span, message, (related,))
    else:
        message = f"`{feed.name}` has no inbox to feed; give it an `inbox` and an `inbox_type`"
        related = consumer.related("name", f"`{feed.name}` is declared here")
        yield Finding(rules.FEED_NO_INBOX, manifest.span("feeds", feed.item), message, (related,))


def check_producers(catalog: Catalog, consumer: Program) -> Iterator[Finding]:
    """The consumer's end of a mismatch: one finding, however many producers disagree."""
    roster, name, taken = catalog.roster, consumer.name, consumer.values["inbox_type"]
    if name not in roster.feeding:
        return
    catalog.revalidate(few(roster.mentioning, name))
    by_type = roster.feeding.get(name, {})
    records = sorted(by_type.keys() - {taken})[:FEW]
    holders = roster.holders(name) if records else []
    if all(each.path != consumer.path for each in holders):
        return
    others = [each for each in holders if each.path != consumer.path]
    wrong = sorted(
        ((producer, record) for record in records for producer in few(by_type, record)
         if not any(_takes(each, record) for each in others)),
        key=lambda pair: pair[0].path,
    )[:FEW]  # fmt: skip
    if not wrong:
        return
    senders = listed([f"{code(each.name)} sends `{record}`" for each, record in wrong], limit=4)
    related = tuple(
        producer.related("feeds", f"{code(producer.name)} sends `{record}`", mention.item, 1)
        for producer, record in wrong
        for mention in producer.mentions
        if mention.type and mention.name == name
    )
    message = f"this inbox takes `{taken}` records, but {senders}"
    span = consumer.manifest.span("inbox_type", 0, 0)
    yield Finding(rules.FEED_TYPE_MISMATCH, span, message, related)


def _end_of_chain(catalog: Catalog, program: Program) -> str | None:
    if target := program.values["colocate_with"]:
        return catalog.roster.chain(target).end
    return None if "colocate_with" in program.manifest.unknown else program.name


def _same_members(catalog: Catalog, producer: Program, feed: Mention) -> Iterator[Finding]:
    end = catalog.roster.chain(feed.name).end
    if end is None or _end_of_chain(catalog, producer) in (end, None):
        return
    for leader in catalog.holders(end)[:1]:
        if isinstance(replicas := leader.values["replicas"], int):
            where = f"`{feed.name}` runs" if end == feed.name else f"`{feed.name}` follows `{end}`"
            message = (
                f"{where} on only {replicas} of the members, and nothing keeps this program there; "
                f"colocate it with `{end}`"
            )
            related = leader.related("replicas", f"`{end}` is limited here")
            span = producer.manifest.span("feeds", feed.item, 0)
            yield Finding(rules.PIPE_NOT_COLOCATED, span, message, (related,))


def _colocation(catalog: Catalog, program: Program, target: Program) -> Iterator[Finding]:
    roster, name = catalog.roster, target.name
    if roster.chain(program.name).is_on_cycle and roster.chain(name).is_on_cycle:
        message = f"following `{name}` leads back to this program, so nothing anchors them"
        related = target.related("colocate_with", f"`{name}` follows another in turn")
        span = program.manifest.span("colocate_with", 0, 0)
        yield Finding(rules.COLOCATE_CYCLE, span, message, (related,))
    ours, theirs = program.values, target.values
    if ours["arch"] and theirs["arch"] and ours["arch"] != theirs["arch"]:
        key, needs = "arch", (code(ours["arch"]), code(theirs["arch"]))
    elif (our_gpu := _only_gpu(program)) and _only_gpu(target) not in (None, our_gpu):
        key, needs = "backends", (our_gpu, str(_only_gpu(target)))
    else:
        return
    message = (
        f"this program needs {needs[0]} and `{name}` needs {needs[1]}, so no member suits both"
    )
    places = (target.related(key, f"`{name}` needs {needs[1]}"), *program.manifest.mentions(key))
    span = program.manifest.span("colocate_with", 0, 0)
    yield Finding(rules.COLOCATE_INCOMPATIBLE, span, message, places)


def _only_gpu(program: Program) -> str | None:
    """Its backend, if it has just one and that is a GPU."""
    backends = program.values["backends"] or ()
    return backends[0] if len(backends) == 1 and backends[0] in GPUS else None
