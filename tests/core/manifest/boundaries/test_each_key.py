"""What each key accepts, from both sides of every bound."""

from typing import NamedTuple

import pytest

from support.manifests import (
    CONTINUOUS,
    INBOX,
    JOB,
    LARGEST_INTEGER,
    LOCKSTEP,
    NATIVE,
    PERIODIC,
    PLACED,
    VIEW,
    WASM,
    Verbatim,
    is_accepted,
    reported,
)
from walklens_core.manifest.model.keys import KEYS


class Bounds(NamedTuple):
    """`refused` maps each rule to values that break it. `setting` makes the key apply."""

    key: str
    accepted: list
    refused: dict
    setting: dict | None = None
    rule_for_other_kinds: str = "wrong-type"

    def with_value(self, value):
        return (self.setting or {}) | {self.key: value}


def integers(key, lowest, highest, rule, setting=None):
    outside = [highest + 1] if lowest == 0 else [lowest - 1, highest + 1]
    return Bounds(key, [lowest, lowest + 1, highest - 1, highest], {rule: outside}, setting)


def any_integer(key):
    return Bounds(key, [0, 1, LARGEST_INTEGER], {"bad-value": [LARGEST_INTEGER + 1]})


def choices(key, words, setting=None):
    return Bounds(key, words, {"unknown-choice": ["", words[0].upper(), words[0] + " "]}, setting)


def terms(key, accepted=(), refused=(), setting=None):
    good = ["cuda", "metal", "wasm", "host:h", "host:a:b", "arch:x86_64", "system:0", "system:7"]
    good += ["system:+3", "system:+007"]
    bad = ["", "gpu", "cuda:0", "host", "host:", "arch:", "zone:a", " cuda", "system:", "system:8"]
    bad += ["system:10", "system:-1", "system:0x1", "system:1_", "system: 1"]
    return Bounds(
        key,
        [[], *([term] for term in good), *accepted],
        {"term-format": [*([term] for term in bad), *refused]},
        setting,
    )


def fields(count):
    return [f"f{index}:u8:{index}" for index in range(count)]


NAMES = ["a", "0", "-", "a" * 15, "other-9"]
NOT_NAMES = ["", "a" * 16, "a_b", "Other", "é", "a b"]
TYPES = ["a", "0", "_", "a" * 15]
NOT_TYPES = ["", "a" * 16, "a-b", "Note"]

# fmt: off
BOUNDS = [
    Bounds("name", NAMES, {"name-format": NOT_NAMES}),
    Bounds("abi", [6], {"bad-value": [LARGEST_INTEGER + 1]}),
    integers("view_bytes", 0, 0x700000, "view-bytes-range"),
    any_integer("view_abi"),
    integers("snap_bytes", 0, 100, "outside-view", {"view_bytes": 100}),
    Bounds("nodes", [1, 2, 31, 32, "fit"], {"nodes-range": [0, 33], "wrong-type": ["all", "max"]}),
    integers("warps", 1, 32, "warps-range"),
    Bounds("shared_bytes", [0, 16, 0x37E00], {"shared-bytes-range": [1, 8, 17, 0x37E01, 0x37E10]}),
    integers("scratch_bytes", 0, 0x40000000, "scratch-bytes-range"),
    Bounds("sms", [0], {"sms-odd": [1, 3, LARGEST_INTEGER]}),
    choices("policy", ["continuous", "on_demand", "job"]),
    Bounds("policy", ["periodic"], {"unknown-choice": ["Periodic"]}, PERIODIC),
    integers("hz", 1, 1000, "hz-range", PERIODIC),
    integers("fanout", 1, 32, "fanout-range"),
    choices("in_flight", ["batch", "free"], CONTINUOUS),
    Bounds("arg", ["index", "view_u32:0", "view_u32:4", "view_u32:0x1_0"], {
        "arg-format": ["", "Index", "index:0", "view_u32", "view_u16:0", "view_u64:0"],
        "arg-offset": ["view_u32:", "view_u32: 4", "view_u32:-4", "view_u32:4:4"],
        "arg-align": ["view_u32:1", "view_u32:2", "view_u32:5"],
    }, VIEW | CONTINUOUS),
    Bounds("reads", [[], NAMES], {
        "reads-name": [["tick"], ["other", "tick"], ["!"], *([name] for name in NOT_NAMES)],
        "reads-wildcard": [["*"], ["*", "a"]],
    }),
    Bounds("reads", [["*"], ["a"]], {
        "reads-wildcard": [["*", "a"], ["a", "*"], ["*", "*"], ["a", "b", "*"]],
    }, {"name": "http"}),
    Bounds("reads", [["a"]], {"reads-wildcard": [["*"]]}, {"name": "clock"}),
    Bounds("input", [0, 1, 2, 0x400000, "0:1", "16:2", " 32 : 64 "], {
        "input-format": ["", "64", "0:", ":64", "0:64:0", "0:-64"],
        "input-power-of-two": [3, 6, 65, "0:3", "8:96"],
        "input-align": ["1:64", "8:64", "17:64"],
    }, VIEW),
    Bounds("request", ["0:1,4:1", "8:3,0:5", " 0 : 4 , 4 : 4 "], {
        "request-format": ["", "0:4", "0:4,", ",4:4", "0:4,4", "0:4,4:4,8:4"],
        "request-window": ["0:0,4:4", "0:4,4:0", "1:1,8:4", "2:1,8:4", "0:4,9:4", "0:4,10:4"],
    }, VIEW),
    choices("peer", ["none", "lockstep"]),
    Bounds("counters", [[], ["a", "", "", "D"], ["a" * 15], ["é" * 7 + "a"]], {
        "counters-count": [["a", "b", "c", "d", "e"]],
        "counter-length": [["a" * 16], ["a", "é" * 8]],
    }),
    Bounds("fields", [
        [], fields(27), ["a" * 19 + ":u8:1"], ["_0:u32:4", "b:i32:12", "c:f32:20", "d:u64:24"],
        ["a:u8:" + "_" * 50 + "1"],
    ], {
        "fields-count": [fields(28)],
        "field-format": [["a"], ["a:u8"], ["a:u8:0:0"], ["a:u16:0"], ["a:u8: 0"], ["a:u8:"]],
        "field-name": [[":u8:0"], ["a" * 20 + ":u8:0"], ["a-b:u8:0"], ["A:u16:x"]],
        "field-align": [["a:u32:2"], ["a:i32:2"], ["a:f32:2"], ["a:u64:4"], ["a:u32:5"]],
    }, VIEW),
    Bounds("autostart", [True, False], {"bad-value": [Verbatim("True")]}),
    choices("place", ["none"]),
    choices("place", ["pin", "split"], PLACED | {"fanout": 2}),
    Bounds("place_state", [["0x100:4"], ["0xfc:12"], ["0:4", " 0x100 : 4 "]], {
        "place-key-missing": [[]],
        "place-region-format": [["0x100"], ["0x100:4", "4:"]],
        "place-region-align": [["0xfe:16"], ["0xff:16"], ["0x100:6"], ["0x100:5"], ["0x100:0"]],
    }, PLACED),
    Bounds("place_frame", [0x100, 0x104, 0x10C], {
        "place-frame-in-state": [0, 0xFC, 0x101, 0x102, 0x110, 0xFFFFFFF8],
    }, PLACED),
    Bounds("place_out", [["0x200:4"], ["0x204:12", "0:4"]], {
        "place-key-missing": [[]],
        "place-region-format": [["0x200"]],
        "place-region-align": [["0x202:16"], ["0x200:6"], ["0x200:0"]],
    }, PLACED),
    Bounds("place_show", [0x400, 0x410], {"place-show-align": [0x401, 0x408]}, PLACED),
    Bounds("backends", [["cuda"], ["metal"], ["wasm"], ["native"], ["metal", "cuda", "wasm"]], {
        "backends-empty": [[]],
        "unknown-choice": [["CUDA"], ["cuda", ""], ["native", "rocm"]],
        "backends-duplicate": [["cuda", "metal", "cuda"], ["native", "native"]],
        "native-alone": [["native", "wasm"], ["cuda", "native"], ["cuda", "metal", "native"]],
    }),
    any_integer("param"),
    choices("float", ["ftz", "ieee"], WASM),
    integers("mem_mb", 1, 4096, "mem-mb-range", WASM),
    integers("mem_mb", 1, 4096, "mem-mb-range", {"backends": ["cuda", "wasm"]}),
    Bounds("mem_mb", [1, 2, 4097, LARGEST_INTEGER], {"mem-mb-value": [0]}, NATIVE, "mem-mb-value"),
    integers("task_ms", 1, 60000, "task-ms-range", WASM),
    Bounds("cpu", [1, 1024, 0.01, 1024.0], {
        "cpu-value": [0, 1025, 0.0, 0.00999, 1024.001, -0.5],
    }, WASM, "cpu-value"),
    integers("nice", 0, 19, "nice-range", NATIVE),
    Bounds("background", [True, False], {"bad-value": [Verbatim("yes")]}, NATIVE),
    choices("device", ["cpu", "gpu"], NATIVE),
    Bounds("inbox", ["0:4:4", "128:8:12", "0:131072:4", "0:4:4096"], {
        "inbox-format": [
            "", "0:4", "0:4:4:4", "0:4:4:", "0:4:x", "0: 4:4",
            "0:0:4", "0:2:4", "0:6:4", "0:262144:4",
            "0:4:0", "0:4:5", "0:4:6", "0:4:4100",
        ],
        "inbox-align": ["1:4:4", "64:4:4"],
    }, INBOX),
    Bounds("inbox_type", TYPES, {"inbox-type-format": NOT_TYPES}, INBOX),
    Bounds("feeds", [[], [f"{name}:t" for name in NAMES], ["ticks:t"], ["a:" + "t_0" * 5]], {
        "feed-format": [["a"], [""]],
        "feed-consumer": [["tick:t"], *([f"{name}:t"] for name in NOT_NAMES)],
        "feed-type": [["a:t:t"], *([f"a:{name}"] for name in NOT_TYPES)],
        "feed-duplicate": [["a:t", "a:t"], ["a:t", "b:t", "a:u"]],
    }),
    Bounds("replicas", [1, 2, 7, 8, "all"], {"replicas-value": [0, 9, "ALL", "fit", "1"]},
           rule_for_other_kinds="replicas-value"),
    choices("spread", ["spread", "pack"]),
    terms("prefer", refused=[["all"]]),
    terms("avoid", refused=[["all"]]),
    Bounds("arch", ["aarch64", "x86_64"], {"arch-value": [""]}, rule_for_other_kinds="arch-value"),
    any_integer("min_mem_mb"),
    Bounds("colocate_with", [*NAMES, "tock"], {"colocate-value": [*NOT_NAMES, "tick"]},
           rule_for_other_kinds="colocate-value"),
    Bounds("group", [*NAMES, "tick"], {"group-value": NOT_NAMES}, LOCKSTEP, "group-value"),
    integers("group_size", 0, 8, "group-size-range", LOCKSTEP),
    terms("group_members", [["all"]], [["all", "cuda"], ["cuda", "all"]], LOCKSTEP),
    Bounds("priority", [-10, -9, Verbatim("-0"), 0, 9, 10], {"priority-value": [-11, 11]},
           rule_for_other_kinds="priority-value"),
    choices("migrate", ["state", "restart", "never"]),
    Bounds("job_base", [0, 8, 24], {"job-base-value": [1, 4, 9]}, JOB, "job-base-value"),
    Bounds("job_out", ["0:4", "4:12", "0:256", " 4 : 4 "], {
        "job-out-format": ["", "4", "0:4:4"],
        "job-out-range": ["1:4", "2:4", "0:0", "0:5", "0:6", "0:260"],
    }, JOB),
    Bounds("job_payload", ["0:4", "4:260", "0:0x1c000"], {
        "job-payload-format": ["", "4", "0:4:4"],
        "job-payload-range": ["2:4", "0:0", "0:6", "0:0x100004"],
        # These lengths are in range, but 64 of them fit in no view.
        "outside-view": ["0:0x1c004", "0:0x100000"],
    }, JOB),
]
# fmt: on

ONE_OF_EACH_KIND = [True, 1, -1, 1.0, "a", ["a"]]


def kind_of(value):
    """mesh reads a negative number as a kind of its own."""
    return "negative" if type(value) is int and value < 0 else type(value)


each_key = pytest.mark.parametrize("bounds", BOUNDS, ids=lambda bounds: bounds.key)


def test_every_key_has_bounds_here():
    assert {bounds.key for bounds in BOUNDS} == set(KEYS)


@each_key
def test_values_within_the_bounds_are_accepted(bounds):
    for value in bounds.accepted:
        assert reported(bounds.with_value(value)) == [], value
        assert is_accepted(bounds.with_value(value)), value


@each_key
def test_values_past_the_bounds_are_refused(bounds):
    for rule, values in bounds.refused.items():
        for value in values:
            assert reported(bounds.with_value(value)) == [f"{rule} on {bounds.key}"], value
            assert not is_accepted(bounds.with_value(value)), value


@each_key
def test_values_of_other_kinds_are_refused(bounds):
    accepted_kinds = {kind_of(value) for value in bounds.accepted}
    expected = [f"{bounds.rule_for_other_kinds} on {bounds.key}"]
    for value in ONE_OF_EACH_KIND:
        if kind_of(value) not in accepted_kinds:
            assert reported(bounds.with_value(value)) == expected, value


@pytest.mark.parametrize(("key", "value"), [("abi", 0), ("abi", 5), ("abi", 7), ("sms", 2)])
def test_some_values_parse_but_do_not_load(key, value):
    assert reported({key: value}) == [f"{key}-unsupported on {key}"]
    assert is_accepted({key: value})
