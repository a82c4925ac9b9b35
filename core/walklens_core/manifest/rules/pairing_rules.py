"""Keys that need or exclude each other."""

from walklens_core.manifest.rules.cases import (
    INBOX,
    JOB,
    LOCKSTEP,
    NATIVE,
    PLACED,
    VIEW,
    WASM,
    lines,
    replacing,
)
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest")

_IEEE = 'float = "ieee"\n'

HZ_NEEDS_PERIODIC = BOOK.error(
    "hz-needs-periodic",
    "Only the periodic policy has a rate.",
    *lines("hz = 30", 'hz = 30\npolicy = "periodic"'),
)
LOCKSTEP_SHAPE = BOOK.error(
    "lockstep-shape",
    "A lockstep program has one node and one task in each batch.",
    *lines("nodes = 2", "nodes = 1", LOCKSTEP),
)
NEEDS_PLACE = BOOK.error(
    "needs-place",
    "The `place_` keys describe a program that can be pinned or split.",
    *replacing(PLACED, 'place = "pin"\n', ""),
)
PLACE_KEY_MISSING = BOOK.error(
    "place-key-missing",
    "A placed program gives its state, its frame number, its output and its show area.",
    *replacing(PLACED, "place_show = 0x200\n", ""),
)
PLACE_POLICY = BOOK.error(
    "place-policy",
    "A placed program draws one whole frame after another: it is continuous or periodic, and "
    "finishes a batch before it starts the next.",
    *replacing(PLACED, "continuous", "on_demand"),
)
PLACE_LOCKSTEP = BOOK.error(
    "place-lockstep", "A program is placed or in lockstep, not both.", *lines(LOCKSTEP, "", PLACED)
)
PLACE_SPLIT_FANOUT = BOOK.error(
    "place-split-fanout",
    "A frame is split by task, so there must be at least two.",
    *lines("fanout = 1", "fanout = 2", PLACED.replace("pin", "split")),
)
NATIVE_LOCKSTEP = BOOK.error(
    "native-lockstep", "A native process cannot run in lockstep.", *lines(LOCKSTEP, "", NATIVE)
)
NEEDS_NATIVE = BOOK.error(
    "needs-native",
    "`nice`, `background` and `device` describe a process, which only a native program has.",
    *lines("nice = 5", NATIVE + "nice = 5"),
)
FLOAT_NATIVE = BOOK.error(
    "float-native",
    "mesh does not set the float mode of a native process.",
    *lines('float = "ftz"', "", NATIVE),
)
IEEE_LOCKSTEP = BOOK.error(
    "ieee-lockstep",
    "Members in lockstep must compute the same bits, so they all flush denormals.",
    *lines(_IEEE, "", WASM + LOCKSTEP),
)
IEEE_NEEDS_WASM_ONLY = BOOK.error(
    "ieee-needs-wasm-only",
    "GPUs flush denormals, so only a program that runs on wasm alone can have IEEE floats.",
    *replacing(WASM + _IEEE, '"wasm"', '"cuda", "wasm"'),
)
TASK_MS_NEEDS_WASM = BOOK.error(
    "task-ms-needs-wasm",
    "Only wasm tasks have a time limit.",
    *lines("task_ms = 100", WASM + "task_ms = 100"),
)
MEM_MB_NEEDS_CPU_BACKEND = BOOK.error(
    "mem-mb-needs-cpu-backend",
    "`mem_mb` caps a wasm node or a native process.",
    *lines("mem_mb = 128", WASM + "mem_mb = 128"),
)
CPU_NEEDS_CPU_BACKEND = BOOK.error(
    "cpu-needs-cpu-backend",
    "Cores are reserved for wasm and native programs only.",
    *lines("cpu = 2", WASM + "cpu = 2"),
)
INBOX_TYPE_NEEDS_INBOX = BOOK.error(
    "inbox-type-needs-inbox",
    "`inbox_type` names the records of an inbox, so there must be one.",
    *replacing(INBOX, 'inbox = "0x100:8:16"\n', ""),
)
PIPES_LOCKSTEP = BOOK.error(
    "pipes-lockstep",
    "A pipe stays on one machine, so a lockstep program has no inbox and feeds none.",
    *lines(LOCKSTEP, "", INBOX),
)
JOB_LOCKSTEP = BOOK.error(
    "job-lockstep", "Members take job items at their own pace.", *lines(LOCKSTEP, "", JOB)
)
JOB_PLACE = BOOK.error(
    "job-place", "A job has items, not frames to place.", *replacing(PLACED, "continuous", "job")
)
JOB_ARG = BOOK.error(
    "job-arg",
    "A job's tasks get their item as their argument. `job_base` holds the number to add to it.",
    *lines('arg = "view_u32:0x8"', "job_base = 0x8", JOB),
)
NEEDS_JOB_POLICY = BOOK.error(
    "needs-job-policy",
    "The `job_` keys belong to the job policy.",
    *lines("job_base = 0x8", 'job_base = 0x8\npolicy = "job"', VIEW),
)
REPLICAS_LOCKSTEP = BOOK.error(
    "replicas-lockstep",
    "A lockstep program runs on its group, whose size is `group_size`.",
    *lines("replicas = 2", "group_size = 2", LOCKSTEP),
)
REPLICAS_PLACE = BOOK.error(
    "replicas-place",
    "A placed program is mirrored to every member.",
    *lines("replicas = 2", "", PLACED),
)
COLOCATE_CONFLICT = BOOK.error(
    "colocate-conflict",
    "A colocated program runs wherever its target does, so nothing else may choose its members.",
    *lines("replicas = 2", "", 'colocate_with = "sink"\n'),
)
NEEDS_LOCKSTEP = BOOK.error(
    "needs-lockstep",
    "The `group` keys describe a lockstep group.",
    *lines("group_size = 2", LOCKSTEP + "group_size = 2"),
)
