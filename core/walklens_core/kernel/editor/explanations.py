"""The words for what one opt did, in hovers and in the picture."""

from collections.abc import Collection, Sequence

from walklens_core.kernel.replay.axes import SHOWN_AXES, Axis, shape
from walklens_core.kernel.replay.opts import OPERATIONS, SPLITS, Opt
from walklens_core.kernel.replay.run import counted_axes, counted_places
from walklens_core.kernel.replay.state import Step
from walklens_core.text.wording import fenced

_TC_PARTS = {
    "tc_sel": "the index of one of the target's cores, or -1 for the first whose dtypes fit",
    "opt": "2, or in svod also 3, lets TC pad N, M and K to fit the core; 0 and 1 do not",
    "use": "1 emits the tensor-core instruction; 2 only reshapes the axes",
}


def changed_places(step: Step) -> Collection[int]:
    """The places in the list after a step of the axes that it resized, moved or made."""
    if step.after is None or step.opt.op == "SWAP":
        return step.axis_places
    # Equal axes are common, but those that a step leaves alone stay the same objects.
    untouched = set(map(id, step.before.axes))
    return {n for n, axis in enumerate(step.after.axes) if id(axis) not in untouched}


def effect(step: Step) -> str:
    """A few plain words on a step that was applied."""
    assert step.after is not None
    opt, before, after = step.opt, step.before.axes, step.after.axes
    if opt.op == "NOLOCALS":
        return "forbids LOCAL from here on"
    if opt.op == "SWAP":
        return f"exchanges {before[step.axis_places[0]]} and {before[step.axis_places[1]]}"
    if opt.op == "TC" and (core := step.after.core):
        n, m, k = (before[place] for place in step.axis_places)
        index = step.kernel.target.cores.index(core)
        return f"maps N={n}, M={m} and K={k} onto core {index}, {core}"
    made = [str(after[place]) for place in sorted(changed_places(step))]
    if not made:
        return f"leaves {step.axis} as it is"
    verb = "pads {} to {}" if opt.op not in SPLITS else "splits {} into {}"
    if opt.op in SPLITS and len(made) == 1:
        verb = "turns all of {} into {}"
    return verb.format(step.axis, " and ".join(made))


def explain_step(step: Step, part: str) -> str:
    """The hover for a part of an opt that the replay has reached."""
    opt, before = step.opt, step.before.axes
    if step.after:
        first = f"`{opt}` {effect(step)}"
    else:
        first = f"`{opt}`{' is illegal' if step.is_illegal else ''}: {step.notes[0].message}"
    lists = [f"before  {_marked(before, step.axis_places)}"]
    if step.after:
        lists.append(f"after   {_marked(step.after.axes, changed_places(step))}")
    paragraphs = [first, fenced("\n".join(lists))]
    if opt.op not in ("TC", "NOLOCALS"):
        places = counted_places(opt.op, before)[:SHOWN_AXES]
        indexed = ", ".join(f"{n} is `{before[place]}`" for n, place in enumerate(places))
        paragraphs.append(f"{opt.op} counts {counted_axes(opt.op)}: {indexed or 'none here'}.")
    elif opt.op == "TC" and step.after and step.after.core:
        steps = step.after.core.shape.steps
        paragraphs.append(
            f"The core halves N and M by `{steps}`: `u` into an upcast axis, `l` into the warp."
        )
    if part in _TC_PARTS:
        paragraphs.append(f"`{part}`: {_TC_PARTS[part]}.")
    if part == "op":
        paragraphs.append(f"{opt.op} {OPERATIONS[opt.op]}.")
        spellings = [opt.debug(), opt.json(), *([opt.tinygrad()] if step.after else [])]
        paragraphs.append(fenced("\n".join(spellings)))
    return "\n\n".join(paragraphs)


def explain_unreached(opt: Opt) -> str:
    return f"`{opt.op}` {OPERATIONS[opt.op]}\n\nThe replay does not reach this opt."


def _marked(axes: Sequence[Axis], places: Collection[int]) -> str:
    if not axes:
        return shape(axes)
    words = [f"[{axis}]" if n in places else str(axis) for n, axis in enumerate(axes[:SHOWN_AXES])]
    return " ".join([*words, "…"] if len(axes) > SHOWN_AXES else words)
