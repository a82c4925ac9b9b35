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
    "`hz` is the rate of a periodic program, so mesh refuses it with any other `policy`.",
    *lines("hz = 30", 'hz = 30\npolicy = "periodic"'),
)
LOCKSTEP_SHAPE = BOOK.error(
    "lockstep-shape",
    "A lockstep program must have one node, and one task in each batch: both `nodes` and "
    "`fanout` are 1.",
    *lines("nodes = 2", "nodes = 1", LOCKSTEP),
)
NEEDS_PLACE = BOOK.error(
    "needs-place",
    "The `place_` keys describe a placed program, so mesh refuses them unless `place` is "
    '`"pin"` or `"split"`.',
    *replacing(PLACED, 'place = "pin"\n', ""),
)
PLACE_KEY_MISSING = BOOK.error(
    "place-key-missing",
    "A placed program must say where its state, its frame number, its output and its show area "
    "are. The keys are `place_state`, `place_frame`, `place_out` and `place_show`.",
    *replacing(PLACED, "place_show = 0x200\n", ""),
)
PLACE_POLICY = BOOK.error(
    "place-policy",
    "A placed program draws one whole frame after another. So its `policy` must be continuous "
    "or periodic, and it must finish each batch before it starts the next.",
    *replacing(PLACED, "continuous", "on_demand"),
)
PLACE_LOCKSTEP = BOOK.error(
    "place-lockstep",
    "A program can be placed, or run in lockstep, but not both.",
    *lines(LOCKSTEP, "", PLACED),
)
PLACE_SPLIT_FANOUT = BOOK.error(
    "place-split-fanout",
    '`place = "split"` shares out the tasks of a frame, so `fanout` must be at least 2.',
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
    "mesh does not set the float mode of a native process, so it refuses `float` there.",
    *lines('float = "ftz"', "", NATIVE),
)
IEEE_LOCKSTEP = BOOK.error(
    "ieee-lockstep",
    "Members in lockstep must all compute the same bits, so they all flush denormal floats to "
    'zero. That rules out `float = "ieee"`.',
    *lines(_IEEE, "", WASM + LOCKSTEP),
)
IEEE_NEEDS_WASM_ONLY = BOOK.error(
    "ieee-needs-wasm-only",
    'GPUs flush denormal floats to zero, so `float = "ieee"` needs wasm to be the only backend.',
    *replacing(WASM + _IEEE, '"wasm"', '"cuda", "wasm"'),
)
TASK_MS_NEEDS_WASM = BOOK.error(
    "task-ms-needs-wasm",
    "`task_ms` is the time limit of a wasm task, so `wasm` must be among the backends.",
    *lines("task_ms = 100", WASM + "task_ms = 100"),
)
MEM_MB_NEEDS_CPU_BACKEND = BOOK.error(
    "mem-mb-needs-cpu-backend",
    "`mem_mb` limits the memory of a wasm node or a native process, so `wasm` or `native` must "
    "be among the backends.",
    *lines("mem_mb = 128", WASM + "mem_mb = 128"),
)
CPU_NEEDS_CPU_BACKEND = BOOK.error(
    "cpu-needs-cpu-backend",
    "`cpu` reserves cores for a program that runs on the CPU, so `wasm` or `native` must be "
    "among the backends.",
    *lines("cpu = 2", WASM + "cpu = 2"),
)
INBOX_TYPE_NEEDS_INBOX = BOOK.error(
    "inbox-type-needs-inbox",
    "`inbox_type` names the records of an inbox, so there must be one.",
    *replacing(INBOX, 'inbox = "0x100:8:16"\n', ""),
)
PIPES_LOCKSTEP = BOOK.error(
    "pipes-lockstep",
    "A pipe stays on one machine, and a lockstep program runs on several. So it can have "
    "neither an `inbox` nor `feeds`.",
    *lines(LOCKSTEP, "", INBOX),
)
JOB_LOCKSTEP = BOOK.error(
    "job-lockstep",
    "Members work through a job's items at their own pace, so a job cannot run in lockstep.",
    *lines(LOCKSTEP, "", JOB),
)
JOB_PLACE = BOOK.error(
    "job-place",
    "`place` lays out a program's frames. A job has no frames, so it cannot be placed.",
    *replacing(PLACED, "continuous", "job"),
)
JOB_ARG = BOOK.error(
    "job-arg",
    "Each task of a job gets its item as its argument, so `arg` cannot point into the view. "
    "Use `job_base` for a number to add to the item.",
    *lines('arg = "view_u32:0x8"', "job_base = 0x8", JOB),
)
NEEDS_JOB_POLICY = BOOK.error(
    "needs-job-policy",
    'The `job_` keys describe a job, so mesh refuses them without `policy = "job"`.',
    *lines("job_base = 0x8", 'job_base = 0x8\npolicy = "job"', VIEW),
)
REPLICAS_LOCKSTEP = BOOK.error(
    "replicas-lockstep",
    "A lockstep program runs on the members of its group. Set their number with `group_size`, "
    "not with `replicas`.",
    *lines("replicas = 2", "group_size = 2", LOCKSTEP),
)
REPLICAS_PLACE = BOOK.error(
    "replicas-place",
    'A placed program is mirrored to every member, so `replicas` can only be `"all"`.',
    *lines("replicas = 2", "", PLACED),
)
COLOCATE_CONFLICT = BOOK.error(
    "colocate-conflict",
    "A program with `colocate_with` runs wherever the other program does, so no other key may "
    "choose its members.",
    *lines("replicas = 2", "", 'colocate_with = "sink"\n'),
)
NEEDS_LOCKSTEP = BOOK.error(
    "needs-lockstep",
    'The `group` keys describe a lockstep group, so mesh refuses them without `peer = "lockstep"`.',
    *lines("group_size = 2", LOCKSTEP + "group_size = 2"),
)
