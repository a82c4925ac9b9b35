"""What a pinned or split program needs."""

from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.checks.conditions import PLACE_KEYS
from walklens_core.manifest.rules import pairing_rules as rules
from walklens_core.manifest.rules import view_rules
from walklens_core.manifest.syntax.numbers import U32, Stretch, round_up
from walklens_core.text.wording import listed

FRAME_BYTES = 65472


def check_placement(checker: Checker) -> None:
    """Runs before the regions are laid out, as the show area's size depends on the output."""
    values = checker.values
    _required_keys(checker)
    if values["policy"] == "on_demand":
        message = 'a placed program needs `policy = "continuous"` or `"periodic"`'
        checker.refuse(rules.PLACE_POLICY, message, "place", "policy")
    elif values["in_flight"] == "free":
        message = 'a placed program finishes each frame first, so `in_flight` must be `"batch"`'
        checker.refuse(rules.PLACE_POLICY, message, "place", "in_flight")
    if values["peer"] == "lockstep":
        message = "a lockstep program cannot also be placed"
        checker.refuse(rules.PLACE_LOCKSTEP, message, "place", "peer")
    if values["place"] == "split" and values["fanout"] == 1:
        message = "splitting a frame needs a `fanout` of at least 2, and it is 1"
        checker.refuse(rules.PLACE_SPLIT_FANOUT, message, "place", "fanout")
    if isinstance(values["replicas"], int):
        message = 'a placed program runs on every member, so `replicas` can only be `"all"`'
        checker.refuse(rules.REPLICAS_PLACE, message, "replicas", "place")
    state, frame, out = values["place_state"], values["place_frame"], values["place_out"]
    if state and frame is not None and fits(checker, state):
        _check_frame_number(checker, frame, state)
    if out and values["fanout"] and fits(checker, out):
        _check_slices(checker, out, values["fanout"])


def fits(checker: Checker, regions: tuple[Stretch, ...]) -> bool:
    """Whether none of the regions is known to pass the end of the view."""
    view = checker.values["view_bytes"]
    return view is None or all(offset + size <= view for offset, size in regions)


def _required_keys(checker: Checker) -> None:
    if missing := [f"`{key}`" for key in PLACE_KEYS if checker.manifest.lacks(key)]:
        message = f"a placed program also needs {listed(missing)}"
        if checker.manifest.lacks("place_out"):
            message += "; each output region is cut into `fanout` equal parts"
        checker.refuse(rules.PLACE_KEY_MISSING, message, "place")
    for key in "place_state", "place_out":
        if checker.manifest.value(key) == ():
            message = f"a placed program needs at least one region in `{key}`"
            checker.refuse(rules.PLACE_KEY_MISSING, message, key, "place")


def _check_frame_number(checker: Checker, frame: int, state: tuple[Stretch, ...]) -> None:
    if frame % 4:
        message = f"the frame number is a u32, so its offset {frame:#x} must be a multiple of 4"
    elif any(offset <= frame and (frame + 4) % U32 <= offset + size for offset, size in state):
        return
    else:
        extents = listed([f"{offset:#x}..{offset + size:#x}" for offset, size in state], "or", 6)
        message = f"the frame number at {frame:#x} must lie in a state region: {extents}"
    checker.refuse(view_rules.PLACE_FRAME_IN_STATE, message, "place_frame", "place_state")
    checker.manifest.forget("place_frame")


def _check_slices(checker: Checker, out: tuple[Stretch, ...], fanout: int) -> None:
    """One finding, since a wrong `fanout` spoils every region at once."""
    manifest, step = checker.manifest, 4 * fanout
    uneven = [(n, size) for n, (_, size) in enumerate(out) if size % step]
    if not uneven:
        return
    (index, size), *others = uneven
    message = (
        f"{size} bytes do not make {fanout} equal slices of whole words; the length must be a "
        f"multiple of {step}, such as {round_up(size, step)}"
    )
    also = (
        manifest.related(manifest.span("place_out", n, 1), "nor do these") for n, _ in others[:20]
    )
    span = manifest.span("place_out", index, 1)
    checker.report(
        view_rules.PLACE_OUT_FANOUT, span, message, (*manifest.mentions("fanout"), *also)
    )
    manifest.forget("place_out")
