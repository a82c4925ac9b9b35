"""Mistakes that mesh accepts, and that the text alone shows."""

from walklens_core.manifest.rules.cases import PLACED, VIEW, WASM, lines, replacing
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest")

_FIELDS = VIEW + 'fields = ["runs:u32:0x0", "fails:u32:0x4"]\n'

REGION_OVERLAP = BOOK.warning(
    "region-overlap",
    "mesh does not compare these two regions, so their writers corrupt each other at run time.",
    *lines('input = "0x40:64"', 'input = "0x80:64"', VIEW + 'request = "0x0:0x40,0x40:0x40"\n'),
)
PLACE_FRAME_OUTSIDE_VIEW = BOOK.warning(
    "place-frame-outside-view",
    "0xfffffffc passes mesh's check only because the sum wraps at 32 bits.",
    *replacing(PLACED, "= 0x4", "= 0xfffffffc"),
)
INPUT_EMPTY = BOOK.warning(
    "input-empty",
    "A length of 0 makes no queue, whatever the offset.",
    *lines('input = "0x100:0"', 'input = "0x100:64"', VIEW),
)
FIELD_DUPLICATE = BOOK.warning(
    "field-duplicate",
    "A monitor cannot tell two fields of one name apart.",
    *replacing(_FIELDS, "fails", "runs"),
)
FIELD_OVERLAP = BOOK.hint(
    "field-overlap",
    "Two fields that share bytes usually come from a copied offset.",
    *replacing(_FIELDS, "0x4", "0x0"),
)
FIELD_OUTSIDE_SNAPSHOT = BOOK.hint(
    "field-outside-snapshot",
    "A status snapshot holds the first `snap_bytes` of the view, so it lacks any later field.",
    *lines("snap_bytes = 4", "snap_bytes = 8", _FIELDS),
)
DUPLICATE_ITEM = BOOK.warning(
    "duplicate-item",
    "A repeated item adds nothing, except in `prefer`, where it scores twice.",
    *lines('avoid = ["metal", "metal"]', 'avoid = ["metal"]'),
)
PREFER_AVOID_CONFLICT = BOOK.warning(
    "prefer-avoid-conflict",
    "`avoid` rules a member out, however much it is wanted elsewhere.",
    *lines('avoid = ["system:1"]', 'avoid = ["system:2"]', 'prefer = ["system:1"]\n'),
)
TERM_NEVER_MATCHES = BOOK.warning(
    "term-never-matches",
    "A backend term matches a member's main backend, which is never `native`.",
    *lines('prefer = ["native"]', 'prefer = ["wasm"]'),
)
ARCH_UNKNOWN = BOOK.warning(
    "arch-unknown",
    "Architectures are compared letter by letter, and members report `aarch64` or `x86_64`.",
    *lines('arch = "arm64"', 'arch = "aarch64"'),
)
TERM_SEPARATOR = BOOK.warning(
    "term-separator",
    "The fleet stores terms as text, with commas and semicolons between them.",
    *lines('prefer = ["host:ash,elm"]', 'prefer = ["host:ash", "host:elm"]'),
)
BACKEND_UNREACHABLE = BOOK.hint(
    "backend-unreachable",
    "A machine takes the first backend that it supports, and all of them support wasm.",
    *lines('backends = ["wasm", "cuda"]', 'backends = ["cuda", "wasm"]'),
)
SCRATCH_WITHOUT_GPU = BOOK.warning(
    "scratch-without-gpu",
    "Scratch is GPU memory, so a CPU backend gets none.",
    *lines("scratch_bytes = 0x1000", "", WASM),
)
NO_EFFECT = BOOK.hint(
    "no-effect",
    "`in_flight` and `arg` shape the batches that meshd issues itself. On demand there are none.",
    *lines('in_flight = "free"', 'in_flight = "free"\npolicy = "continuous"'),
)
BACKSLASH_IN_STRING = BOOK.hint(
    "backslash-in-string",
    "Strings have no escapes: a backslash stands for itself.",
    *lines('counters = ["in\\tout"]', 'counters = ["in out"]'),
)
LEADING_ZERO = BOOK.hint(
    "leading-zero", "`010` is ten, not octal eight.", *lines("param = 010", "param = 10")
)
