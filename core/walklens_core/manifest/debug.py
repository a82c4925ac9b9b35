"""An accepted manifest on one line, byte for byte as mesh prints it."""

from unicodedata import category

from walklens_core.manifest.model.derived import WASM_MEM_MB, is_native, node_count
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.lists import COUNTER_SLOTS, Term
from walklens_core.manifest.model.values.regions import FIELD_SIZES

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\r": "\\r"}
_UNPRINTABLE = frozenset(("Cc", "Cf", "Co", "Cn", "Zl", "Zp", "Mn", "Me", "Zs"))


class _Verbatim(str):
    """Text that is already rendered."""


def debug(manifest: Manifest) -> str:
    values, native = manifest.values, is_native(manifest)

    def plain(*keys: str) -> dict[str, object]:
        return {key: values[key] for key in keys}

    def number_of(key: str) -> int:
        return KEYS[key].shape.choices.index(values[key])

    mem_mb = values["mem_mb"] or (0 if native else WASM_MEM_MB)
    request, inbox, has_arg = values["request"], values["inbox"], values["arg"] != "index"
    window = ("req_off", "req_max", "resp_off", "resp_max")
    return _struct(
        "Manifest",
        **plain("name", "abi", "view_bytes", "view_abi", "snap_bytes"),
        nodes=node_count(manifest),
        nodes_fit=values["nodes"] == "fit",
        **plain("warps", "shared_bytes", "scratch_bytes", "sms"),
        policy=number_of("policy"),
        **plain("hz", "fanout"),
        batch=values["in_flight"] == "batch",
        arg_mode=int(has_arg),
        arg_off=values["arg"] if has_arg else 0,
        reads=list(values["reads"]),
        input_off=values["input"][0] or 0,
        input_len=values["input"][1],
        request=_option(request and _struct("Window", **dict(zip(window, request, strict=True)))),
        peer=number_of("peer"),
        counters=[*values["counters"], *[""] * COUNTER_SLOTS][:COUNTER_SLOTS],
        fields=[
            _struct("Field", name=name, ty=list(FIELD_SIZES).index(kind), off=region.start)
            for name, kind, region in values["fields"]
        ],
        autostart=values["autostart"],
        place=_option(_place(manifest, number_of("place"))),
        backends=list(values["backends"]),
        param=values["param"],
        ftz=values["float"] != "ieee",
        mem_mb=mem_mb,
        task_ms=values["task_ms"],
        cpu_pct=values["cpu"] if native else 0,
        mem=mem_mb << 20 if native else 0,
        **plain("nice", "background"),
        device_gpu=values["device"] == "gpu",
        inbox=_option(
            inbox
            and _struct("Inbox", off=inbox[0], cap=inbox[1], rec=inbox[2], ty=values["inbox_type"])
        ),
        feeds=list(values["feeds"]),
        needs=_needs(manifest, mem_mb),
        **{key: _option(values[key]) for key in ("job_base", "job_out", "job_payload")},
    )


def _place(manifest: Manifest, capability: int) -> str | None:
    values = manifest.values
    if not capability:
        return None
    return _struct(
        "Place",
        cap=capability,
        state=list(values["place_state"]),
        frame=values["place_frame"],
        out=list(values["place_out"]),
        show=values["place_show"],
        fanout=values["fanout"],
    )


def _needs(manifest: Manifest, mem_mb: int) -> str:
    values = manifest.values
    holders = node_count(manifest) if "wasm" in values["backends"] else int(is_native(manifest))
    return _struct(
        "Needs",
        backends=list(values["backends"]),
        arch=_option(values["arch"]),
        min_mem_mb=values["min_mem_mb"],
        prefer=list(map(_term, values["prefer"])),
        avoid=list(map(_term, values["avoid"])),
        replicas=_Verbatim("All" if values["replicas"] == "all" else f"N({values['replicas']})"),
        pack=values["spread"] == "pack",
        colocate_with=_option(values["colocate_with"]),
        feeds=[feed.consumer for feed in values["feeds"]],
        group=_option(values["group"]),
        group_size=values["group_size"],
        group_members=list(map(_term, values["group_members"])),
        priority=values["priority"],
        cpu=values["cpu"] / 100,
        mem_mb=mem_mb * (holders or 0),
        migrate=_Verbatim(values["migrate"].title()),
        lockstep=values["peer"] == "lockstep",
        view_bytes=values["view_bytes"],
        warps=values["warps"],
        shared=values["shared_bytes"],
    )


def _term(term: Term) -> str:
    value = term.value if term.kind == "system" else _shown(term.value)
    return _Verbatim(f"{term.kind.title()}({value})")


def _struct(title: str, /, **members: object) -> str:
    body = ", ".join(f"{name}: {_shown(value)}" for name, value in members.items())
    return _Verbatim(f"{title} {{ {body} }}")


def _option(value: object) -> str:
    return _Verbatim("None" if value is None else f"Some({_shown(value)})")


def _shown(value: object) -> str:
    if isinstance(value, _Verbatim):
        return value
    if isinstance(value, str):
        return f'"{"".join(map(_escaped, value))}"'
    if isinstance(value, list | tuple):
        body = ", ".join(map(_shown, value))
        return f"[{body}]" if isinstance(value, list) else f"({body})"
    return str(value).lower()


def _escaped(char: str) -> str:
    if char in _ESCAPES or char == " ":
        return _ESCAPES.get(char, char)
    return f"\\u{{{ord(char):x}}}" if category(char) in _UNPRINTABLE else char
