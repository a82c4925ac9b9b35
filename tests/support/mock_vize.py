"""A stand-in for vize that replays one recorded run, for tests that may install nothing."""

import json
import sys
from pathlib import Path

RECORDED = Path(__file__).parents[1] / "core/folio/component/recorded"
SOURCE = (RECORDED / "Kinds.vue").read_bytes().decode()

# What the component holds decides what it does. Each call is noted in `calls` beside the program.
_PROGRAM = r"""
import json, os, sys, time
path = sys.argv[-1]
with open(os.path.join(os.path.dirname(sys.argv[0]), "calls"), "a") as calls:
    print(json.dumps({"pid": os.getpid(), "arguments": sys.argv[1:]}), file=calls)
text = open(path, "rb").read()
feed = json.load(open(FEED))
feed["source"]["path"] = path
if b"<!-- slow -->" in text:
    time.sleep(60)
if b"<!-- garbage -->" in text:
    sys.exit(print("hello"))
if b"v-else" in text and sys.argv[1] == "build":
    at = text.index(b"v-else") - text.index(b"<template>") - len("<template>")
    place = "start: Position { offset: %d, line: 1 }, end: Position { offset: %d, line: 1 }"
    sys.exit(
        'Template compilation errors: [CompilerError { code: VElse, message: "no \\"v-if\\".", '
        "loc: Some(SourceLocation { %s }) }]" % (place % (at, at + 6))
    )
if b"v-else" in text:
    feed.update(outcome={"kind": "unavailable", "reason": "template-error"}, pages=[])
if "vapor" in sys.argv:
    outcome = {"kind": "legacy", "reason": "Binding"}
    feed.update(target="vapor", outcome=outcome, pages=[], observed={})
print(json.dumps(feed))
"""


def mock_vize(folder):
    """Writes the program, and returns its path."""
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "vize"
    feed = str(RECORDED / "Kinds.json")
    program.write_text(f"#!{sys.executable} -IS\nFEED = {feed!r}\n{_PROGRAM}")
    program.chmod(0o755)
    return program


def calls_of(program):
    log = program.parent / "calls"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
