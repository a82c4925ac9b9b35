"""What mesh refuses in the value of a single key."""

from walklens_core.manifest.rules.cases import INBOX, LOCKSTEP, NATIVE, WASM, lines, replacing
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest")

MISSING_KEY = BOOK.error(
    "missing-key", "Every manifest has a `name` and an `abi`.", *replacing("", "abi = 6\n", "")
)
WRONG_TYPE = BOOK.error(
    "wrong-type",
    "Each key takes one type of value, and mesh converts nothing. A number in quotes is a "
    "string, and a single string is not a list.",
    *lines('warps = "4"', "warps = 4"),
)
UNKNOWN_CHOICE = BOOK.error(
    "unknown-choice",
    "The key takes one of a few words, spelled exactly.",
    *lines('policy = "on-demand"', 'policy = "on_demand"'),
)
NAME_FORMAT = BOOK.error(
    "name-format",
    "A program's name is 1 to 15 lower-case letters, digits and hyphens.",
    *replacing("", "tick", "Tick_2"),
)
ABI_UNSUPPORTED = BOOK.error(
    "abi-unsupported",
    "mesh's parser takes any number for `abi`, but meshd loads only programs that were built "
    "for ABI 6.",
    *replacing("", "6", "5"),
)
NODES_RANGE = BOOK.error(
    "nodes-range", "A program has 1 to 32 nodes.", *lines("nodes = 64", 'nodes = "fit"')
)
WARPS_RANGE = BOOK.error(
    "warps-range",
    "A GPU node is 1 to 32 warps wide. A warp is 32 threads.",
    *lines("warps = 256", "warps = 8"),
)
SHARED_BYTES_RANGE = BOOK.error(
    "shared-bytes-range",
    "A node's shared memory comes in steps of 16 bytes, up to 0x37e00.",
    *lines("shared_bytes = 100", "shared_bytes = 112"),
)
SCRATCH_BYTES_RANGE = BOOK.error(
    "scratch-bytes-range",
    "A program gets at most 1 GiB of private GPU memory.",
    *lines("scratch_bytes = 0x80000000", "scratch_bytes = 0x40000000"),
)
SMS_ODD = BOOK.error(
    "sms-odd",
    "`sms` counts a GPU's multiprocessors, which come in pairs, so it must be even.",
    *lines("sms = 1", "sms = 0"),
)
SMS_UNSUPPORTED = BOOK.error(
    "sms-unsupported",
    "mesh's parser takes any even number for `sms`. But meshd cannot reserve multiprocessors, "
    "so it loads a program only if `sms` is 0.",
    *lines("sms = 2", ""),
)
HZ_RANGE = BOOK.error(
    "hz-range",
    "A periodic program states its rate, from 1 to 1000 batches a second.",
    *lines("hz = 2000", "hz = 200", 'policy = "periodic"\n'),
)
FANOUT_RANGE = BOOK.error(
    "fanout-range", "A batch has 1 to 32 tasks.", *lines("fanout = 0", "fanout = 1")
)
READS_NAME = BOOK.error(
    "reads-name",
    "Each item of `reads` must be the name of another program. A program can always read its "
    "own view, and does not list itself.",
    *lines('reads = ["tick"]', "reads = []"),
)
READS_WILDCARD = BOOK.error(
    "reads-wildcard",
    "`*` in `reads` means every program. Only the program named `http` may use it, and it must "
    "then be the only item.",
    *lines('reads = ["*"]', "reads = []"),
)
COUNTERS_COUNT = BOOK.error(
    "counters-count",
    "A program has four counters, so `counters` takes at most four labels.",
    *lines('counters = ["a", "b", "c", "d", "e"]', 'counters = ["a", "b", "c", "d"]'),
)
COUNTER_LENGTH = BOOK.error(
    "counter-length",
    "A counter's label has room for 15 bytes of UTF-8.",
    *lines('counters = ["frames rendered so far"]', 'counters = ["frames"]'),
)
BACKENDS_EMPTY = BOOK.error(
    "backends-empty", "A program needs a backend to run on.", *replacing(WASM, '"wasm"', "")
)
BACKENDS_DUPLICATE = BOOK.error(
    "backends-duplicate",
    "Each backend may be listed only once.",
    *replacing(WASM, '"wasm"', '"wasm", "wasm"'),
)
NATIVE_ALONE = BOOK.error(
    "native-alone",
    "A native program is a process of its own, and has no other backend.",
    *replacing(NATIVE, '"native"', '"cuda", "native"'),
)
MEM_MB_VALUE = BOOK.error(
    "mem-mb-value",
    "A native program's memory limit is a whole number of MiB, at least 1. For no limit, leave "
    "`mem_mb` out.",
    *lines("mem_mb = 0", "mem_mb = 256", NATIVE),
)
MEM_MB_RANGE = BOOK.error(
    "mem-mb-range",
    "A wasm node has 1 to 4096 MiB of memory.",
    *lines("mem_mb = 8192", "mem_mb = 4096", WASM),
)
TASK_MS_RANGE = BOOK.error(
    "task-ms-range",
    "A wasm task gets 1 to 60000 milliseconds.",
    *lines("task_ms = 0", "task_ms = 100", WASM),
)
CPU_VALUE = BOOK.error(
    "cpu-value", "A program reserves 0.01 to 1024 cores.", *lines("cpu = 0", "cpu = 0.5", WASM)
)
NICE_RANGE = BOOK.error(
    "nice-range",
    "`nice` is the niceness of a native process, from 0 to 19.",
    *lines("nice = 20", "nice = 19", NATIVE),
)
INBOX_TYPE_FORMAT = BOOK.error(
    "inbox-type-format",
    "A program with an inbox needs an `inbox_type` to name its records. It is 1 to 15 "
    "lower-case letters, digits and underscores.",
    *replacing(INBOX, "sample", "raw-sample"),
)
FEED_FORMAT = BOOK.error(
    "feed-format",
    "A feed is the consumer's name and the record type, with a colon between them.",
    *lines('feeds = ["sink"]', 'feeds = ["sink:sample"]'),
)
FEED_CONSUMER = BOOK.error(
    "feed-consumer",
    "A feed starts with the name of another program.",
    *lines('feeds = ["tick:sample"]', 'feeds = ["sink:sample"]'),
)
FEED_TYPE = BOOK.error(
    "feed-type",
    "A record type is 1 to 15 lower-case letters, digits and underscores.",
    *lines('feeds = ["sink:Sample"]', 'feeds = ["sink:sample"]'),
)
FEED_DUPLICATE = BOOK.error(
    "feed-duplicate",
    "A consumer has only one inbox, so `feeds` may name it only once.",
    *lines('feeds = ["sink:sample", "sink:event"]', 'feeds = ["sink:sample"]'),
)
REPLICAS_VALUE = BOOK.error(
    "replicas-value",
    "A program runs on 1 to 8 members, or on all of them.",
    *lines("replicas = 9", 'replicas = "all"'),
)
TERM_FORMAT = BOOK.error(
    "term-format",
    "A term picks members of the fleet. It is a backend, `host:NAME`, `system:0` to "
    "`system:7`, or `arch:NAME`.",
    *lines('prefer = ["atlas"]', 'prefer = ["host:atlas"]'),
)
ARCH_VALUE = BOOK.error(
    "arch-value",
    "`arch` names a CPU architecture. To allow any, leave the key out.",
    *lines('arch = ""', 'arch = "x86_64"'),
)
COLOCATE_VALUE = BOOK.error(
    "colocate-value",
    "`colocate_with` is the name of another program.",
    *lines('colocate_with = "tick"', 'colocate_with = "sink"'),
)
GROUP_VALUE = BOOK.error(
    "group-value",
    "A group is named like a program: 1 to 15 lower-case letters, digits and hyphens.",
    *lines('group = "Ring_1"', 'group = "ring-1"', LOCKSTEP),
)
GROUP_SIZE_RANGE = BOOK.error(
    "group-size-range",
    "A fleet has at most 8 members, so `group_size` is 0 to 8.",
    *lines("group_size = 9", "group_size = 8", LOCKSTEP),
)
PRIORITY_VALUE = BOOK.error(
    "priority-value",
    "A priority is a whole number from -10 to 10.",
    *lines("priority = 100", "priority = 10"),
)
