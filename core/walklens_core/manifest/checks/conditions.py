"""Keys that apply only when another key has a certain value."""

from collections.abc import Callable
from typing import Any, NamedTuple

from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.model import Manifest
from walklens_core.manifest.rules import pairing_rules as rules
from walklens_core.text.findings import Rule
from walklens_core.text.wording import listed

PLACE_KEYS = ("place_state", "place_frame", "place_out", "place_show")


class Condition(NamedTuple):
    """`keys` apply when `holds` is true of the value of `cause`."""

    rule: Rule
    keys: tuple[str, ...]
    cause: str
    holds: Callable[[Any], bool]
    wording: str

    def fails(self, manifest: Manifest) -> bool:
        return self.cause not in manifest.unknown and not self.holds(manifest.values[self.cause])


def _has_cpu_backend(backends: tuple[str, ...]) -> bool:
    return "wasm" in backends or "native" in backends


# fmt: off
CONDITIONS = (
    Condition(rules.HZ_NEEDS_PERIODIC, ("hz",), "policy",
              lambda policy: policy == "periodic", '`policy = "periodic"`'),
    Condition(rules.NEEDS_PLACE, PLACE_KEYS, "place",
              lambda place: place != "none", '`place = "pin"` or `"split"`'),
    Condition(rules.NEEDS_NATIVE, ("nice", "background", "device"), "backends",
              lambda backends: "native" in backends, '`backends = ["native"]`'),
    Condition(rules.FLOAT_NATIVE, ("float",), "backends",
              lambda backends: "native" not in backends, "backends other than `native`"),
    Condition(rules.TASK_MS_NEEDS_WASM, ("task_ms",), "backends",
              lambda backends: "wasm" in backends, "`wasm` among the backends"),
    Condition(rules.MEM_MB_NEEDS_CPU_BACKEND, ("mem_mb",), "backends",
              _has_cpu_backend, "`wasm` or `native` among the backends"),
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
    for key in checker.entries:
        condition = CONDITION_OF.get(key)
        if condition is None or key in checker.excused or not condition.fails(manifest):
            continue
        stray = [
            each
            for each in condition.keys
            if each in checker.entries and not (each in _VALUE_FIRST and each in manifest.unknown)
        ]
        if key in stray:
            subject = listed([f"`{each}`" for each in stray])
            verb, them = ("apply", "them") if len(stray) > 1 else ("applies", "it")
            message = f"{subject} {verb} only with {condition.wording}; otherwise remove {them}"
            checker.dismiss(condition.rule, message, stray, condition.cause)
