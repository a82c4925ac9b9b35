"""Where each region starts and ends: against the end of the view, and against the others."""

import pytest

from support.manifests import (
    CONTINUOUS,
    INBOX,
    JOB,
    PLACED,
    VIEW,
    is_accepted,
    marked,
    related_keys,
    reported,
)


@pytest.mark.parametrize(
    ("setting", "key", "value", "end"),
    [
        ({}, "snap_bytes", 2, 2),
        (CONTINUOUS, "arg", "view_u32:8", 8 + 4),
        ({}, "input", "32:64", 32 + 16 + 64),
        ({}, "request", "8:5,0:4", 8 + 5),
        ({}, "request", "0:4,8:7", 8 + 7),
        ({}, "fields", ["a:u8:8"], 8 + 1),
        ({}, "fields", ["a:u32:8"], 8 + 4),
        ({}, "fields", ["a:i32:8"], 8 + 4),
        ({}, "fields", ["a:f32:8"], 8 + 4),
        ({}, "fields", ["a:u8:0", "b:u64:8"], 8 + 8),
        (PLACED, "place_state", ["0x100:4", "0x1000:8"], 0x1008),
        (PLACED, "place_out", ["0x1000:8"], 0x1008),
        (PLACED | {"place_out": ["0:8", "16:4"]}, "place_show", 0x400, 0x400 + 256 + 2 * 12),
        # A half is 128 bytes and 8 a slot, then its records, rounded up to 64.
        (INBOX, "inbox", "128:4:4", 128 + 2 * 192),
        (INBOX, "inbox", "0:4:24", 2 * 192),
        (INBOX, "inbox", "0:4:28", 2 * 256),
        (INBOX, "inbox", "0:256:16", 2 * (128 + 8 * 128 + 128 * 16)),
        (JOB, "job_base", 16, 16 + 8),
        (JOB, "job_out", "4:12", 4 + 64 * 12),
        (JOB, "job_payload", "4:260", 4 + 64 * 260),
    ],
    ids=str,
)
def test_a_region_may_end_with_the_view_but_not_a_byte_later(setting, key, value, end):
    keys = setting | {key: value}
    assert reported(keys | {"view_bytes": end}) == []
    assert reported(keys | {"view_bytes": end + 1}) == []
    assert reported(keys | {"view_bytes": end - 1}) == [f"outside-view on {key}"]
    involved = ["view_bytes", "place_out"] if key == "place_show" else ["view_bytes"]
    assert related_keys(keys | {"view_bytes": end - 1}) == involved


@pytest.mark.parametrize(
    ("view_bytes", "length", "expected"),
    [
        (16 + 64, 64, []),
        (16 + 63, 64, ["input-too-big on input"]),
        (None, 1, ["input-too-big on input"]),
        (None, 0, []),
        (16 + 3, 3, ["input-power-of-two on input"]),
        (16 + 2, 3, ["input-too-big on input"]),
        # mesh adds the header in 32 bits, so the sum of these wraps.
        (16, 0xFFFFFFEF, ["input-too-big on input"]),
        (None, 0xFFFFFFF0, ["input-power-of-two on input"]),
        (15, 0xFFFFFFFF, ["input-power-of-two on input"]),
        (14, 0xFFFFFFFF, ["input-too-big on input"]),
    ],
)
def test_a_bare_input_length_needs_room_for_its_header(view_bytes, length, expected):
    assert reported({"view_bytes": view_bytes, "input": length}) == expected


def test_a_frame_carries_65472_bytes():
    keys = PLACED | {"place_state": ["0x100:4", "0x10000:60000"], "place_show": 0x40000}
    assert reported(keys | {"place_out": ["0x20000:5000", "0x30000:468"]}) == []
    too_big = keys | {"place_out": ["0x20000:5000", "0x30000:472"]}
    assert reported(too_big) == ["place-too-big on place"]
    assert related_keys(too_big) == ["place_state", "place_out"]


def test_a_frame_offset_that_wraps_is_accepted_with_a_warning():
    keys = PLACED | {"place_frame": 0xFFFFFFFC}
    assert reported(keys) == ["place-frame-outside-view on place_frame"]
    assert is_accepted(keys)


@pytest.mark.parametrize(
    ("windows", "expected"),
    [
        ("0:8,8:8", []),
        ("8:8,0:8", []),
        ("0:9,8:8", ["request-overlap on request"]),
        ("8:8,0:9", ["request-overlap on request"]),
        ("8:8,8:8", ["request-overlap on request"]),
        ("0:16,4:4", ["request-overlap on request"]),
        # An empty window overlaps only when it is strictly inside the other.
        ("0:8,4:0", ["request-overlap on request"]),
        ("4:0,0:8", ["request-overlap on request"]),
        ("0:8,0:0", ["request-window on request"]),
        ("0:0,0:8", ["request-window on request"]),
        ("0:8,8:0", ["request-window on request"]),
    ],
)
def test_the_request_windows_may_touch(windows, expected):
    assert reported(VIEW | {"request": windows}) == expected


# Each of these gives keys with a region at `start`, and has that region's size beside it.
REGIONS = {
    "input": (lambda start: {"input": f"{start}:16"}, 32),
    "request": (lambda start: {"request": f"{start}:32,0x9000:4"}, 32),
    "response": (lambda start: {"request": f"0x9000:4,{start}:32"}, 32),
    "place_state": (lambda start: {"place_state": ["0x100:4", f"{start}:32"]}, 32),
    "place_out": (lambda start: {"place_out": [f"{start}:128"]}, 128),
    "place_show": (lambda start: {"place_show": start}, 256 + 2 * 128),
    "inbox": (lambda start: {"inbox": f"{start}:4:4", "inbox_type": "note"}, 384),
    "job_base": (lambda start: {"job_base": start}, 8),
    "job_out": (lambda start: {"job_out": f"{start}:4"}, 256),
    "job_payload": (lambda start: {"job_payload": f"{start}:8"}, 512),
}
# On 128 bytes, as an inbox must be.
MEETING_POINT = 0x4000


@pytest.mark.parametrize(
    ("setting", "lower", "upper", "step", "finding"),
    [
        (PLACED, "place_state", "place_out", 4, "place-overlap on place_out"),
        (PLACED, "place_out", "place_state", 4, "place-overlap on place_out"),
        (PLACED, "place_state", "place_show", 4, "place-overlap on place_show"),
        (PLACED, "place_show", "place_out", 16, "place-overlap on place_show"),
        (PLACED, "place_state", "input", 4, "place-overlap on input"),
        (PLACED, "input", "place_out", 16, "place-overlap on input"),
        (PLACED, "place_show", "input", 16, "place-overlap on input"),
        (VIEW, "input", "inbox", 16, "inbox-overlap on inbox"),
        (VIEW, "inbox", "input", 128, "inbox-overlap on inbox"),
        (VIEW, "request", "inbox", 4, "inbox-overlap on inbox"),
        (VIEW, "response", "inbox", 4, "inbox-overlap on inbox"),
        (JOB, "job_base", "job_out", 8, "job-overlap on job_out"),
        (JOB, "job_out", "job_base", 4, "job-overlap on job_out"),
        (JOB, "job_base", "job_payload", 8, "job-overlap on job_payload"),
        (JOB, "job_out", "job_payload", 4, "job-overlap on job_payload"),
        (JOB, "job_payload", "job_out", 4, "job-overlap on job_payload"),
        (VIEW, "request", "input", 4, "region-overlap on request"),
        (VIEW, "input", "response", 16, "region-overlap on request"),
        (PLACED, "request", "place_state", 4, "region-overlap on place_state"),
        (PLACED, "place_out", "inbox", 4, "region-overlap on inbox"),
        (JOB, "job_base", "input", 8, "region-overlap on job_base"),
        (JOB, "job_out", "request", 4, "region-overlap on job_out"),
        (JOB, "job_payload", "inbox", 4, "region-overlap on job_payload"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_regions_may_touch_but_not_overlap(setting, lower, upper, step, finding):
    lower_at, lower_size = REGIONS[lower]
    upper_at, _ = REGIONS[upper]
    keys = setting | upper_at(MEETING_POINT)
    touching = keys | lower_at(MEETING_POINT - lower_size)
    overlapping = keys | lower_at(MEETING_POINT - lower_size + step)
    assert reported(touching) == []
    assert reported(overlapping) == [finding]
    assert is_accepted(overlapping) == finding.startswith("region-overlap")


@pytest.mark.parametrize(
    ("state", "overlapping"),
    [
        (["0x100:8", "0x108:8", "0x110:8"], []),
        (["0x110:8", "0x108:8", "0x100:8"], []),
        (["0x100:12", "0x108:8", "0x110:8"], ["0x108:8"]),
        (["0x100:8", "0x108:12", "0x110:8"], ["0x110:8"]),
        (["0x100:8", "0x100:8"], ["0x100:8"]),
        (["0x100:64", "0x110:4"], ["0x110:4"]),
        # Two overlaps that touch each other stay two.
        (["0x100:8", "0x108:8", "0x104:4", "0x108:4"], ["0x104:4", "0x108:4"]),
        (["0x108:8", "0x100:8", "0x108:4", "0x104:4"], ["0x108:4", "0x104:4"]),
    ],
    ids=str,
)
def test_the_regions_of_one_key_may_touch_but_not_overlap(state, overlapping):
    keys = PLACED | {"place_state": state}
    assert reported(keys) == ["place-overlap on place_state" for _ in overlapping]
    assert marked(keys) == [f'"{region}"' for region in overlapping]


def test_what_only_looks_at_bytes_may_lie_over_any_region():
    keys = {"snap_bytes": 0x1000, "arg": "view_u32:0x100", "fields": ["frame:u32:0x100"]}
    assert reported(PLACED | keys) == []
