"""What keys and choices mean, in Markdown."""

from functools import cache

from walklens_core.manifest.checks.conditions import CONDITION_OF
from walklens_core.manifest.model.keys import KEYS

CHOICES = {
    "policy": {
        "continuous": "a new batch starts as soon as the last is done",
        "periodic": "a batch starts `hz` times a second",
        "on_demand": "a task runs only when somebody asks for one",
        "job": "tasks are the items of jobs that the fleet shares out",
    },
    "in_flight": {
        "batch": "the next tasks wait for the whole batch",
        "free": "a new task starts whenever a node is free",
    },
    "arg": {
        "index": "task *i* of a batch gets *i*",
        "view_u32": "task *i* gets *i* plus the u32 at this offset of the view",
    },
    "peer": {
        "none": "each member runs the program by itself",
        "lockstep": "a group of members runs it in step, trading data every round",
    },
    "place": {
        "none": "frames are not placed",
        "pin": "one member can draw the frames, and the others mirror them",
        "split": "it can be pinned, or each frame can be divided among members",
    },
    "backends": {
        "cuda": "an NVIDIA GPU, from `NAME.ptx`",
        "metal": "an Apple GPU, from `program.metal`",
        "wasm": "CPU lanes on any machine, from `NAME.wasm`",
        "native": "a process of its own on any machine; it must be the only backend",
    },
    "float": {
        "ftz": "denormals become zero, as on the GPUs",
        "ieee": "denormals are kept; only for programs that run on wasm alone",
    },
    "device": {
        "cpu": "the process leaves the GPU alone",
        "gpu": "the process drives the GPU itself",
    },
    "spread": {
        "spread": "members with few programs come first",
        "pack": "members with many programs come first",
    },
    "migrate": {
        "state": "it may move, and its view goes with it",
        "restart": "it may move, and starts afresh when it does",
        "never": "it stays where it was first put",
    },
    "nodes": {"fit": "as many nodes as each GPU has room for; counted as 32"},
    "replicas": {"all": "every member that qualifies"},
}
TERMS = {
    "cuda": "members whose main backend is CUDA",
    "metal": "members whose main backend is Metal",
    "wasm": "members with no GPU",
    "host": "the member with this host name, whole or up to its first dot",
    "system": "the member with this id, from 0 to 7",
    "arch": "members with this CPU architecture",
}
FIELD_TYPES = {
    "u32": "unsigned integer, 4 bytes",
    "i32": "signed integer, 4 bytes",
    "f32": "float, 4 bytes",
    "u64": "unsigned integer, 8 bytes",
    "u8": "unsigned integer, 1 byte",
}


@cache
def key_documentation(name: str) -> str:
    key = KEYS[name]
    default = "Required." if key.default == "required" else f"Default: {key.default}."
    if key.default.startswith("required "):
        default = f"{key.default.capitalize()}."
    parts = [f"`{name}`: {key.meaning}", f"Takes {key.accepts}. {default}"]
    if name in CONDITION_OF:
        parts[-1] += f" Applies only with {CONDITION_OF[name].wording}."
    if name in CHOICES:
        parts.append("\n".join(f"- `{word}`: {text}" for word, text in CHOICES[name].items()))
    return "\n\n".join(parts)
