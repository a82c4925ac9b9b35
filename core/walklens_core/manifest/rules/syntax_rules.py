"""What mesh refuses while it reads lines, before it looks at what they mean."""

from walklens_core.manifest.rules.cases import HEAD, lines
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest")

EXPECTED_KEY_VALUE = BOOK.error(
    "expected-key-value",
    "Each line is blank, a `#` comment or `key = value`. A manifest has no `[table]` headers.",
    *lines("nodes: 4", "nodes = 4"),
)
UNKNOWN_KEY = BOOK.error(
    "unknown-key",
    "mesh refuses a key that it does not know. Case matters, and quotes and dots count as part "
    "of the key.",
    *lines("wraps = 2", "warps = 2"),
)
DUPLICATE_KEY = BOOK.error(
    "duplicate-key",
    "mesh refuses a manifest that sets a key twice.",
    *lines("nodes = 2\nnodes = 4", "nodes = 4"),
)
UNTERMINATED_STRING = BOOK.error(
    "unterminated-string",
    "A string ends at the next double quote, which must be on the same line.",
    *lines('policy = "job', 'policy = "job"'),
)
JUNK_AFTER_STRING = BOOK.error(
    "junk-after-string",
    "Only a comment may follow a string. There are no escapes, so a string cannot hold a quote.",
    *lines('policy = "job";', 'policy = "job"'),
)
UNCLOSED_LIST = BOOK.error(
    "unclosed-list",
    "A list must open and close on one line. TOML formatters wrap long lists, which mesh refuses.",
    *lines('counters = [\n  "runs",\n]', 'counters = ["runs"]'),
)
LIST_ITEM_NOT_STRING = BOOK.error(
    "list-item-not-string",
    "A list holds strings in double quotes and nothing else.",
    *lines("backends = [wasm]", 'backends = ["wasm"]'),
)
LIST_MISSING_COMMA = BOOK.error(
    "list-missing-comma",
    "Commas separate the items of a list.",
    *lines('backends = ["cuda" "wasm"]', 'backends = ["cuda", "wasm"]'),
)
BAD_VALUE = BOOK.error(
    "bad-value",
    "A value is `true`, `false`, a string in double quotes, a list of them, a decimal or `0x` "
    "integer of at most 32 bits, or a number with a dot. The rest of TOML is refused.",
    *lines("param = 0o17", "param = 15"),
)
NOT_A_MANIFEST = BOOK.hint(
    "not-a-manifest",
    "Other tools have files called `program.toml` too. walklens takes a file for one of those "
    "if it has a `[table]`, has none of mesh's keys but `name`, and has no `sexc.json` beside "
    "it. Neither it nor its variants are checked.",
    '[package]\nname = "tick"\n',
    HEAD,
)
