"""The one table of keys. Checks, hover, completion and the key reference all come from it."""

from typing import NamedTuple

from walklens_core.manifest.model.values import lists, plain, regions
from walklens_core.manifest.model.values.plain import BOOLEAN, INTEGER, bounded, choice
from walklens_core.manifest.model.values.reading import ValueShape
from walklens_core.manifest.rules import value_rules as rules
from walklens_core.manifest.rules import view_rules

REQUIRED = ("name", "abi")


class Key(NamedTuple):
    """`fallback` is what an absent key comes to. All text is Markdown."""

    name: str
    shape: ValueShape
    fallback: object
    meaning: str
    default_note: str = ""  # For a default that `fallback` does not spell out.

    @property
    def accepts(self) -> str:
        return self.shape.accepts

    @property
    def default(self) -> str:
        if self.default_note or self.fallback is None:
            return self.default_note or ("required" if self.name in REQUIRED else "none")
        return f"`{_spelled(self.fallback)}`"


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelled, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


# fmt: off
_TABLE = (
    Key("name", plain.name(rules.NAME_FORMAT, "program", (str,)), None,
        "What commands and other manifests call this program. Its images are named after it."),
    Key("abi", ValueShape("an integer, of which only 6 loads", (int,)), None,
        "The version of the runtime that the program was built against."),
    Key("view_bytes", bounded(view_rules.VIEW_BYTES_RANGE, 0, regions.HEAP_BYTES, role="size"), 0,
        "The size of the view, the memory that program and host share. It takes whole 4 KiB pages "
        "of the machine's 7 MiB heap."),
    Key("view_abi", INTEGER, 1,
        "The version of the view's layout. An upgrade that changes it starts with a zeroed view."),
    Key("snap_bytes", regions.SNAPSHOT, 0,
        "How much of the start of the view goes into each status snapshot."),
    Key("nodes", plain.NODES, 1,
        "How many workers run: GPU blocks or CPU lanes. With `fit`, each GPU takes as many as it "
        "can hold, up to 32."),
    Key("warps", bounded(rules.WARPS_RANGE, 1, 32), 1,
        "How wide a GPU node is, at 32 threads a warp."),
    Key("shared_bytes", bounded(rules.SHARED_BYTES_RANGE, 0, 0x37E00, 16, "size"), 0,
        "Each node's GPU shared memory. The runtime adds 512 bytes for itself."),
    Key("scratch_bytes", bounded(rules.SCRATCH_BYTES_RANGE, 0, 0x40000000, role="size"), 0,
        "GPU memory that only the program sees, zeroed when it loads."),
    Key("sms", plain.SMS, 0,
        "Streaming multiprocessors to keep for this program, which meshd cannot do yet."),
    Key("policy", choice("continuous", "periodic", "on_demand", "job"), "on_demand",
        "What makes meshd issue tasks."),
    Key("hz", ValueShape("an integer from 1 to 1000", (int,)), 0,
        "How many batches a periodic program gets each second.",
        "required with the periodic policy"),
    Key("fanout", bounded(rules.FANOUT_RANGE, 1, 32), 1,
        "How many tasks make a batch, and how many parts make a placed frame."),
    Key("in_flight", choice("batch", "free"), "batch",
        "Whether a batch must finish before the next tasks start."),
    Key("arg", regions.ARG, "index",
        "Each task's argument: its index in the batch, alone or added to a u32 in the view."),
    Key("reads", lists.READS, (),
        "The programs whose views this one may read. Only `http` may ask for all, with `*`."),
    Key("input", regions.INPUT, (0, 0),
        "A queue of bytes from the host, after a header of 16 bytes. With no offset it goes at the "
        "end of the view.", "`0`, no queue"),
    Key("request", regions.REQUEST, None,
        "Two windows: the host puts a request in the first, and the program answers in the other."),
    Key("peer", choice("none", "lockstep"), "none",
        "Whether a group of members runs the program in step, trading data every round."),
    Key("counters", lists.COUNTERS, (),
        "What the four counters are called, in order. An empty label skips one."),
    Key("fields", regions.FIELDS, (),
        "The values in the view that monitors show."),
    Key("autostart", BOOLEAN, False,
        "Whether the program runs once loaded. `meshd --autoload` loads all that do."),
    Key("place", choice("none", "pin", "split"), "none",
        "How an operator may lay the program's frames out over the fleet."),
    Key("place_state", regions.PLACE_REGIONS, None,
        "The regions that move with a placed program from member to member.",
        "required when placed"),
    Key("place_frame", regions.FRAME, None,
        "The offset of the u32 that counts a placed program's frames.", "required when placed"),
    Key("place_out", regions.PLACE_REGIONS, None,
        "The regions that a frame is written to. Each task owns an equal slice of every one.",
        "required when placed"),
    Key("place_show", regions.SHOW, None,
        "Where meshd puts finished frames together: 256 bytes of header, then the output twice.",
        "required when placed"),
    Key("backends", lists.BACKENDS, ("cuda",),
        "What the program can run on, best first. Every machine has wasm and native."),
    Key("param", INTEGER, 0,
        "A constant for the program to read. It counts towards the identity of the image."),
    Key("float", choice("ftz", "ieee"), "ftz",
        "How denormal floats are treated."),
    Key("mem_mb", ValueShape("an integer: 1 to 4096 for wasm, at least 1 for native", ()), None,
        "The MiB that each wasm node, or the native process, may use and has reserved.",
        "`64` for wasm, no cap for native"),
    Key("task_ms", bounded(rules.TASK_MS_RANGE, 1, 60000), 50,
        "The milliseconds after which a wasm task faults."),
    Key("cpu", plain.CPU, 0,
        "The cores reserved for a wasm or native program. A native one cannot use more.", "none"),
    Key("nice", bounded(rules.NICE_RANGE, 0, 19), 0,
        "The niceness that the native process runs at."),
    Key("background", BOOLEAN, False,
        "Whether the native process runs only when the machine is otherwise idle."),
    Key("device", choice("cpu", "gpu"), "cpu",
        "Whether the native process drives the GPU on its own."),
    Key("inbox", regions.INBOX, None,
        "Where a pipe's records arrive. CPU and GPU producers get half of the capacity each."),
    Key("inbox_type", plain.name(rules.INBOX_TYPE_FORMAT, "pipe", (str,)), None,
        "What the inbox's records are called. Every producer must use the same word.",
        "required with an inbox"),
    Key("feeds", lists.FEEDS, (),
        "The inboxes on the same machine that this program writes to, and what it sends them."),
    Key("replicas", plain.REPLICAS, "all",
        "How many members of the fleet run the program."),
    Key("spread", choice("spread", "pack"), "spread",
        "Whether the scheduler leans towards empty members or busy ones."),
    Key("prefer", lists.TERMS, (),
        "Members to favour. Each term that one matches raises its score."),
    Key("avoid", lists.TERMS, (),
        "Members never to use. One matching term is enough."),
    Key("arch", plain.ARCH, None,
        "The CPU architecture that a member must have."),
    Key("min_mem_mb", INTEGER, 0,
        "The MiB of RAM that a member must have."),
    Key("colocate_with", plain.name(rules.COLOCATE_VALUE, "program"), None,
        "Another program to follow: this one runs on the same members."),
    Key("group", plain.name(rules.GROUP_VALUE, "text"), None,
        "What the lockstep group is called.", "the program's name"),
    Key("group_size", bounded(rules.GROUP_SIZE_RANGE, 0, 8), 0,
        "The most members in the lockstep group, or 0 for all that qualify."),
    Key("group_members", lists.MEMBERS, (),
        "Who may join the lockstep group: members that match any term, or anyone if it is empty."),
    Key("priority", plain.PRIORITY, 0,
        "The scheduler serves higher priorities first."),
    Key("migrate", choice("state", "restart", "never"), "state",
        "Whether and how the scheduler may move the program to another member."),
    Key("job_base", regions.JOB_BASE, None,
        "The offset of a u64 that meshd fills in. A task adds its argument to get its item."),
    Key("job_out", regions.job_slots(view_rules.JOB_OUT_FORMAT, view_rules.JOB_OUT_RANGE, 256),
        None, "64 slots for the result records of job items."),
    Key("job_payload",
        regions.job_slots(view_rules.JOB_PAYLOAD_FORMAT, view_rules.JOB_PAYLOAD_RANGE, 0x100000),
        None, "64 slots for the bulk output of job items."),
)
# fmt: on

KEYS = {key.name: key for key in _TABLE}
