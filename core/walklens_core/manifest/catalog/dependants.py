"""Whose findings a change to one program may alter."""

from collections.abc import Iterator

from walklens_core.manifest.catalog.program import Program, one_letter_off
from walklens_core.manifest.catalog.roster import Load, Roster, anchor, few
from walklens_core.manifest.model.values.plain import is_name

_SEEN_BY_OTHERS = ("name", "inbox", "inbox_type", "arch", "backends", "autostart", "peer")


def linked(roster: Roster, program: Program) -> Iterator[str]:
    """The nearest programs that may share a finding with this one, even if nothing has changed."""
    for mention in program.mentions:
        if mention.type:
            yield from (each.path for each in roster.holders(mention.name))
    for record, producers in roster.feeding.get(program.name, {}).items():
        if record != program.values["inbox_type"]:
            yield from producers
    yield from (each.path for each in few(roster.mentioning, program.name))
    if program.folder.is_source or program.folder.has_image:
        yield from (each.path for each in few(roster.named, program.name))


def affected_by_change(roster: Roster, old: Program | None, new: Program | None) -> Iterator[str]:
    is_news = _outline(old) != _outline(new)
    is_renamed = old is None or new is None or old.name != new.name
    has_moved = anchor(old) != anchor(new)
    for program in filter(None, (old, new)):
        yield program.path
        yield from linked(roster, program)
        if is_news or has_moved:
            yield from roster.mentioning.get(program.name, ())
            yield from roster.named.get(program.name, ())
        if is_renamed and is_name(program.name):
            for name in one_letter_off(program.name) & roster.mentioning.keys():
                yield from roster.mentioning[name]
        if is_news:
            yield from (
                path for each in few(roster.at_home, program.name) for path in each.folder.manifests
            )
        for follower in roster.followers(program.name) if has_moved else ():
            yield follower.path
            for producers in roster.feeding.get(follower.name, {}).values():
                yield from producers


def affected_by_load(roster: Roster, before: Load) -> Iterator[str]:
    now = roster.load
    if now == before or not any(now.excesses + before.excesses):
        return
    if now.excesses != before.excesses or now.is_spelled_out or before.is_spelled_out:
        yield from (path for namesakes in roster.starting.values() for path in namesakes)
    elif now.locksteps != before.locksteps:
        yield from (path for namesakes in roster.locksteps.values() for path in namesakes)


def _outline(program: Program | None) -> object:
    if program is None:
        return None
    values = [
        (program.manifest.value(key), key in program.manifest.unknown) for key in _SEEN_BY_OTHERS
    ]
    return values, program.autostarts, program.folder.has_image
