"""The ways in which a scheduler refuses an opt."""

from walklens_core.kernel.rules import CUDA, GRID, HALF, MATMUL, RESHAPE, ROWS, page
from walklens_core.text.findings import Rule, RuleBook

BOOK = RuleBook("kernel")

_CPU = "target=cpu cores=8"
_LOOPS = ("loop size=1024", "reduce size=512")
_SAFE = CUDA + " pad_safe=true"
_ODD = ("global size=30", "reduce size=30")
_ODD_MATMUL = ("global size=60 role=m", *MATMUL[1:])


def _rule(
    id: str, why: str, bad: str, good: str, head: str = CUDA, axes: tuple[str, ...] = ROWS
) -> Rule:
    """A rule whose examples differ only in their opts."""
    return BOOK.error(id, why, page(bad, head=head, axes=axes), page(good, head=head, axes=axes))


AXIS_MISSING = _rule(
    "axis-missing", "Every opt but TC and NOLOCALS needs an axis.", "UPCAST(4)", "UPCAST(0, 4)"
)
AXIS_OUT_OF_RANGE = _rule(
    "axis-out-of-range",
    "An opt names its axis by an index, from 0, into the axes as they stand at that step. "
    "UNROLL counts only the group-reduce and reduce axes of known size. GROUP and GROUPTOP "
    "count only the reduce axes. In svod and tinygrad, the axis of a TC counts the choices of "
    "N, M and K.",
    "UNROLL(1, 4)",
    "UNROLL(0, 4)",
)
ARG_KIND = _rule(
    "arg-kind",
    "TC takes `tc_sel=, opt=, use=`, SWAP takes `swap=`, NOLOCALS takes anything, and the others "
    "take an amount.",
    "SWAP(0, 1)",
    "SWAP(0, swap=1)",
    axes=GRID,
)
AMOUNT_ZERO = _rule(
    "amount-zero",
    "In morok, only UNROLL takes an amount of 0, which means the whole axis. svod and tinygrad "
    "take it for every split.",
    "LOCAL(1, 0)",
    "LOCAL(1, 32)",
    axes=GRID,
)
NOT_DIVISIBLE = _rule(
    "not-divisible",
    "A split's amount must divide the size of its axis. PADTO can round the size up first.",
    "UPCAST(0, 4)",
    "PADTO(0, 4)\nUPCAST(0, 4)",
    axes=_ODD,
)
UPCAST_AXIS_TYPE = _rule(
    "upcast-axis-type",
    "UPCAST splits an outer, loop, global or local axis. For a reduction there is UNROLL.",
    "UPCAST(1, 4)",
    "UNROLL(0, 4)",
)
UPCAST_TOO_WIDE = _rule(
    "upcast-too-wide",
    "The amount of one UPCAST is at most 4, 8 or 16, depending on the target. tinygrad allows "
    "16 on all of them.",
    "UPCAST(0, 16)",
    "UPCAST(0, 8)",
)
UNROLL_TOO_WIDE = _rule(
    "unroll-too-wide",
    "The amount of one UNROLL is at most 32. An amount of 0 stands for the size of the axis.",
    "UNROLL(0, 0)",
    "UNROLL(0, 32)",
)
TARGET_NO_LOCAL = _rule(
    "target-no-local",
    "LOCAL, GROUP and GROUPTOP need workgroups, which the CPU targets do not have.",
    "LOCAL(0, 8)",
    "THREAD(0, 8)",
    _CPU,
    _LOOPS,
)
LOCAL_AFTER_NOLOCALS = _rule(
    "local-after-nolocals",
    "NOLOCALS forbids every later LOCAL. In tinygrad it forbids GROUP and GROUPTOP too.",
    "NOLOCALS(0)\nLOCAL(0, 8)",
    "LOCAL(0, 8)",
)
LOCAL_AXIS_TYPE = _rule(
    "local-axis-type",
    "LOCAL splits a global or loop axis. For a reduction there is GROUP.",
    "LOCAL(1, 8)",
    "GROUP(0, 8)",
)
GROUP_AFTER_TC = _rule(
    "group-after-tc",
    "A reduction that runs on tensor cores cannot be grouped.",
    RESHAPE + "\nGROUP(0, 2)",
    RESHAPE + "\nUNROLL(0, 2)",
    HALF,
    MATMUL,
)
GROUP_AXIS_SPLIT = _rule(
    "group-axis-split",
    "Once a reduce axis has been split, morok no longer finds the reduction that owns it, so it "
    "cannot be grouped. Group first. tinygrad allows either order.",
    "UNROLL(0, 4)\nGROUP(0, 4)",
    "GROUP(0, 4)\nUNROLL(1, 4)",
)
GROUP_SHARED_LIMIT = _rule(
    "group-shared-limit",
    "Grouping keeps an accumulator in shared memory for each thread and upcast lane, and they must "
    "fit the target. tinygrad checks this again at every later split.",
    "UPCAST(0, 8)\nLOCAL(0, 8)\nGROUP(0, 256)",
    "UPCAST(0, 8)\nLOCAL(0, 8)\nGROUP(0, 128)",
)
TARGET_NO_THREADS = _rule(
    "target-no-threads", "THREAD is for the CPU targets.", "THREAD(0, 8)", "LOCAL(0, 8)"
)
THREAD_TOO_MANY = _rule(
    "thread-too-many",
    "On `cpu`, THREAD may ask for as many threads as the page's `cores`. On `apple-amx` the "
    "limit is 256.",
    "THREAD(0, 16)",
    "THREAD(0, 8)",
    _CPU,
    _LOOPS,
)
THREAD_TWICE = _rule(
    "thread-twice",
    "tinygrad refuses a second THREAD. In morok and svod it changes nothing.",
    "THREAD(0, 4)\nTHREAD(0, 2)",
    "THREAD(0, 8)",
    "scheduler=tinygrad " + _CPU,
    _LOOPS,
)
THREAD_AXIS_TYPE = _rule(
    "thread-axis-type",
    "THREAD splits an outer, loop or global axis. tinygrad takes only an output's loop axis.",
    "THREAD(1, 8)",
    "THREAD(0, 8)",
    _CPU,
    _LOOPS,
)
NOLOCALS_AFTER_LOCALS = _rule(
    "nolocals-after-locals",
    "NOLOCALS is too late once there is a warp, local or group-reduce axis.",
    "LOCAL(0, 8)\nNOLOCALS(0)",
    "NOLOCALS(0)",
)
SWAP_SAME_AXIS = _rule(
    "swap-same-axis",
    "SWAP needs two different axes. tinygrad does not check this.",
    "SWAP(0, swap=0)",
    "SWAP(0, swap=1)",
    axes=GRID,
)
SWAP_NOT_GLOBAL = _rule(
    "swap-not-global",
    "Only global axes can be swapped.",
    "SWAP(0, swap=2)",
    "SWAP(0, swap=1)",
    axes=MATMUL,
)
SWAP_EQUAL_SIZE = _rule(
    "swap-equal-size",
    "morok cannot swap two axes of the same size, because its rewriter then goes round in a "
    "cycle. tinygrad allows it.",
    "UPCAST(0, 2)\nSWAP(0, swap=1)",
    "SWAP(0, swap=1)\nUPCAST(1, 2)",
    axes=GRID,
)
PAD_SYMBOLIC = _rule(
    "pad-symbolic",
    "Only an axis of known size can be padded.",
    "PADTO(0, 32)",
    "PADTO(1, 32)",
    axes=("global size=?", "global size=30"),
)
PAD_AXIS_TYPE = _rule(
    "pad-axis-type",
    "An upcast, unroll or thread axis cannot be padded. Pad before splitting.",
    "UPCAST(0, 3)\nPADTO(1, 4)",
    "PADTO(0, 4)\nUPCAST(0, 4)",
    axes=_ODD,
)
PAD_TOO_MUCH = _rule(
    "pad-too-much",
    "After padding, an axis must be less than four times as long as before.",
    "PADTO(0, 128)",
    "PADTO(0, 32)",
    axes=_ODD,
)
PAD_REDUCE_OP = _rule(
    "pad-reduce-op",
    "Padding a reduce axis feeds zeros to the reduction. That is safe for a sum, but could "
    "change any other result.",
    "PADTO(1, 32)",
    "PADTO(0, 32)",
    "target=cuda reduce=max",
    _ODD,
)
PAD_UNSAFE = _rule(
    "pad-unsafe",
    "A reduce axis cannot be padded if a reciprocal, log2, exp2, integer division, power or "
    "less-than feeds the reduction, which is what `pad_safe=false` says.",
    "PADTO(1, 32)",
    "PADTO(0, 32)",
    CUDA + " pad_safe=false",
    _ODD,
)
PAD_AFTER_PAD = _rule(
    "pad-after-pad",
    "Padding adds a less-than to the kernel, and morok counts that as unsafe to pad. So once "
    "an axis that the reduction reads along has been padded, no reduce axis can be. tinygrad "
    "allows it.",
    "PADTO(0, 32)\nPADTO(1, 32)",
    "PADTO(1, 32)\nPADTO(0, 32)",
    _SAFE,
    ("global size=30 role=m", "reduce size=30"),
)
TC_NOT_FIRST = _rule(
    "tc-not-first",
    "TC must be the first opt.",
    "UPCAST(0, 2)\n" + RESHAPE,
    RESHAPE + "\nUPCAST(0, 2)",
    HALF,
    MATMUL,
)
TC_BAD_ARG = _rule(
    "tc-bad-arg",
    "`tc_sel` is -1 or more, `opt` is 0 to 2 (in svod, 3), and `use` is 1 or 2.",
    "TC(tc_sel=-1, opt=2, use=0)",
    RESHAPE,
    HALF,
    MATMUL,
)
TC_NO_MATMUL = BOOK.error(
    "tc-no-matmul",
    "TC needs a sum over a reduce axis, with an M axis and an N axis.",
    page(RESHAPE, head=HALF, axes=MATMUL[:2]),
    page(RESHAPE, head=HALF, axes=MATMUL),
)
TC_NO_CORE = _rule(
    "tc-no-core",
    "The target needs a tensor core for exactly the page's `dtype_in` and `dtype`. `tc_sel` "
    "picks the core by number, or with -1 takes any that fits. tinygrad numbers some targets' "
    "cores differently.",
    "TC(tc_sel=1, opt=2, use=2)",
    RESHAPE,
    HALF,
    MATMUL,
)
TC_NOT_DIVISIBLE = _rule(
    "tc-not-divisible",
    "N, M and K must be multiples of the core's sizes, unless `opt=2` allows padding. morok stays "
    "with the first core whose dtypes fit; tinygrad tries the next.",
    "TC(tc_sel=-1, opt=0, use=2)",
    RESHAPE,
    HALF,
    _ODD_MATMUL,
)
TC_PAD_FAILED = BOOK.error(
    "tc-pad-failed",
    "With `opt=2`, TC pads N, M and K in turn by the rules of PADTO. In morok, though not in "
    "tinygrad, K cannot be padded once N or M has been. In svod, `opt=2` pads by a quarter at "
    "most.",
    page(RESHAPE, head=HALF + " pad_safe=true", axes=(*_ODD_MATMUL[:2], "reduce size=60")),
    page(RESHAPE, head=HALF + " pad_safe=true", axes=_ODD_MATMUL),
)
