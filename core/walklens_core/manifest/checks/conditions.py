"""Keys that apply only when another key has a certain value."""

from collections.abc import Callable
from typing import Any, NamedTuple

from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.rules import pairing_rules as rules
from walklens_core.text.findings import Rule
from walklens_core.text.wording import listed

PLACE_KEYS = ("place_state", "place_frame", "place_out", "place_show")


class Condition(NamedTuple):
    """When some `keys` apply, which is when `holds` is true of the value of `cause`.

    `remedy` is such a value, given where it may satisfy later conditions too.
    """

    rule: Rule
    keys: tuple[str, ...]
    cause: str
    holds: Callable[[Any], bool]
    wording: str
    remedy: object = None

    def fails(self, manifest: Manifest) -> bool:
        return self.cause not in manifest.unknown and not self.holds(manifest.value(self.cause))


def _has_cpu_backend(backends: tuple[str, ...]) -> bool:
    return "wasm" in backends or "native" in backends


# In mesh's order, where they share a cause.
# fmt: off
CONDITIONS = (
    Condition(rules.HZ_NEEDS_PERIODIC, ("hz",), "policy",
              lambda policy: policy == "periodic", '`policy = "periodic"`'),
    Condition(rules.NEEDS_PLACE, PLACE_KEYS, "place",
              lambda place: place != "none", '`place = "pin"` or `"split"`'),
    Condition(rules.NEEDS_NATIVE, ("nice", "background", "device"), "backends",
              lambda backends: "native" in backends, '`backends = ["native"]`', ("native",)),
    Condition(rules.FLOAT_NATIVE, ("float",), "backends",
              lambda backends: "native" not in backends, "backends other than `native`",
              ("wasm",)),
    Condition(rules.TASK_MS_NEEDS_WASM, ("task_ms",), "backends",
              lambda backends: "wasm" in backends, "`wasm` among the backends", ("wasm",)),
    Condition(rules.MEM_MB_NEEDS_CPU_BACKEND, ("mem_mb",), "backends",
              _has_cpu_backend, "`wasm` or `native` among the backends", ("wasm",)),
    Condition(rules.CPU_NEEDS_CPU_BACKEND, ("cpu",), "backends",
              _has_cpu_backend, "`wasm` or `native` among the backends"),
    Condition(rules.INBOX_TYPE_NEEDS_INBOX, ("inbox_type",), "inbox",
              lambda inbox: inbox is not None, "an `inbox`"),
    Condition(rules.NEEDS_JOB_POLICY, ("job_base", "job_out", "job_payload"), "policy",
              lambda policy: policy == "job", '`policy = "job"`'),
    Condition(rules.REPLICAS_LOCKSTEP, ("replicas",), "peer",
              lambda peer: peer != "lockstep", '`peer = "none"` (a group has a `group_size`)'),
    Condition(rules.NEEDS_LOCKSTEP, ("group", "group_size", "group_members"), "peer",
              lambda peer: peer == "lockstep", '`peer = "lockstep"`'),
)
# fmt: on
CONDITION_OF = {key: condition for condition in CONDITIONS for key in condition.keys}

# mesh judges the values of these before it asks whether they apply.
_VALUE_FIRST = ("hz", "replicas", "group")


def check_conditions(checker: Checker) -> None:
    manifest = checker.manifest
    stray = {
        key
        for key in checker.key_lines
        if key in CONDITION_OF
        and CONDITION_OF[key].fails(manifest)
        and not (key in _VALUE_FIRST and key in manifest.unknown)
    }
    if not stray:
        return
    for condition in CONDITIONS:
        left = [key for key in CONDITION_OF if key in stray and key not in checker.excused]
        if keys := [key for key in left if key in condition.keys]:
            _dismiss(checker, condition, keys, [key for key in left if key not in keys])
    if "hz" in stray and manifest.values["policy"] == "on_demand":
        manifest.forget("policy")  # Most likely its line is missing, which is one slip.


def _dismiss(checker: Checker, condition: Condition, keys: list[str], others: list[str]) -> None:
    """Other stray keys join the finding if the same change would mend them."""
    verb, them = ("apply", "them") if len(keys) > 1 else ("applies", "it")
    message = f"{_named(keys)} {verb} only with {condition.wording}"
    also = [
        key
        for key in (others if condition.remedy else ())
        if CONDITION_OF[key].cause == condition.cause and CONDITION_OF[key].holds(condition.remedy)
    ]
    if also:
        message, them = f"{message}, and these backends rule out {_named(also)} too", "them"
    message += f"; change that, or remove {them}"
    checker.dismiss(condition.rule, message, keys + also, condition.cause)


def _named(keys: list[str]) -> str:
    return listed([f"`{key}`" for key in keys])
