"""An accepted manifest on one line, byte for byte as mesh prints it."""

from unicodedata import category

from walklens_core.manifest.model.derived import WASM_MEM_MB, is_native, node_count, placement
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.model.values.lists import COUNTER_SLOTS, Feed, Term
from walklens_core.manifest.model.values.regions import FIELD_SIZES, InputQueue
from walklens_core.manifest.syntax.numbers import Stretch

_INSIDE_OTHERS = (
    "place_state", "place_frame", "place_out", "place_show", "inbox_type", "spread", "prefer",
    "avoid", "arch", "min_mem_mb", "colocate_with", "group", "group_size", "group_members",
    "priority", "migrate",
)  # fmt: skip
_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\r": "\\r"}
_UNPRINTABLE = frozenset(("Cc", "Cf", "Co", "Cn", "Zl", "Zp", "Mn", "Me", "Zs"))


class _Verbatim(str):
    """Text that is already rendered."""


def debug(manifest: Manifest) -> str:
    """Each key is printed under its own name, unless mesh keeps it in another form."""
    other_forms = _other_forms(manifest)
    members: dict[str, object] = {}
    for key in KEYS:
        members |= other_forms.get(key, {key: manifest.value(key)})
    return _struct("Manifest", **members)


def _other_forms(manifest: Manifest) -> dict[str, dict[str, object]]:
    """The members that stand for each key. Those that are printed inside another have none."""
    values, native = manifest.values, is_native(manifest)
    mem_mb = values["mem_mb"] or (0 if native else WASM_MEM_MB)
    has_arg, queue = values["arg"] != "index", values["input"] or InputQueue(0, 0)
    fields = [
        _struct("Field", name=name, ty=list(FIELD_SIZES).index(kind), off=region.start)
        for name, kind, region in values["fields"] or ()
    ]
    window = inbox = place = None
    if values["request"]:
        req_off, req_max, resp_off, resp_max = values["request"]
        window = _struct(
            "Window", req_off=req_off, req_max=req_max, resp_off=resp_off, resp_max=resp_max
        )
    if values["inbox"]:
        offset, capacity, record = values["inbox"]
        inbox = _struct("Inbox", off=offset, cap=capacity, rec=record, ty=values["inbox_type"])
    if frame := placement(manifest):
        place = _struct(
            "Place", cap=_choice_number(manifest, "place"), state=frame.state,
            frame=values["place_frame"], out=frame.out, show=values["place_show"],
            fanout=frame.fanout,
        )  # fmt: skip
    return {
        **{key: {} for key in _INSIDE_OTHERS},
        **{key: {key: _choice_number(manifest, key)} for key in ("policy", "peer")},
        **{
            key: {key: _option(manifest.value(key))}
            for key in ("job_base", "job_out", "job_payload")
        },
        "nodes": {"nodes": node_count(manifest), "nodes_fit": values["nodes"] == "fit"},
        "in_flight": {"batch": values["in_flight"] == "batch"},
        "arg": {"arg_mode": int(has_arg), "arg_off": values["arg"] if has_arg else 0},
        "input": {"input_off": queue.offset or 0, "input_len": queue.length},
        "request": {"request": _option(window)},
        "counters": {"counters": [*(values["counters"] or ()), "", "", "", ""][:COUNTER_SLOTS]},
        "fields": {"fields": fields},
        "place": {"place": _option(place)},
        "float": {"ftz": values["float"] != "ieee"},
        "mem_mb": {"mem_mb": mem_mb},
        "cpu": {"cpu_pct": values["cpu"] if native else 0, "mem": mem_mb << 20 if native else 0},
        "device": {"device_gpu": values["device"] == "gpu"},
        "inbox": {"inbox": _option(inbox)},
        "replicas": {"needs": _needs(manifest, mem_mb)},
    }


def _choice_number(manifest: Manifest, key: str) -> int:
    return list(KEYS[key].shape.choices).index(str(manifest.value(key)))


def _needs(manifest: Manifest, mem_mb: int) -> str:
    values = manifest.values
    has_wasm = "wasm" in (values["backends"] or ())
    holders = node_count(manifest) if has_wasm else int(is_native(manifest))
    return _struct(
        "Needs",
        backends=values["backends"],
        arch=_option(values["arch"]),
        min_mem_mb=values["min_mem_mb"],
        prefer=values["prefer"],
        avoid=values["avoid"],
        replicas=_Verbatim("All" if values["replicas"] == "all" else f"N({values['replicas']})"),
        pack=values["spread"] == "pack",
        colocate_with=_option(values["colocate_with"]),
        feeds=[feed.consumer for feed in values["feeds"] or ()],
        group=_option(values["group"]),
        group_size=values["group_size"],
        group_members=values["group_members"],
        priority=values["priority"],
        cpu=(values["cpu"] or 0) / 100,
        mem_mb=mem_mb * (holders or 0),
        migrate=_Verbatim(str(values["migrate"]).title()),
        lockstep=values["peer"] == "lockstep",
        view_bytes=values["view_bytes"],
        warps=values["warps"],
        shared=values["shared_bytes"],
    )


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
    if isinstance(value, Term):
        inner = value.value if value.kind == "system" else _shown(value.value)
        return f"{value.kind.title()}({inner})"
    if isinstance(value, list | tuple):
        body = ", ".join(map(_shown, value))
        return f"({body})" if isinstance(value, Feed | Stretch) else f"[{body}]"
    return str(value).lower()


def _escaped(char: str) -> str:
    if char in _ESCAPES or char == " ":
        return _ESCAPES.get(char, char)
    return f"\\u{{{ord(char):x}}}" if category(char) in _UNPRINTABLE else char
