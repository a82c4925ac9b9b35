"""Telling which list can be whose, among kernels that share a name."""

from collections import Counter

from walklens_core.kernel import limits
from walklens_core.kernel.logs.shapes import Shape
from walklens_core.kernel.logs.undo import undo
from walklens_core.kernel.replay.opts import Opt


def makes_the_right_types(opts: tuple[Opt, ...] | None, shape: Shape | None) -> bool:
    """A quick test of whether a list goes with the colours in a name. True if either is unknown."""
    if opts is None or shape is None or shape.types is None:
        return True
    ops, types = Counter(opt.op for opt in opts), Counter(shape.types)
    # An UPCAST may use up a local axis, and an UNROLL a group-reduce axis.
    lost_locals = ops["LOCAL"] - types["local"]
    lost_groups = ops["GROUP"] + ops["GROUPTOP"] - types["group-reduce"]
    if not (0 <= lost_locals <= ops["UPCAST"] and 0 <= lost_groups <= ops["UNROLL"]):
        return False
    if ops["THREAD"] and not types["thread"]:
        return False
    if ops["TC"]:
        return types["upcast"] > ops["UPCAST"]
    made_by_ops = ops["UPCAST"], ops["UNROLL"], 0
    return (types["upcast"], types["unroll"], types["warp"]) == made_by_ops


def can_be_undone(opts: tuple[Opt, ...] | None, shape: Shape | None) -> bool:
    """A slower test, which also looks at indices and amounts. It stops short of a TC."""
    if not makes_the_right_types(opts, shape):
        return False
    if opts is None or shape is None or (axes := shape.axes(opts)) is None:
        return True
    if len(opts) > limits.LOGGED_OPTS or len(axes) > limits.LOGGED_AXES:
        return True
    after_tc = [opt for opt in opts if opt.op != "TC"]
    return bool(undo([axes], after_tc, ["global", "loop"], None, None).doubts)
