"""The tests that meshd's driver puts to an upgrade, and the one that it lacks."""

from collections.abc import Iterator

from walklens_core.manifest.catalog.index import Catalogs
from walklens_core.manifest.model.derived import pages
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.lists import GPUS
from walklens_core.manifest.model.values.regions import HEAP_BYTES
from walklens_core.manifest.rules import upgrade_rules as rules
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.compiled import compiled_differences
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.sources.usage import layouts
from walklens_core.text.findings import Finding, Related
from walklens_core.text.spans import Location, Span
from walklens_core.text.wording import code, listed

_VIEW_KEYS = ("view_abi", "view_bytes", "inbox", "inbox_type")
_GPU_OF_MACHINE = {"CUDA": "cuda", "Metal": "metal", "no GPU": None}
_MOST_LISTED = 4
_MOST_RELATED = 20


class Upgrade:
    """From one version that mesh's parser accepts to another."""

    def __init__(self, old: ProgramSource, new: ProgramSource) -> None:
        self._old, self._new = old.manifest, new.manifest
        self._project = old.project
        self.changed_view_keys = [key for key in _VIEW_KEYS if self._changes(key)]
        self.moved_constants = list(_moved_constants(old, new))

    def findings(self) -> list[Finding]:
        found = [*self._check_identity(), *self._check_backend(), *self._check_pipes()]
        if not self.changed_view_keys:
            return [*found, *self._check_kept_view()]
        found += self._check_room()
        if all(finding.severity != "error" for finding in found):
            keys = listed([f"`{key}`" for key in self.changed_view_keys])
            message = f"the change to {keys} resets the view, and init runs again"
            key = self.changed_view_keys[0]
            found.append(
                Finding(rules.UPGRADE_RESETS_VIEW, self._span(key), message, self._was(key))
            )
        return found

    def _changes(self, key: str) -> bool:
        return self._old.value(key) != self._new.value(key)

    def _span(self, key: str) -> Span:
        return _place_of(self._new, key).span

    def _was(self, key: str) -> tuple[Related, ...]:
        return (Related(_place_of(self._old, key), "the old version"),)

    def _check_identity(self) -> Iterator[Finding]:
        old, new = self._old.values, self._new.values
        if self._changes("name"):
            message = f"`{new['name']}` cannot replace `{old['name']}`: an upgrade keeps the name"
            yield Finding(rules.UPGRADE_RENAMED, self._span("name"), message, self._was("name"))
        if self._changes("peer"):
            message = (
                f"`peer` changes from `{old['peer']}` to `{new['peer']}`, which a fleet refuses"
            )
            yield Finding(rules.UPGRADE_PEER, self._span("peer"), message, self._was("peer"))

    def _check_backend(self) -> Iterator[Finding]:
        changes, machines = [], 0
        for machine, gpu in _GPU_OF_MACHINE.items():
            before, after = _picked(self._old, gpu), _picked(self._new, gpu)
            if before:
                machines += 1
                if after != before:
                    changes.append(
                        f"from {before} to {after or 'none'} on a machine with {machine}"
                    )
        if changes:
            is_total = len(changes) == machines
            rule = rules.UPGRADE_BACKEND if is_total else rules.UPGRADE_BACKEND_PARTIAL
            message = f"an upgrade keeps its backend, but this one goes {listed(changes)}"
            yield Finding(rule, self._span("backends"), message, self._was("backends"))

    def _check_pipes(self) -> Iterator[Finding]:
        """Against the old catalog, which is what is loaded while one end is upgraded."""
        entered = self._project.index(Catalogs).enter(self._old)
        if entered is None:
            return
        catalog, program = entered
        record = self._new.values["inbox_type"]
        if record and self._changes("inbox_type"):
            producers = {
                other.name: other.related("feeds", "the old producer", mention.item, 1)
                for other in catalog.roster.mentioning.get(program.name, {}).values()
                for mention in other.mentions
                if mention.name == program.name and mention.type not in ("", record)
            }
            if producers:
                names = listed([code(name) for name in sorted(producers)], "or", _MOST_LISTED)
                message = (
                    f"the inbox now takes `{record}`, which is refused while the old {names} is "
                    "loaded and sends another type; unload that first"
                )
                related = tuple(producers.values())[:_MOST_RELATED]
                yield Finding(rules.UPGRADE_PIPE_TYPE, self._span("inbox_type"), message, related)
        for index, feed in enumerate(self._new.values["feeds"] or ()):
            is_new = feed not in (self._old.values["feeds"] or ())
            for consumer in catalog.holders(feed.consumer)[:1] if is_new else ():
                taken = consumer.values["inbox_type"]
                if taken and taken != feed.type:
                    message = (
                        f"this now sends `{feed.type}`, which is refused while the old "
                        f"`{feed.consumer}` is loaded and takes `{taken}`; unload that first"
                    )
                    place = consumer.related("inbox_type", "the old consumer")
                    span = self._new.span("feeds", index, 1)
                    yield Finding(rules.UPGRADE_PIPE_TYPE, span, message, (place,))

    def _check_room(self) -> Iterator[Finding]:
        old, new = (pages(each.values["view_bytes"]) for each in (self._old, self._new))
        if old + new > pages(HEAP_BYTES):
            key = self.changed_view_keys[0]
            message = (
                f"the change to `{key}` needs a new view of {new:,} pages beside the old one of "
                f"{old:,}, and the heap has {pages(HEAP_BYTES):,}; unload the program first"
            )
            yield Finding(rules.UPGRADE_NO_ROOM, self._span(key), message, self._was("view_bytes"))

    def _check_kept_view(self) -> Iterator[Finding]:
        changes: list[tuple[str, Location]] = []
        if _queue(self._old) != _queue(self._new):
            changes.append(("`input`", _place_of(self._new, "input")))
        for each in compiled_differences(self._new, self._old):
            changes.append((each.subject, Location(self._new.path, each.place.span(self._new))))
        span = changes[0][1].span if changes else self._span("view_abi")
        changes += [(code(new.name), new.location) for _, new in self.moved_constants]
        if changes:
            subjects = listed([subject for subject, _ in changes], limit=_MOST_LISTED)
            next_abi = (self._new.values["view_abi"] or 0) + 1
            message = (
                f"{subjects} changed but the view is kept, so new code would run on old bytes; "
                f"set `view_abi = {next_abi}`"
            )
            related = [Related(place, f"{subject} changed") for subject, place in changes]
            related = [each for each in related if each.location != (self._new.path, span)]
            yield Finding(rules.UPGRADE_STALE_VIEW, span, message, tuple(related[:_MOST_RELATED]))


def _place_of(manifest: Manifest, key: str) -> Location:
    return manifest.location(key if key in manifest.key_lines else "name")


def _picked(manifest: Manifest, gpu: str | None) -> str | None:
    """A machine takes the first backend that it supports."""
    backends = manifest.values["backends"] or ()
    return next((each for each in backends if each == gpu or each not in GPUS), None)


def _queue(manifest: Manifest) -> list[tuple[int, int]]:
    return [(each.start, each.end) for each in manifest.regions if each.key == "input"]


def _moved_constants(old: ProgramSource, new: ProgramSource) -> Iterator[tuple[Constant, Constant]]:
    """Each written constant of the layout that has another value now, before and after."""
    seen = set()
    old_package_of = dict(zip(new.packages, old.packages, strict=False))
    for layout in layouts(new):
        old_package = old_package_of.get(layout.source)
        for constant in filter(layout.is_written, layout.offsets):
            before = old_package.constants.named(constant.name) if old_package else None
            if before and before.value != constant.value and constant.name not in seen:
                seen.add(constant.name)
                yield before, constant
