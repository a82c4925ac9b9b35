"""The one table of keys. Checks, types, hover, completion and the key reference come from it."""

from typing import Annotated, NamedTuple, TypedDict

from walklens_core.manifest.model.values import lists, plain, regions
from walklens_core.manifest.model.values.lists import Feed, Term
from walklens_core.manifest.model.values.plain import BOOLEAN, INTEGER, bounded, choice
from walklens_core.manifest.model.values.reading import ValueShape
from walklens_core.manifest.model.values.regions import Inbox, InputQueue, RequestWindows, ViewField
from walklens_core.manifest.rules import value_rules as rules
from walklens_core.manifest.rules import view_rules
from walklens_core.manifest.syntax.numbers import Stretch


class Key(NamedTuple):
    """What a key accepts and means. `fallback` is its value when absent. All text is Markdown."""

    shape: ValueShape
    fallback: object
    meaning: str
    default_note: str = ""  # For a default that `fallback` does not spell out.
    region: str = ""  # What its bytes of the view are called, if it has any. `{}` counts them.

    @property
    def default(self) -> str:
        if self.default_note or self.fallback is None:
            return self.default_note or "none"
        return f"`{_spelled(self.fallback)}`"


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelled, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


# fmt: off
class Values(TypedDict):
    """Every key, in mesh's order. A value is None if it cannot be told, or has no default."""

    name: Annotated[str | None, Key(plain.name(rules.NAME_FORMAT, "program", (str,)), None,
        "What commands and other manifests call this program. Its images are named after it.",
        "required")]
    abi: Annotated[int | None, Key(ValueShape("an integer, of which only 6 loads", (int,)), None,
        "The version of the runtime that the program was built against.", "required")]
    view_bytes: Annotated[int | None, Key(
        bounded(view_rules.VIEW_BYTES_RANGE, 0, regions.HEAP_BYTES, role="size"), 0,
        "The size of the view, the memory that program and host share. It takes whole 4 KiB pages "
        "of the machine's 7 MiB heap.")]
    view_abi: Annotated[int | None, Key(INTEGER, 1,
        "The version of the view's layout. An upgrade that changes it starts with a zeroed view.")]
    snap_bytes: Annotated[int | None, Key(regions.SNAPSHOT, 0,
        "How much of the start of the view goes into each status snapshot.", region="the snapshot")]
    nodes: Annotated[int | str | None, Key(plain.NODES, 1,
        "How many workers run: GPU blocks or CPU lanes. With `fit`, each GPU takes as many as it "
        "can hold, up to 32.")]
    warps: Annotated[int | None, Key(bounded(rules.WARPS_RANGE, 1, 32), 1,
        "How wide a GPU node is, at 32 threads a warp.")]
    shared_bytes: Annotated[int | None, Key(
        bounded(rules.SHARED_BYTES_RANGE, 0, 0x37E00, 16, "size"), 0,
        "Each node's GPU shared memory. The runtime adds 512 bytes for itself.")]
    scratch_bytes: Annotated[int | None, Key(
        bounded(rules.SCRATCH_BYTES_RANGE, 0, 0x40000000, role="size"), 0,
        "GPU memory that only the program sees, zeroed when it loads.")]
    sms: Annotated[int | None, Key(plain.SMS, 0,
        "Streaming multiprocessors to keep for this program, which meshd cannot do yet.")]
    policy: Annotated[str | None, Key(
        choice(continuous="a new batch starts as soon as the last is done",
               periodic="a batch starts `hz` times a second",
               on_demand="a task runs only when somebody asks for one",
               job="tasks are the items of jobs that the fleet shares out"),
        "on_demand", "What makes meshd issue tasks.")]
    hz: Annotated[int | None, Key(ValueShape("an integer from 1 to 1000", (int,)), 0,
        "How many batches a periodic program gets each second.",
        "required with the periodic policy")]
    fanout: Annotated[int | None, Key(bounded(rules.FANOUT_RANGE, 1, 32), 1,
        "How many tasks make a batch, and how many parts make a placed frame.")]
    in_flight: Annotated[str | None, Key(
        choice(batch="the next tasks wait for the whole batch",
               free="a new task starts whenever a node is free"),
        "batch", "Whether a batch must finish before the next tasks start.")]
    arg: Annotated[int | str | None, Key(regions.ARG, "index",
        "Each task's argument: its index in the batch, alone or added to a u32 in the view.",
        region="the argument word")]
    reads: Annotated[tuple[str, ...] | None, Key(lists.READS, (),
        "The programs whose views this one may read. Only `http` may ask for all, with `*`.")]
    input: Annotated[InputQueue | None, Key(regions.INPUT, InputQueue(0, 0),
        "A queue of bytes from the host, after a header of 16 bytes. With no offset it goes at the "
        "end of the view.", "`0`, no queue", "the input queue")]
    request: Annotated[RequestWindows | None, Key(regions.REQUEST, None,
        "Two windows: the host puts a request in the first, and the program answers in the other.",
        region="the request window")]
    peer: Annotated[str | None, Key(
        choice(none="each member runs the program by itself",
               lockstep="a group of members runs it in step, trading data every round"),
        "none", "Whether a group of members runs the program in step, trading data every round.")]
    counters: Annotated[tuple[str, ...] | None, Key(lists.COUNTERS, (),
        "What the four counters are called, in order. An empty label skips one.")]
    fields: Annotated[tuple[ViewField, ...] | None, Key(regions.FIELDS, (),
        "The values in the view that monitors show.", region="field {}")]
    autostart: Annotated[bool | None, Key(BOOLEAN, False,
        "Whether the program runs once loaded. `meshd --autoload` loads all that do.")]
    place: Annotated[str | None, Key(
        choice(none="frames are not placed",
               pin="one member can draw the frames, and the others mirror them",
               split="it can be pinned, or each frame can be divided among members"),
        "none", "How an operator may lay the program's frames out over the fleet.")]
    place_state: Annotated[tuple[Stretch, ...] | None, Key(regions.PLACE_REGIONS, None,
        "The regions that move with a placed program from member to member.",
        "required when placed", "state region {}")]
    place_frame: Annotated[int | None, Key(regions.FRAME, None,
        "The offset of the u32 that counts a placed program's frames.", "required when placed")]
    place_out: Annotated[tuple[Stretch, ...] | None, Key(regions.PLACE_REGIONS, None,
        "The regions that a frame is written to. Each task owns an equal slice of every one.",
        "required when placed", "output region {}")]
    place_show: Annotated[int | None, Key(regions.SHOW, None,
        "Where meshd puts finished frames together: 256 bytes of header, then the output twice.",
        "required when placed", "the show area")]
    backends: Annotated[tuple[str, ...] | None, Key(lists.BACKENDS, ("cuda",),
        "What the program can run on, best first. Every machine has wasm and native.")]
    param: Annotated[int | None, Key(INTEGER, 0,
        "A constant for the program to read. It counts towards the identity of the image.")]
    float: Annotated[str | None, Key(
        choice(ftz="denormals become zero, as on the GPUs",
               ieee="denormals are kept; only for programs that run on wasm alone"),
        "ftz", "How denormal floats are treated.")]
    mem_mb: Annotated[int | None, Key(
        ValueShape("an integer: 1 to 4096 for wasm, at least 1 for native", ()), None,
        "The MiB that each wasm node, or the native process, may use and has reserved.",
        "`64` for wasm, no cap for native")]
    task_ms: Annotated[int | None, Key(bounded(rules.TASK_MS_RANGE, 1, 60000), 50,
        "The milliseconds after which a wasm task faults.")]
    cpu: Annotated[int | None, Key(plain.CPU, 0,
        "The cores reserved for a wasm or native program. A native one cannot use more.", "none")]
    nice: Annotated[int | None, Key(bounded(rules.NICE_RANGE, 0, 19), 0,
        "The niceness that the native process runs at.")]
    background: Annotated[bool | None, Key(BOOLEAN, False,
        "Whether the native process runs only when the machine is otherwise idle.")]
    device: Annotated[str | None, Key(
        choice(cpu="the process leaves the GPU alone", gpu="the process drives the GPU itself"),
        "cpu", "Whether the native process drives the GPU on its own.")]
    inbox: Annotated[Inbox | None, Key(regions.INBOX, None,
        "Where a pipe's records arrive. CPU and GPU producers get half of the capacity each.",
        region="the inbox")]
    inbox_type: Annotated[str | None, Key(plain.name(rules.INBOX_TYPE_FORMAT, "pipe", (str,)), None,
        "What the inbox's records are called. Every producer must use the same word.",
        "required with an inbox")]
    feeds: Annotated[tuple[Feed, ...] | None, Key(lists.FEEDS, (),
        "The inboxes on the same machine that this program writes to, and what it sends them.")]
    replicas: Annotated[int | str | None, Key(plain.REPLICAS, "all",
        "How many members of the fleet run the program.")]
    spread: Annotated[str | None, Key(
        choice(spread="members with few programs come first",
               pack="members with many programs come first"),
        "spread", "Whether the scheduler leans towards empty members or busy ones.")]
    prefer: Annotated[tuple[Term, ...] | None, Key(lists.TERMS, (),
        "Members to favour. Each term that one matches raises its score.")]
    avoid: Annotated[tuple[Term, ...] | None, Key(lists.TERMS, (),
        "Members never to use. One matching term is enough.")]
    arch: Annotated[str | None, Key(plain.ARCH, None,
        "The CPU architecture that a member must have.")]
    min_mem_mb: Annotated[int | None, Key(INTEGER, 0, "The MiB of RAM that a member must have.")]
    colocate_with: Annotated[str | None, Key(plain.name(rules.COLOCATE_VALUE, "program"), None,
        "Another program to follow: this one runs on the same members.")]
    group: Annotated[str | None, Key(plain.name(rules.GROUP_VALUE, "text"), None,
        "What the lockstep group is called.", "the program's name")]
    group_size: Annotated[int | None, Key(bounded(rules.GROUP_SIZE_RANGE, 0, 8), 0,
        "The most members in the lockstep group, or 0 for all that qualify.")]
    group_members: Annotated[tuple[Term, ...] | None, Key(lists.MEMBERS, (),
        "Who may join the lockstep group: members that match any term, or anyone if it is empty.")]
    priority: Annotated[int | None, Key(plain.PRIORITY, 0,
        "The scheduler serves higher priorities first.")]
    migrate: Annotated[str | None, Key(
        choice(state="it may move, and its view goes with it",
               restart="it may move, and starts afresh when it does",
               never="it stays where it was first put"),
        "state", "Whether and how the scheduler may move the program to another member.")]
    job_base: Annotated[int | None, Key(regions.JOB_BASE, None,
        "The offset of a u64 that meshd fills in. A task adds its argument to get its item.",
        region="the job base")]
    job_out: Annotated[Stretch | None, Key(regions.JOB_OUT, None,
        "64 slots for the result records of job items.", region="the job result area")]
    job_payload: Annotated[Stretch | None, Key(regions.JOB_PAYLOAD, None,
        "64 slots for the bulk output of job items.", region="the job payload area")]
# fmt: on


KEYS: dict[str, Key] = {name: hint.__metadata__[0] for name, hint in Values.__annotations__.items()}
REQUIRED = tuple(name for name, key in KEYS.items() if key.default_note == "required")
REGION_KEYS = tuple(name for name, key in KEYS.items() if key.region)
