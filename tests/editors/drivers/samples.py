"""The project that every test opens."""

import re
import shutil

from support.corpus import REPOSITORY
from support.product import write

MANIFEST = """\
# Draws a plasma effect sixty times a second.
name = "plasma"
abi = 6
nodes = 4
warps = 8
fanout = 4

view_bytes = 0x10000
snap_bytes = 0x200
input = "0x400:1024"
fields = ["frame:u32:0x100", "hue:f32:0x104"]

place = "split"
place_state = ["0:0x400"]
place_frame = 0x100
place_out = ["0x1000:0x4000"]
place_show = 0x6000

policy = "periodic"
hz = 60
"""
FAULTY_MANIFEST = MANIFEST.replace("hz = 60", "hz = 6000")
HZ_LINE = 20
INPUT_LINE = 10

PLAN = """\
[fusion-plan-folio]
stage=s2
walks=2

[fusion-plan-folio.passes]
walk=0 pass=resolve kind=mandatory-lowering fusability=barrier
walk=1 pass=fold kind=optional fusability=fusable
walk=1 pass=prune kind=optional fusability=fusable

"""
FAULTY_PLAN = PLAN.replace("walks=2", "walks=7")
WALKS_LINE = 3
PRUNE_LINE = 8

SINK = """\
name = "sink"
abi = 6
view_bytes = 0x10000
inbox = "0x1000:64:16"
inbox_type = "sample"
"""


def source(name):
    return f'name = "{name}"\nabi = 6\nfeeds = ["sink:sample"]\n'


PROGRAM = "programs/plasma/program.toml"
VARIANT = "programs/plasma/variants/slow.toml"
DUMP = "dumps/002-l2.plan.dump"

# Each would be full of errors if it were read as a manifest or a page.
STRANGERS = {
    "Cargo.toml": '[package]\nname = "other"\n',
    "backup.dump": "-- A database dump\nSET client_encoding = 'UTF8';\n",
    "themes/variants/dark.toml": "[colours]\nbackground = 'black'\n",
}

FILES = {
    PROGRAM: FAULTY_MANIFEST,
    VARIANT: MANIFEST.replace('"plasma"', '"slow"').replace("hz = 60", "hz = 0"),
    "programs/sink/program.toml": SINK,
    "programs/left/program.toml": source("left"),
    DUMP: FAULTY_PLAN,
    "dumps/007-l4.emit.dump": "export function render() {}\n",
    **STRANGERS,
}


def counter_program(project):
    """Adds a program that agrees with its header. Returns the header with one constant moved."""
    header = "#define COUNTER_V_TOTAL 0x0\n#define COUNTER_V_TASKS 0x4 /* u32 */\n"
    writes = "void run(void) { mesh_view_set_u32(view, COUNTER_V_TASKS, 1); }\n"
    fields = 'fields = ["total:u32:0x0", "tasks:u32:0x4"]\n'
    files = {
        "program.toml": 'name = "counter"\nabi = 6\nview_bytes = 0x1000\n' + fields,
        "sexc.json": '{"name": "counter", "kind": "ptx"}',
        "src/counter.c": '#include "layout.h"\n' + writes,
        "src/layout.h": header,
    }
    write(project / "tree/counter", files)
    return header.replace("0x4", "0x8")


def dump_again(folder):
    """A new run whose plan is the same text, with other times."""
    feed = folder / "product-stage-feed.json"
    slower = re.sub(r'("nanos": ?\d+)', r"\g<1>000", feed.read_text())
    shutil.rmtree(folder)
    shutil.copytree(REPOSITORY / "examples/dump", folder)
    feed.write_text(slower)
