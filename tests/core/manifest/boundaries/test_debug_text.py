"""The Debug text and the derived values of an accepted manifest, entry by entry."""

import pytest

from support.manifests import (
    CONTINUOUS,
    INBOX,
    JOB,
    LOCKSTEP,
    NATIVE,
    PERIODIC,
    PLACED,
    VIEW,
    WASM,
    Verbatim,
    summary,
)
from walklens_core.manifest.model.keys import KEYS

# The entries of the smallest manifest, in order. Those of `needs` are nested in the text.
# fmt: off
DEFAULTS = {
    "name": '"tick"', "abi": 6, "view_bytes": 0, "view_abi": 1, "snap_bytes": 0, "nodes": 1,
    "nodes_fit": "false", "warps": 1, "shared_bytes": 0, "scratch_bytes": 0, "sms": 0, "policy": 2,
    "hz": 0, "fanout": 1, "batch": "true", "arg_mode": 0, "arg_off": 0, "reads": "[]",
    "input_off": 0, "input_len": 0, "request": "None", "peer": 0, "counters": '["", "", "", ""]',
    "fields": "[]", "autostart": "false", "place": "None", "backends": '["cuda"]', "param": 0,
    "ftz": "true", "mem_mb": 64, "task_ms": 50, "cpu_pct": 0, "mem": 0, "nice": 0,
    "background": "false", "device_gpu": "false", "inbox": "None", "feeds": "[]", "needs": None,
    "job_base": "None", "job_out": "None", "job_payload": "None",
}
DEFAULT_NEEDS = {
    "backends": '["cuda"]', "arch": "None", "min_mem_mb": 0, "prefer": "[]", "avoid": "[]",
    "replicas": "All", "pack": "false", "colocate_with": "None", "feeds": "[]", "group": "None",
    "group_size": 0, "group_members": "[]", "priority": 0, "cpu": "0.0", "mem_mb": 0,
    "migrate": "State", "lockstep": "false", "view_bytes": 0, "warps": 1, "shared": 0,
}

SHOWS_VIEW = {"view_bytes": 7340032}
SHOWS_NATIVE = {"backends": '["native"]', "mem_mb": 0}
SHOWS_WASM = {"backends": '["wasm"]'}
NEEDS_WASM = {"backends": '["wasm"]', "mem_mb": 64}

# The keys written, and the entries that then differ from the defaults, at the top and in `needs`.
CASES = [
    ({}, {}, {}),
    ({"name": "a-1", "abi": 7, "view_abi": 0, "sms": 4, "param": 0xFFFFFFFF},
     {"name": '"a-1"', "abi": 7, "view_abi": 0, "sms": 4, "param": 4294967295}, {}),
    ({"view_bytes": 100, "snap_bytes": 9, "scratch_bytes": 5},
     {"view_bytes": 100, "snap_bytes": 9, "scratch_bytes": 5}, {"view_bytes": 100}),
    ({"nodes": 32, "warps": 3, "shared_bytes": 48, "fanout": 5},
     {"nodes": 32, "warps": 3, "shared_bytes": 48, "fanout": 5}, {"warps": 3, "shared": 48}),
    ({"nodes": "fit"}, {"nodes": 32, "nodes_fit": "true"}, {}),
    (CONTINUOUS | {"in_flight": "free"}, {"policy": 0, "batch": "false"}, {}),
    (PERIODIC | {"in_flight": "batch"}, {"policy": 1, "hz": 30}, {}),
    ({"policy": "on_demand", "arg": "index", "place": "none", "peer": "none", "input": 0}, {}, {}),
    (VIEW | {"arg": "view_u32:0"}, SHOWS_VIEW | {"arg_mode": 1}, SHOWS_VIEW),
    (VIEW | {"arg": "view_u32:0x10"}, SHOWS_VIEW | {"arg_mode": 1, "arg_off": 16}, SHOWS_VIEW),
    ({"reads": ["b", "a", "b"], "autostart": True},
     {"reads": '["b", "a", "b"]', "autostart": "true"}, {}),
    (VIEW | {"input": "32:8"}, SHOWS_VIEW | {"input_off": 32, "input_len": 8}, SHOWS_VIEW),
    ({"input": "5:0"}, {"input_off": 5}, {}),
    (VIEW | {"request": "0:64,128:32"},
     SHOWS_VIEW | {
         "request": "Some(Window { req_off: 0, req_max: 64, resp_off: 128, resp_max: 32 })"},
     SHOWS_VIEW),
    ({"counters": ["a", "", "c"]}, {"counters": '["a", "", "c", ""]'}, {}),
    ({"counters": ["a", "b", "c", "d"]}, {"counters": '["a", "b", "c", "d"]'}, {}),
    (VIEW | {"fields": ["a:u32:0", "b:i32:4", "c:f32:8", "d:u64:16", "e:u8:0x19"]},
     SHOWS_VIEW | {
         "fields": '[Field { name: "a", ty: 0, off: 0 }, Field { name: "b", ty: 1, off: 4 }, '
         'Field { name: "c", ty: 2, off: 8 }, Field { name: "d", ty: 3, off: 16 }, '
         'Field { name: "e", ty: 4, off: 25 }]'},
     SHOWS_VIEW),
    (PLACED,
     SHOWS_VIEW | {
         "policy": 0, "place": "Some(Place { cap: 1, state: [(256, 16)], frame: 256, "
         "out: [(512, 128)], show: 1024, fanout: 1 })"},
     SHOWS_VIEW),
    (PLACED | {"place": "split", "fanout": 4, "place_state": ["8:4", "0:8"], "place_frame": 0,
               "place_out": ["128:32", "64:16"], "place_show": 256},
     SHOWS_VIEW | {
         "policy": 0, "fanout": 4, "place": "Some(Place { cap: 2, state: [(8, 4), (0, 8)], "
         "frame: 0, out: [(128, 32), (64, 16)], show: 256, fanout: 4 })"},
     SHOWS_VIEW),
    ({"backends": ["metal", "cuda"]},
     {"backends": '["metal", "cuda"]'}, {"backends": '["metal", "cuda"]'}),
    (WASM | {"float": "ftz"}, SHOWS_WASM, NEEDS_WASM),
    (WASM | {"float": "ieee"}, SHOWS_WASM | {"ftz": "false"}, NEEDS_WASM),
    (WASM | {"task_ms": 7, "cpu": 1.5}, SHOWS_WASM | {"task_ms": 7}, NEEDS_WASM | {"cpu": "1.5"}),
    ({"backends": ["cuda", "wasm"], "mem_mb": 10, "nodes": 3},
     {"backends": '["cuda", "wasm"]', "mem_mb": 10, "nodes": 3},
     {"backends": '["cuda", "wasm"]', "mem_mb": 30}),
    (NATIVE | {"device": "cpu", "background": False}, SHOWS_NATIVE, SHOWS_NATIVE),
    (NATIVE | {"mem_mb": 5000, "nodes": 2, "cpu": 2},
     SHOWS_NATIVE | {"mem_mb": 5000, "mem": 5242880000, "nodes": 2, "cpu_pct": 200},
     SHOWS_NATIVE | {"mem_mb": 5000, "cpu": "2.0"}),
    (NATIVE | {"nice": 19, "background": True, "device": "gpu"},
     SHOWS_NATIVE | {"nice": 19, "background": "true", "device_gpu": "true"}, SHOWS_NATIVE),
    (INBOX | {"inbox": "128:8:16"},
     SHOWS_VIEW | {"inbox": 'Some(Inbox { off: 128, cap: 8, rec: 16, ty: "note" })'}, SHOWS_VIEW),
    ({"feeds": ["b:t", "a:u"]}, {"feeds": '[("b", "t"), ("a", "u")]'}, {"feeds": '["b", "a"]'}),
    ({"replicas": "all", "spread": "spread", "migrate": "state", "priority": Verbatim("-0")},
     {}, {}),
    ({"replicas": 2, "spread": "pack", "migrate": "restart", "priority": -10},
     {}, {"replicas": "N(2)", "pack": "true", "migrate": "Restart", "priority": -10}),
    ({"arch": "x86_64", "min_mem_mb": 3, "colocate_with": "a", "migrate": "never", "priority": 4},
     {}, {"arch": 'Some("x86_64")', "min_mem_mb": 3, "colocate_with": 'Some("a")',
          "migrate": "Never", "priority": 4}),
    ({"prefer": ["cuda", "host:a:b", "cuda"], "avoid": ["system:+07", "arch:aarch64"]},
     {}, {"prefer": '[Backend("cuda"), Host("a:b"), Backend("cuda")]',
          "avoid": '[System(7), Arch("aarch64")]'}),
    (LOCKSTEP | {"group_members": ["all"]}, {"peer": 1}, {"lockstep": "true"}),
    (LOCKSTEP | {"group": "g", "group_size": 8, "group_members": ["system:0"]},
     {"peer": 1},
     {"lockstep": "true", "group": 'Some("g")', "group_size": 8, "group_members": "[System(0)]"}),
    (JOB | {"job_base": 0, "job_out": "256:16", "job_payload": "4096:64"},
     SHOWS_VIEW | {"policy": 3, "job_base": "Some(0)", "job_out": "Some((256, 16))",
                   "job_payload": "Some((4096, 64))"},
     SHOWS_VIEW),
]
# fmt: on


def structure(name, entries):
    return name + " { " + ", ".join(f"{key}: {value}" for key, value in entries.items()) + " }"


def test_every_key_is_written_in_some_case():
    assert {key for keys, _, _ in CASES for key in keys} == set(KEYS)


@pytest.mark.parametrize(("keys", "entries", "needs"), CASES)
def test_keys_change_their_own_entries_and_no_others(keys, entries, needs):
    nested = {"needs": structure("Needs", DEFAULT_NEEDS | needs)}
    assert summary(keys)["debug"] == structure("Manifest", DEFAULTS | entries | nested)


@pytest.mark.parametrize(
    ("cores", "percent", "shown"),
    [
        (0.01, 1, "0.01"),
        (0.124, 12, "0.12"),
        (0.125, 13, "0.13"),
        (0.126, 13, "0.13"),
        (0.5, 50, "0.5"),
        (0.999, 100, "1.0"),
        (10, 1000, "10.0"),
        (1024, 102400, "1024.0"),
    ],
)
def test_cores_are_rounded_to_hundredths_with_halves_going_up(cores, percent, shown):
    debug = summary(NATIVE | {"cpu": cores})["debug"]
    assert f" cpu_pct: {percent}," in debug
    assert f" cpu: {shown}," in debug


@pytest.mark.parametrize(("view_bytes", "offset"), [(24, 0), (39, 0), (40, 16), (55, 16), (56, 32)])
def test_a_bare_input_length_goes_at_the_last_multiple_of_16_that_fits(view_bytes, offset):
    debug = summary({"view_bytes": view_bytes, "input": 8})["debug"]
    assert f" input_off: {offset}, input_len: 8," in debug


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("a b'é字", "a b'é字"),
        ("a\\b", "a\\\\b"),
        ("a\tb\rc", "a\\tb\\rc"),
        ("\x01\x7f", "\\u{1}\\u{7f}"),
        ("\u00a0\u200b\u2028", "\\u{a0}\\u{200b}\\u{2028}"),
        ("e\u0301\ue000", "e\\u{301}\\u{e000}"),
    ],
)
def test_strings_are_escaped_as_rust_does(written, shown):
    assert f' arch: Some("{shown}"),' in summary({"arch": Verbatim(f'"{written}"')})["debug"]


@pytest.mark.parametrize(
    ("keys", "derived"),
    [
        ({}, {"threads": 32, "smem": 512, "native": False}),
        (WASM | {"warps": 32, "shared_bytes": 16}, {"threads": 1024, "smem": 528, "native": False}),
        (NATIVE, {"threads": 32, "smem": 512, "native": True}),
    ],
)
def test_what_is_derived_for_any_program(keys, derived):
    assert summary(keys)["derived"] == derived


def test_what_is_derived_for_a_split_frame():
    regions = {"place_state": ["0x100:4", "0:12"], "place_out": ["600:24", "500:12", "700:36"]}
    keys = PLACED | {"place": "split", "fanout": 3} | regions
    assert summary(keys)["derived"]["place"] == {
        "state_bytes": 16,
        "out_bytes": 72,
        "part_bytes": 24,
        "mask": 0b111,
        "part": [
            [[600, 8], [500, 4], [700, 12]],
            [[608, 8], [504, 4], [712, 12]],
            [[616, 8], [508, 4], [724, 12]],
        ],
        "part_in_buffer": [
            [[0, 8], [24, 4], [36, 12]],
            [[8, 8], [28, 4], [48, 12]],
            [[16, 8], [32, 4], [60, 12]],
        ],
    }


@pytest.mark.parametrize(("fanout", "mask"), [(1, 1), (2, 3), (32, 0xFFFFFFFF)])
def test_the_mask_has_a_bit_for_each_part(fanout, mask):
    assert summary(PLACED | {"fanout": fanout})["derived"]["place"]["mask"] == mask
