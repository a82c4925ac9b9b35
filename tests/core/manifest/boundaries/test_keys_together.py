"""Keys that need or rule out one another, each beside the nearest manifest that is accepted."""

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
    is_accepted,
    related_keys,
    reported,
)

GPU_THEN_WASM = {"backends": ["cuda", "wasm"]}
METAL = {"backends": ["metal"]}
UNPLACED = VIEW | {"place": "none"}

# An accepted manifest, the change that breaks it, the finding, and the other keys involved.
# fmt: off
BREAKING_CHANGES = [
    ({}, {"name": None}, "missing-key on abi", []),
    ({}, {"abi": None}, "missing-key on name", []),
    (PERIODIC, {"hz": None}, "hz-range on policy", []),
    (PERIODIC, {"policy": None}, "hz-needs-periodic on hz", []),
    (PERIODIC, CONTINUOUS, "hz-needs-periodic on hz", ["policy"]),
    (PERIODIC, {"policy": "job"}, "hz-needs-periodic on hz", ["policy"]),
    (CONTINUOUS, {"hz": 0}, "hz-needs-periodic on hz", ["policy"]),
    ({"name": "http", "reads": ["*"]}, {"name": "https"}, "reads-wildcard on reads", ["name"]),

    (LOCKSTEP | {"nodes": 1}, {"nodes": 2}, "lockstep-shape on peer", ["nodes"]),
    (LOCKSTEP, {"nodes": "fit"}, "lockstep-shape on peer", ["nodes"]),
    (LOCKSTEP | {"fanout": 1}, {"fanout": 2}, "lockstep-shape on peer", ["fanout"]),
    (LOCKSTEP, {"nodes": 2, "fanout": 2}, "lockstep-shape on peer", ["nodes", "fanout"]),
    (LOCKSTEP | WASM, NATIVE, "native-lockstep on peer", ["backends"]),
    (LOCKSTEP | WASM | {"float": "ftz"}, {"float": "ieee"}, "ieee-lockstep on float", ["peer"]),
    (INBOX, LOCKSTEP, "pipes-lockstep on inbox", ["peer"]),
    (LOCKSTEP | {"feeds": []}, {"feeds": ["a:t"]}, "pipes-lockstep on feeds", ["peer"]),
    ({"replicas": "all"}, LOCKSTEP, "replicas-lockstep on replicas", ["peer"]),
    ({"replicas": 2, "peer": "none"}, LOCKSTEP, "replicas-lockstep on replicas", ["peer"]),
    (LOCKSTEP | {"group": "g"}, {"peer": "none"}, "needs-lockstep on group", ["peer"]),
    (LOCKSTEP | {"group_size": 0}, {"peer": None}, "needs-lockstep on group_size", []),
    (LOCKSTEP | {"group_members": []}, {"peer": None}, "needs-lockstep on group_members", []),
    ({}, {"group": "G"}, "group-value on group", []),
    (LOCKSTEP, {"replicas": 9}, "replicas-value on replicas", []),

    (UNPLACED, {"place_state": ["0:4"]}, "needs-place on place_state", ["place"]),
    (UNPLACED, {"place_frame": 0}, "needs-place on place_frame", ["place"]),
    (UNPLACED, {"place_out": []}, "needs-place on place_out", ["place"]),
    (UNPLACED, {"place_show": 1}, "needs-place on place_show", ["place"]),
    (PLACED, {"place": None}, "needs-place on place_state",
     ["place_frame", "place_out", "place_show"]),
    (PLACED, {"place_state": None}, "place-key-missing on place", []),
    (PLACED, {"place_frame": None}, "place-key-missing on place", []),
    (PLACED, {"place_out": None}, "place-key-missing on place", []),
    (PLACED, {"place_show": None}, "place-key-missing on place", []),
    (PLACED, {"policy": "on_demand"}, "place-policy on place", ["policy"]),
    (PLACED, {"policy": None}, "place-policy on place", []),
    (PLACED | {"in_flight": "batch"}, {"in_flight": "free"}, "place-policy on place",
     ["in_flight"]),
    (PLACED | PERIODIC, {"in_flight": "free"}, "place-policy on place", ["in_flight"]),
    (PLACED | {"peer": "none"}, LOCKSTEP, "place-lockstep on place", ["peer"]),
    (PLACED | {"place": "split", "fanout": 2}, {"fanout": 1}, "place-split-fanout on place",
     ["fanout"]),
    (PLACED, {"place": "split"}, "place-split-fanout on place", []),
    (PLACED | {"fanout": 32}, {"fanout": 3}, "place-out-fanout on place_out", ["fanout"]),
    (PLACED | {"fanout": 3, "place_out": ["0:12", "12:24"]}, {"place_out": ["0:12", "12:16"]},
     "place-out-fanout on place_out", ["fanout"]),
    (PLACED | {"fanout": 2, "place_out": ["0:8"]}, {"place_out": ["0:4"]},
     "place-out-fanout on place_out", ["fanout"]),
    (PLACED | {"place_state": ["0:4", "8:4"], "place_frame": 8}, {"place_frame": 4},
     "place-frame-in-state on place_frame", ["place_state"]),
    (PLACED | {"replicas": "all"}, {"replicas": 8}, "replicas-place on replicas", ["place"]),

    (NATIVE | {"nice": 0}, WASM, "needs-native on nice", ["backends"]),
    (NATIVE | {"background": False}, METAL, "needs-native on background", ["backends"]),
    (NATIVE | {"device": "cpu"}, {"backends": None}, "needs-native on device", []),
    (NATIVE | {"device": "cpu", "background": True, "nice": 1}, WASM, "needs-native on nice",
     ["background", "device", "backends"]),
    (METAL | {"float": "ftz"}, NATIVE, "float-native on float", ["backends"]),
    (WASM | {"float": "ieee"}, NATIVE, "float-native on float", ["backends"]),
    (WASM | {"float": "ieee"}, GPU_THEN_WASM, "ieee-needs-wasm-only on float", ["backends"]),
    (WASM | {"float": "ieee"}, {"backends": None}, "ieee-needs-wasm-only on float", []),
    (GPU_THEN_WASM | {"task_ms": 50}, METAL, "task-ms-needs-wasm on task_ms", ["backends"]),
    (WASM | {"task_ms": 50}, NATIVE, "task-ms-needs-wasm on task_ms", ["backends"]),
    (NATIVE | {"mem_mb": 64}, METAL, "mem-mb-needs-cpu-backend on mem_mb", ["backends"]),
    (NATIVE | {"cpu": 1}, METAL, "cpu-needs-cpu-backend on cpu", ["backends"]),
    (GPU_THEN_WASM | {"cpu": 1}, {"backends": None}, "cpu-needs-cpu-backend on cpu", []),

    (INBOX, {"inbox": None}, "inbox-type-needs-inbox on inbox_type", []),
    (INBOX, {"inbox_type": None}, "inbox-type-format on inbox", []),

    (JOB | {"peer": "none"}, LOCKSTEP, "job-lockstep on policy", ["peer"]),
    (PLACED, JOB, "job-place on policy", ["place"]),
    (PLACED | {"place": "split", "fanout": 2}, JOB, "job-place on policy", ["place"]),
    (JOB | {"arg": "index"}, {"arg": "view_u32:0"}, "job-arg on arg", ["policy"]),
    (JOB | {"job_base": 0}, CONTINUOUS, "needs-job-policy on job_base", ["policy"]),
    (JOB | {"job_out": "0:4"}, PERIODIC, "needs-job-policy on job_out", ["policy"]),
    (JOB | {"job_payload": "0:4"}, {"policy": None}, "needs-job-policy on job_payload", []),

    ({"colocate_with": "a", "peer": "none"}, LOCKSTEP, "colocate-conflict on colocate_with",
     ["peer"]),
    ({"colocate_with": "a"}, {"replicas": "all"}, "colocate-conflict on colocate_with",
     ["replicas"]),
    ({"colocate_with": "a"}, {"replicas": 1}, "colocate-conflict on colocate_with", ["replicas"]),
]
# fmt: on


@pytest.mark.parametrize(
    ("accepted", "change", "finding", "others"),
    BREAKING_CHANGES,
    ids=[finding for _, _, finding, _ in BREAKING_CHANGES],
)
def test_one_change_gives_one_refusal(accepted, change, finding, others):
    assert reported(accepted) == []
    assert reported(accepted | change) == [finding]
    assert related_keys(accepted | change) == others
    assert not is_accepted(accepted | change)
