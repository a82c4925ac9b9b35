"""Mistakes that mesh accepts, each beside the nearest manifest that deserves no word."""

import pytest

from support.manifests import (
    CONTINUOUS,
    LOCKSTEP,
    VIEW,
    WASM,
    Verbatim,
    is_accepted,
    marked,
    reported,
)

# A manifest with no finding, a change to it, the finding that it brings, and the text marked.
# fmt: off
ILL_ADVISED_CHANGES = [
    ({"input": 0}, {"input": "16:0"}, "input-empty on input", '"16:0"'),
    (VIEW | {"fields": ["a:u8:0", "b:u8:1"]}, {"fields": ["a:u8:0", "a:u8:1"]},
     "field-duplicate on fields", "a"),
    (VIEW | {"fields": ["a:u32:0", "b:u8:4"]}, {"fields": ["a:u32:0", "b:u8:3"]},
     "field-overlap on fields", "3"),
    (VIEW | {"fields": ["a:u8:3", "b:u32:4"]}, {"fields": ["a:u8:7", "b:u32:4"]},
     "field-overlap on fields", "4"),
    (VIEW | {"fields": ["a:u32:4"], "snap_bytes": 8}, {"snap_bytes": 7},
     "field-outside-snapshot on fields", '"a:u32:4"'),
    ({"view_bytes": 8, "fields": ["a:u32:4"], "snap_bytes": 0}, {"snap_bytes": 1},
     "field-outside-snapshot on fields", '"a:u32:4"'),
    ({"reads": ["a", "b"]}, {"reads": ["a", "b", "a"]}, "duplicate-item on reads", '"a"'),
    ({"counters": ["", "a", ""]}, {"counters": ["a", "a"]}, "duplicate-item on counters", '"a"'),
    ({"prefer": ["system:1", "system:2"]}, {"prefer": ["system:1", "system:+1"]},
     "duplicate-item on prefer", '"system:+1"'),
    ({}, {"avoid": ["cuda", "cuda"]}, "duplicate-item on avoid", '"cuda"'),
    (LOCKSTEP, {"group_members": ["cuda", "cuda"]}, "duplicate-item on group_members", '"cuda"'),
    ({"prefer": ["wasm", "cuda"], "avoid": ["metal"]}, {"avoid": ["cuda"]},
     "prefer-avoid-conflict on prefer", '"cuda"'),
    (LOCKSTEP | {"group_members": ["host:a"], "avoid": ["host:b"]}, {"avoid": ["host:a"]},
     "prefer-avoid-conflict on group_members", '"host:a"'),
    ({"avoid": ["host:native"]}, {"avoid": ["native"]}, "term-never-matches on avoid", '"native"'),
    ({"arch": "aarch64"}, {"arch": "arm64"}, "arch-unknown on arch", "arm64"),
    ({"arch": "x86_64"}, {"arch": "a,b"}, "arch-unknown on arch", "a,b"),
    ({"prefer": ["host:amd64"]}, {"prefer": ["arch:amd64"]}, "arch-unknown on prefer", "amd64"),
    ({}, {"arch": "a;b"}, "term-separator on arch", "a;b"),
    ({"avoid": ["host:a.b"]}, {"avoid": ["host:a,b"]}, "term-separator on avoid", "a,b"),
    ({}, {"avoid": ["arch:a;b"]}, "term-separator on avoid", "a;b"),
    ({"backends": ["cuda", "metal", "wasm"]}, {"backends": ["cuda", "wasm", "metal"]},
     "backend-unreachable on backends", '"metal"'),
    (WASM | {"scratch_bytes": 0}, {"scratch_bytes": 1}, "scratch-without-gpu on scratch_bytes",
     "1"),
    ({"backends": ["metal", "wasm"], "scratch_bytes": 1}, {"backends": ["native"]},
     "scratch-without-gpu on scratch_bytes", "1"),
    (CONTINUOUS | {"in_flight": "free"}, {"policy": None}, "no-effect on in_flight", '"free"'),
    (VIEW | {"arg": "index", "in_flight": "batch"}, {"arg": "view_u32:0"}, "no-effect on arg",
     '"view_u32:0"'),
    ({"counters": ["a/b"]}, {"counters": Verbatim(r'["a", "b\n"]')},
     "backslash-in-string on counters", r'"b\n"'),
    ({"param": Verbatim("0x010")}, {"param": Verbatim("010")}, "leading-zero on param", "010"),
    (VIEW | {"counters": ["01"], "input": "0:16"}, {"input": "0:016"}, "leading-zero on input",
     "016"),
]
# fmt: on


@pytest.mark.parametrize(
    ("clean", "change", "finding", "text"),
    ILL_ADVISED_CHANGES,
    ids=[finding for _, _, finding, _ in ILL_ADVISED_CHANGES],
)
def test_one_change_gives_one_piece_of_advice(clean, change, finding, text):
    assert reported(clean) == []
    assert reported(clean | change) == [finding]
    assert marked(clean | change) == [text]
    assert is_accepted(clean | change)
