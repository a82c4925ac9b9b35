"""Mistakes that mesh accepts, and that the text alone shows."""

from walklens_core.manifest.rules.cases import PLACED, VIEW, WASM, lines, replacing
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest")

_FIELDS = VIEW + 'fields = ["runs:u32:0x0", "fails:u32:0x4"]\n'

REGION_OVERLAP = BOOK.warning(
    "region-overlap",
    "Two regions share bytes. mesh does not check this pair, so it loads the program, and each "
    "region then corrupts the other.",
    *lines('input = "0x40:64"', 'input = "0x80:64"', VIEW + 'request = "0x0:0x40,0x40:0x40"\n'),
)
PLACE_FRAME_OUTSIDE_VIEW = BOOK.warning(
    "place-frame-outside-view",
    "The offset 0xfffffffc is far outside the view. mesh accepts it only because adding the "
    "frame number's 4 bytes wraps round to 0.",
    *replacing(PLACED, "= 0x4", "= 0xfffffffc"),
)
INPUT_EMPTY = BOOK.warning(
    "input-empty",
    "An input queue with a length of 0 is no queue at all, whatever its offset.",
    *lines('input = "0x100:0"', 'input = "0x100:64"', VIEW),
)
FIELD_DUPLICATE = BOOK.warning(
    "field-duplicate",
    "Monitors show fields by name, so two fields with one name cannot be told apart.",
    *replacing(_FIELDS, "fails", "runs"),
)
FIELD_OVERLAP = BOOK.hint(
    "field-overlap",
    "Two fields that share bytes usually come from a copied offset.",
    *replacing(_FIELDS, "0x4", "0x0"),
)
FIELD_OUTSIDE_SNAPSHOT = BOOK.hint(
    "field-outside-snapshot",
    "A status snapshot holds only the first `snap_bytes` of the view, so a field that ends "
    "after that is missing from it.",
    *lines("snap_bytes = 4", "snap_bytes = 8", _FIELDS),
)
DUPLICATE_ITEM = BOOK.warning(
    "duplicate-item",
    "An item that is listed twice adds nothing. In `prefer` it does change something: a member "
    "that matches it scores twice.",
    *lines('avoid = ["metal", "metal"]', 'avoid = ["metal"]'),
)
PREFER_AVOID_CONFLICT = BOOK.warning(
    "prefer-avoid-conflict",
    "A member that matches `avoid` is never used, even if another key asks for it.",
    *lines('avoid = ["system:1"]', 'avoid = ["system:2"]', 'prefer = ["system:1"]\n'),
)
TERM_NEVER_MATCHES = BOOK.warning(
    "term-never-matches",
    "A term such as `cuda` is compared with each member's main backend. That is never "
    "`native`, so the term `native` matches no member.",
    *lines('prefer = ["native"]', 'prefer = ["wasm"]'),
)
ARCH_UNKNOWN = BOOK.warning(
    "arch-unknown",
    "`arch` must equal what a member reports, letter for letter, and members report `aarch64` "
    "or `x86_64`. Another spelling matches none of them.",
    *lines('arch = "arm64"', 'arch = "aarch64"'),
)
TERM_SEPARATOR = BOOK.warning(
    "term-separator",
    "The fleet stores terms as text, with commas and semicolons between them. So a term must "
    "not contain either.",
    *lines('prefer = ["host:ash,elm"]', 'prefer = ["host:ash", "host:elm"]'),
)
BACKEND_UNREACHABLE = BOOK.hint(
    "backend-unreachable",
    "A machine takes the first backend in the list that it supports. Every machine supports "
    "wasm, so a backend that comes after `wasm` is never used.",
    *lines('backends = ["wasm", "cuda"]', 'backends = ["cuda", "wasm"]'),
)
SCRATCH_WITHOUT_GPU = BOOK.warning(
    "scratch-without-gpu",
    "`scratch_bytes` asks for GPU memory, so it has no effect on a program that runs only on "
    "the CPU.",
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
    "leading-zero",
    "mesh reads `010` as ten, whereas C reads it as octal eight.",
    *lines("param = 010", "param = 10"),
)
