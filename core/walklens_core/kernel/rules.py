"""Errors in a kernel page itself, and the warnings and notes of a replay."""

from walklens_core.kernel import limits
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("kernel")

ROWS = ("global size=1024", "reduce size=512")
GRID = ("global size=64", "global size=32")
MATMUL = ("global size=64 role=m", "global size=32 role=n", "reduce size=64")
CUDA = "target=cuda dtype=float32 reduce=add"
HALF = CUDA + " dtype_in=float16"
RESHAPE = "TC(tc_sel=-1, opt=2, use=2)"


def page(*opts: str, head: str = CUDA, axes: tuple[str, ...] = ROWS) -> str:
    """The text of an example."""
    lines = ["[kernel-folio]", *head.split(), "", "[kernel-folio.axes]"]
    lines += [f"type={axis}" for axis in axes]
    return "\n".join([*lines, "", "[kernel-folio.opts]", *opts, ""])


_UPCAST = "UPCAST(0, 4)"
_SOUND = page(_UPCAST)

MISSING_TARGET = BOOK.error(
    "missing-target",
    "The target decides which opts are legal, so every kernel page needs a `target=` line.",
    page(_UPCAST, head="dtype=float32"),
    _SOUND,
)
UNKNOWN_TARGET = BOOK.error(
    "unknown-target",
    "A target is one of a fixed list of ids, each with its limits and tensor cores.",
    page(_UPCAST, head="target=nvidia"),
    _SOUND,
)
BAD_SCALAR = BOOK.error(
    "bad-scalar",
    "Each line before the first section is `key=value`, with a known key, set once, and a value "
    "that the key takes.",
    _SOUND.replace("float32", "f32"),
    _SOUND,
)
BAD_AXIS = BOOK.error(
    "bad-axis",
    "An axis is `type=<type> size=<n>`, where the size is 1 to 2^63 - 1 or `?`. An `outer`, `loop` "
    "or `global` axis may end in `role=m` or `role=n`.",
    page(_UPCAST, axes=("global size=0",)),
    _SOUND,
)
BAD_OPT = BOOK.error(
    "bad-opt",
    "A page has one opt on each line, as morok displays it. A list pasted from morok or tinygrad "
    "gets a fix that rewrites it that way.",
    page("(Opt(op=OptOps.UPCAST, axis=0, arg=4),)"),
    _SOUND,
)
KERNEL_TOO_LARGE = BOOK.error(
    "kernel-too-large",
    f"A page may have {limits.AXES} axes, {limits.OPTS:,} opts and {limits.LINES:,} lines, and "
    "padding may not take a size past 2^63 - 1. These limits are walklens's own.",
    page("PADTO(0, 2)", axes=(f"loop size={limits.SIZE}",)),
    page("PADTO(0, 2)", axes=("loop size=63",)),
)

WORKGROUP_TOO_LARGE = BOOK.warning(
    "workgroup-too-large",
    "No opt checks the size of a workgroup, so a legal schedule can ask for more threads than the "
    "device launches.",
    page("LOCAL(0, 512)", head="target=webgpu"),
    page("LOCAL(0, 256)", head="target=webgpu"),
)
SHARED_TOO_LARGE = BOOK.warning(
    "shared-too-large",
    "morok checks shared memory only while it applies GROUP or GROUPTOP, so later opts can take it "
    "past the device's limit. tinygrad checks those too.",
    page("GROUP(0, 512)", "UPCAST(0, 8)", _UPCAST),
    page("GROUP(0, 512)", "UPCAST(0, 8)"),
)
BEAM_LIMIT = BOOK.warning(
    "beam-limit",
    "By default a beam search discards a schedule with more than 256 unrolled steps per "
    "thread or more than 1024 threads per workgroup.",
    page("UNROLL(0, 32)", _UPCAST, _UPCAST),
    page("UNROLL(0, 32)", _UPCAST),
)
GROUP_AFTER_NOLOCALS = BOOK.warning(
    "group-after-nolocals",
    "Grouping makes a workgroup, which NOLOCALS was meant to forbid. morok lets it through; "
    "tinygrad refuses it.",
    page("NOLOCALS(0)", "GROUP(0, 4)"),
    page("GROUP(0, 4)"),
)
NO_EFFECT = BOOK.warning(
    "no-effect",
    "A PADTO of a size that is already a multiple, or a second THREAD, changes nothing.",
    page("PADTO(0, 32)", _UPCAST),
    _SOUND,
)
TC_AXIS_IGNORED = BOOK.warning(
    "tc-axis-ignored",
    "morok ignores the axis of a TC. In tinygrad, an axis other than 0 picks other axes as M, N "
    "and K.",
    page("TC(1, tc_sel=-1, opt=2, use=2)", head=HALF, axes=MATMUL),
    page(RESHAPE, head=HALF, axes=MATMUL),
)
TC_DROPS_REDUCE = BOOK.hint(
    "tc-drops-reduce",
    "With `use=1` and K as the only reduce axis, morok's source leaves K out of the reduction that "
    "it rebuilds, so the name starts with `E`. tinygrad keeps the reduction and the `r`.",
    page("TC(tc_sel=-1, opt=2, use=1)", head=HALF, axes=MATMUL),
    page(RESHAPE, head=HALF, axes=MATMUL),
)
NAME_MISMATCH = BOOK.warning(
    "name-mismatch",
    "The names that morok and tinygrad generate spell out a kernel's final axes. If the page's "
    "`name` differs from the replayed one, it is out of date, or the page does not describe "
    "that kernel.",
    page(_UPCAST, head="name=r_g1024R512 " + CUDA),
    page(_UPCAST, head="name=r_g256u4R512 " + CUDA),
)
FLAG_MISMATCH = BOOK.warning(
    "flag-mismatch",
    "`dont_use_locals` is a claim about the final kernel: it is true exactly if there is a "
    "NOLOCALS among the opts.",
    page(_UPCAST, head=CUDA + " dont_use_locals=true"),
    page(_UPCAST, "NOLOCALS(0)", head=CUDA + " dont_use_locals=true"),
)
NOT_CHECKED = BOOK.hint(
    "not-checked",
    "The page does not say enough to make this check, and walklens does not guess. The replay "
    "goes on if the opt's effect is known, and stops if it is not.",
    page("GROUP(0, 16)", head="target=cuda"),
    page("GROUP(0, 16)"),
)
