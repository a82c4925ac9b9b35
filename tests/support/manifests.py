"""Manifests given as a mapping of keys to values, and what walklens makes of their text."""

import json

from support.fixture import Fixture

LARGEST_INTEGER = 0xFFFFFFFF
LARGEST_VIEW = 0x700000

VIEW = {"view_bytes": LARGEST_VIEW}
WASM = {"backends": ["wasm"]}
NATIVE = {"backends": ["native"]}
LOCKSTEP = {"peer": "lockstep"}
CONTINUOUS = {"policy": "continuous"}
PERIODIC = {"policy": "periodic", "hz": 30}
JOB = VIEW | {"policy": "job"}
INBOX = VIEW | {"inbox": "0x1000:4:4", "inbox_type": "note"}
PLACED = VIEW | {
    "policy": "continuous",
    "place": "pin",
    "place_state": ["0x100:16"],
    "place_frame": 0x100,
    "place_out": ["0x200:128"],
    "place_show": 0x400,
}


class Verbatim(str):
    """A value that is written as it is, with no quotes added."""


def text_of(keys):
    """The program `tick` with these keys. A key whose value is None is left out."""
    lines = []
    for key, value in ({"name": "tick", "abi": 6} | keys).items():
        if isinstance(value, Verbatim):
            lines.append(f"{key} = {value}\n")
        elif value is not None:
            lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}\n")
    return "".join(lines)


def _key_of_each_line(keys):
    return [line.partition(" =")[0] for line in text_of(keys).split("\n")]


def findings(keys):
    """The findings that need no other file, from the top down."""
    analysis = Fixture(text_of(keys), exact=True).analysis
    return sorted(analysis.findings, key=lambda finding: finding.span)


def reported(keys):
    """Each finding as `rule on key`, where the key is that of the line that it marks."""
    written = _key_of_each_line(keys)
    return [f"{each.rule.id} on {written[each.span.line]}" for each in findings(keys)]


def marked(keys):
    """The text that each finding underlines."""
    source = Fixture(text_of(keys), exact=True).source
    return [source.text_at(each.span) for each in findings(keys)]


def related_keys(keys):
    """The keys that the only finding points to, besides its own."""
    written = _key_of_each_line(keys)
    (finding,) = findings(keys)
    return [written[each.location.span.line] for each in finding.related]


def summary(keys):
    return Fixture(text_of(keys), exact=True).editor.summary()


def is_accepted(keys):
    """Whether mesh's parser takes the manifest, whatever else is said about it."""
    return summary(keys)["debug"] is not None
