"""Values that are required, or ruled out, by other values."""

from walklens_core.manifest.checks.checker import Checker
from walklens_core.manifest.model.keys import KEYS, REQUIRED
from walklens_core.manifest.model.values.plain import ABI, KIND_NAMES, described
from walklens_core.manifest.rules import pairing_rules as rules
from walklens_core.manifest.rules import value_rules
from walklens_core.text.source import Source

_HTTP = "http"


def check_required(checker: Checker, source: Source) -> None:
    manifest = checker.manifest
    for key in REQUIRED:
        if manifest.lacks(key):
            example = f"abi = {ABI}" if key == "abi" else 'name = "my-program"'
            message = f"`{key}` is required; add a line such as `{example}`"
            checker.report(value_rules.MISSING_KEY, source.line_span(0), message)
    if "inbox" in checker.key_lines and manifest.lacks("inbox_type"):
        message = "an inbox needs an `inbox_type` that names its records"
        checker.report(value_rules.INBOX_TYPE_FORMAT, checker.key_lines["inbox"].key_span, message)


def check_pairings(checker: Checker) -> None:
    key_lines, values = checker.key_lines, checker.values
    if values["policy"] == "periodic" or values["hz"]:
        _rate(checker)
    if values["policy"] == "job":
        _job(checker)
    if values["peer"] == "lockstep":
        _lockstep(checker)
    elif values["float"] == "ieee" and values["backends"] not in (None, ("wasm",)):
        message = 'IEEE floats need `backends = ["wasm"]`, since GPUs flush denormals'
        checker.refuse(rules.IEEE_NEEDS_WASM_ONLY, message, "float", "backends")
    if values["mem_mb"] is not None:
        _memory(checker)
    if "reads" in key_lines or "feeds" in key_lines or "colocate_with" in key_lines:
        _own_name(checker)
    if values["colocate_with"]:
        _colocation(checker)


def check_loadable(checker: Checker) -> None:
    """Values that the parser accepts and meshd does not."""
    abi, sms = checker.values["abi"], checker.values["sms"]
    if abi not in (None, ABI):
        message = f"meshd loads only ABI {ABI}, not {abi}"
        checker.refuse(value_rules.ABI_UNSUPPORTED, message, "abi")
    if sms:
        message = f"meshd cannot set {sms} multiprocessors aside; only `sms = 0` loads"
        checker.refuse(value_rules.SMS_UNSUPPORTED, message, "sms")


def _rate(checker: Checker) -> None:
    hz, accepts = checker.values["hz"], KEYS["hz"].shape.accepts
    if checker.manifest.lacks("hz"):
        message = f"the periodic policy needs `hz`, {accepts}"
        checker.refuse(value_rules.HZ_RANGE, message, "policy")
    elif hz is not None and not 1 <= hz <= 1000:
        checker.refuse(value_rules.HZ_RANGE, f"`hz` must be {accepts}, not {hz}", "hz")
        checker.manifest.forget("hz")


def _job(checker: Checker) -> None:
    values = checker.values
    if values["peer"] == "lockstep":
        message = "a job's members work at their own pace, so it cannot be in lockstep"
        checker.refuse(rules.JOB_LOCKSTEP, message, "policy", "peer")
    if values["place"] in ("pin", "split"):
        message = "a job has no frames to place; a placed program is continuous or periodic"
        checker.refuse(rules.JOB_PLACE, message, "policy", "place")
    if isinstance(values["arg"], int):
        message = "a job's task gets its item as its argument; use `job_base` for an offset"
        checker.refuse(rules.JOB_ARG, message, "arg", "policy")


def _lockstep(checker: Checker) -> None:
    values = checker.values
    if wide := [key for key in ("nodes", "fanout") if checker.manifest.value(key) not in (None, 1)]:
        actual = " and ".join(
            f"`{key}` is {described(checker.manifest.value(key))}" for key in wide
        )
        message = f"lockstep needs one node and a fanout of 1, but {actual}"
        checker.refuse(rules.LOCKSTEP_SHAPE, message, "peer", *wide)
    if values["backends"] == ("native",):
        message = "a native program cannot run in lockstep"
        checker.refuse(rules.NATIVE_LOCKSTEP, message, "peer", "backends")
    if values["float"] == "ieee":
        message = 'members in lockstep must agree bit for bit, which needs `"ftz"`'
        checker.refuse(rules.IEEE_LOCKSTEP, message, "float", "peer")
    if pipes := [key for key in ("inbox", "feeds") if checker.manifest.value(key)]:
        message = "a lockstep program can have no inbox and no feeds, as pipes stay on one machine"
        checker.refuse(rules.PIPES_LOCKSTEP, message, *pipes, "peer")


def _memory(checker: Checker) -> None:
    size, backends = checker.values["mem_mb"], checker.values["backends"]
    if backends == ("native",):
        if type(size) is int and size >= 1:
            return
        rule = value_rules.MEM_MB_VALUE
        message = f"`mem_mb` must be an integer of at least 1, not {described(size)}"
    elif type(size) is not int:
        rule = value_rules.WRONG_TYPE
        message = f"`mem_mb` takes an integer, but this is {KIND_NAMES[type(size)]}"
    elif size == 0 or (size > 4096 and backends):
        rule, message = value_rules.MEM_MB_RANGE, f"a wasm node has 1 to 4096 MiB, not {size}"
    else:
        return
    checker.refuse(rule, message, "mem_mb")
    checker.manifest.forget("mem_mb")


def _own_name(checker: Checker) -> None:
    """Goes by the items as written, since a fault in one of them says nothing of the others."""
    manifest, name = checker.manifest, checker.values["name"]
    if name is None:
        return
    if checker.values["reads"] == ("*",) and name != _HTTP:
        message = f"only the program named `{_HTTP}` may read `*`; list the programs by name"
        checker.refuse(value_rules.READS_WILDCARD, message, "reads", "name")
    for key, rule, own, verb in (
        ("reads", value_rules.READS_NAME, name, "list itself in `reads`"),
        ("feeds", value_rules.FEED_CONSUMER, name + ":", "feed itself"),
    ):
        items = checker.key_lines[key].statement.raw if key in checker.key_lines else None
        for index, item in enumerate(items if isinstance(items, tuple) else ()):
            if item == own or (key == "feeds" and item.startswith(own)):
                message = f"`{name}` is this program, which cannot {verb}"
                checker.report(
                    rule, manifest.span(key, index, 0), message, manifest.mentions("name")
                )
                manifest.forget(key)
    if checker.values["colocate_with"] == name:
        message = f"`{name}` is this program; name another one to follow"
        checker.refuse(value_rules.COLOCATE_VALUE, message, "colocate_with", "name")
        manifest.forget("colocate_with")


def _colocation(checker: Checker) -> None:
    if checker.values["peer"] == "lockstep":
        rival, message = "peer", "a lockstep program runs on its group, so it cannot follow another"
    elif "replicas" in checker.key_lines and checker.values["replicas"]:
        rival, message = "replicas", "`colocate_with` and `replicas` both choose members; keep one"
    else:
        return
    checker.refuse(rules.COLOCATE_CONFLICT, message, "colocate_with", rival)
