"""mesh stops at its first refusal. walklens goes on: one finding for each mistake, and no echo."""

import pytest

from support.fixture import Fixture
from support.manifests import (
    INBOX,
    JOB,
    LARGEST_VIEW,
    LOCKSTEP,
    PLACED,
    VIEW,
    WASM,
    Verbatim,
    findings,
    reported,
    text_of,
)

UNKNOWN_VIEW = {"view_bytes": "large"}
FULL_FRAME = PLACED | {"place_state": ["0x100:65468"], "place_out": ["0x20000:4"]}
FULL_FRAME |= {"place_show": 0x30000}
OVERFULL_FRAME = FULL_FRAME | {"place_out": ["0x200:8"]}

# fmt: off
CASES = [
    # A value that is refused is not held against other keys.
    ({"view_bytes": 4, "snap_bytes": 2, "fields": ["a:u8:4"]}, ["outside-view on fields"]),
    ({"view_bytes": 8, "request": "1:2,8:4"}, ["outside-view on request"]),
    (PLACED | {"view_bytes": 0x1000, "place_state": ["0x1000:4"]}, ["outside-view on place_state"]),
    (PLACED | {"view_bytes": 0x1000, "place_out": ["0x200:0x1000"], "fanout": 3},
     ["outside-view on place_out"]),
    (OVERFULL_FRAME, ["place-too-big on place"]),
    (UNKNOWN_VIEW | {"input": 64, "snap_bytes": 4}, ["wrong-type on view_bytes"]),
    ({"policy": "periodc", "hz": 30}, ["unknown-choice on policy"]),
    ({"backends": ["nativ"], "mem_mb": 5000, "nice": 1}, ["unknown-choice on backends"]),
    (LOCKSTEP | {"nodes": 33}, ["nodes-range on nodes"]),

    # Nor does it hide a mistake that has nothing to do with it.
    ({"view_bytes": 16, "request": "1:2,8:4", "fields": ["a:u8:16"]},
     ["request-window on request", "outside-view on fields"]),
    ({"view_bytes": 16, "request": "0:16,8:8", "fields": ["a:u8:16"]},
     ["request-overlap on request", "outside-view on fields"]),
    (UNKNOWN_VIEW | {"snap_bytes": 2, "fields": ["a:u8:4"]},
     ["wrong-type on view_bytes", "field-outside-snapshot on fields"]),
    (OVERFULL_FRAME | UNKNOWN_VIEW | {"request": "0:8,4:4"},
     ["wrong-type on view_bytes", "place-too-big on place", "request-overlap on request"]),
    (JOB | {"view_bytes": 256, "job_base": 256, "job_out": "0:4", "request": "0:4,256:4"},
     ["outside-view on job_base", "region-overlap on job_out", "outside-view on request"]),

    # What is only just within one limit is still held against the others.
    (FULL_FRAME | {"place_out": ["0x200:4"]}, ["place-overlap on place_out"]),
    (PLACED | {"view_bytes": 0x1000, "place_state": ["0xffc:4"]},
     ["place-frame-in-state on place_frame"]),

    # Two regions outside are two mistakes. Three, or having no view, point to the view's size.
    ({"view_bytes": 4, "fields": ["a:u8:4", "b:u8:5"]}, ["outside-view on fields"] * 2),
    ({"view_bytes": 4, "fields": ["a:u8:4", "b:u8:5", "c:u8:6"]}, ["outside-view on fields"]),
    ({"snap_bytes": 8, "fields": ["a:u8:4"]}, ["outside-view on snap_bytes"]),
]
# fmt: on


@pytest.mark.parametrize(("keys", "expected"), CASES)
def test_each_mistake_is_reported_once(keys, expected):
    assert reported(keys) == expected


def test_an_overlap_is_found_after_hundreds_of_regions_that_only_touch():
    state = [f"{0x1000 + 4 * index}:4" for index in range(300)]
    keys = PLACED | {"place_frame": 0x1000, "place_state": [*state, state[-1]]}
    assert reported(keys) == ["place-overlap on place_state"]


@pytest.mark.parametrize(
    ("keys", "said", "not_said"),
    [
        ({"abi": None}, "abi = 6", "name ="),
        ({"name": None}, "name =", "abi = 6"),
        (WASM | {"nice": 1}, "remove it", "remove them"),
        (WASM | {"nice": 1, "device": "gpu"}, "remove them", "remove it"),
        ({"prefer": ["cuda", "cuda"]}, "twice", "`avoid`"),
        ({"avoid": ["cuda", "cuda"]}, "`avoid`", "twice"),
        (LOCKSTEP | {"group_members": ["all", "cuda"]}, "only item", "not a term"),
        (LOCKSTEP | {"group_members": ["gpu", "cuda"]}, "not a term", "only item"),
        ({"snap_bytes": 8}, "no view", "ends at"),
        ({"view_bytes": 4, "snap_bytes": 8}, "ends at 0x4", "no view"),
        ({"view_bytes": 4, "snap_bytes": LARGEST_VIEW}, "0x700000", "none may be"),
        (VIEW | {"snap_bytes": LARGEST_VIEW + 1}, "past the limit of 0x700000", "no view"),
        (INBOX | {"request": "0x1000:4,0:4"}, "request window", "response window"),
        (INBOX | {"request": "0:4,0x1000:4"}, "response window", "request window"),
        ({"scrach_byts": 1}, "`scratch_bytes`", "`snap_bytes`"),
        ({"warps": 0}, "an integer from 1 to 32, not 0", "multiple"),
        ({"shared_bytes": 0x37E10}, "a multiple of 16 from 0 to 0x37e00, not 0x37e10", "integer"),
        (LOCKSTEP | {"group_size": 65535}, "not 65535", "0x"),
        ({"replicas": Verbatim("-0")}, "not a negative number", "not 0"),
        ({"threads": 4}, "not a key", "`reads`"),
    ],
)
def test_a_message_fits_its_case(keys, said, not_said):
    (finding,) = findings(keys)
    assert said in finding.message
    assert not_said not in finding.message


@pytest.mark.parametrize(
    ("lines", "rule", "said"),
    [
        ('counters = [\n"a]",\n"b",\n]\n', "unclosed-list", "runs on to line 6"),
        ('counters =\n["a"]\n', "bad-value", "join it"),
        ("counters =\n", "bad-value", "must follow the `=`; `counters` takes"),
        ('=\n["a"]\n', "unknown-key", "a key must come before"),
    ],
)
def test_a_value_over_several_lines_is_one_mistake(lines, rule, said):
    refusal, other = Fixture(text_of({}) + lines + "warps = 33\n", exact=True).findings()
    assert (refusal.rule.id, other.rule.id) == (rule, "warps-range")
    assert said in refusal.message


def test_a_list_that_is_left_open_ends_at_the_next_line_with_an_equals_sign():
    fixture = Fixture(text_of({}) + 'reads = [\n= "a"]\n', exact=True)
    assert fixture.rules() == ["unclosed-list", "unknown-key"]


@pytest.mark.parametrize(("key", "is_safe"), [("fanoot", True), ("banout", False)])
def test_one_wrong_letter_is_a_safe_fix_unless_it_is_the_first(key, is_safe):
    respelling, *_ = Fixture(text_of({key: 2}), exact=True).fixes("unknown-key")
    assert "fanout" in respelling.title
    assert respelling.safe == is_safe
