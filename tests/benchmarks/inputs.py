"""Benchmark inputs, generated from a seed so that each run can meet new ones."""

import shutil
import subprocess

from benchmarks.tools import vize
from support.corpus import CORPUS, REPOSITORY
from support.product import write

_WORDS = ("frames", "rays", "tiles", "hits", "stalls", "keys", "bytes", "drops", "laps", "sums")


def real_manifests():
    """Three of mesh's own where the corpus is at hand, otherwise two of our examples."""
    names = "doom", "pipesink", "pathtrace"
    real = [CORPUS / "manifest/real" / name / "program.toml" for name in names]
    return real if CORPUS.is_dir() else sorted(REPOSITORY.glob("examples/catalog/*/*.toml"))[:2]


def long_manifest(lines):
    """A manifest has 54 keys and no value over several lines, so a long one is comments."""
    text = real_manifests()[0].read_text()
    notes = range(lines - text.count("\n"))
    return "".join(f"# note {n}: the pose is at 0x0 and the keys at 0x28\n" for n in notes) + text


def manifest(number, random):
    """A sound program about as large as a real one. Every tenth has an inbox, fed by the next."""
    base = 16 * random.randrange(64)
    labels = random.sample(_WORDS, random.randint(4, 10))
    fields = [
        f"{word}_{random.randrange(99)}:u32:{base + 4 * n:#x}" for n, word in enumerate(labels)
    ]
    keys = {
        "name": f'"p{number}"',
        "abi": 6,
        "view_bytes": hex(0x4000 + 0x100 * random.randrange(4096)),
        "snap_bytes": hex(0x500 + 4 * random.randrange(256)),
        "nodes": random.randint(1, 32),
        "warps": random.randint(1, 32),
        "policy": '"periodic"',
        "hz": random.randint(1, 1000),
        "fanout": random.randint(1, 32),
        "input": 2 ** random.randint(4, 10),
        "counters": labels[:4],
        "fields": fields,
        "autostart": "false",
        "backends": random.choice([["cuda"], ["cuda", "metal"], ["cuda", "metal", "wasm"]]),
    }
    if number % 10 == 0:
        keys |= {"inbox": '"0x1000:64:32"', "inbox_type": f'"msg_{number}"'}
    if number % 10 == 1:
        keys["feeds"] = [f"p{number - 1}:msg_{number - 1}"]
    head = f"# p{number}: counts {' and '.join(labels[:2])}\n# revision {random.randrange(10**6)}\n"
    return head + "".join(f"{key:<10} = {value}\n" for key, value in keys.items()).replace("'", '"')


def catalog(folder, size, random):
    write(folder, {f"p{n}/program.toml": manifest(n, random) for n in range(size)})
    return folder


def source_tree(folder, has_sources):
    """The manifest of the example tree. Like a real one, its C reaches 60 files and 300 KB."""
    example = REPOSITORY / "examples/sources"
    program = "programs/lantern/program.toml"
    left_out = () if has_sources else ("src", "packages")
    shutil.copytree(example, folder, ignore=shutil.ignore_patterns(*left_out))
    if not has_sources:
        return folder / program
    files = {"programs/lantern/src/all.h": "".join(f'#include "abi/{n}.h"\n' for n in range(60))}
    for n in range(60):
        lines = (
            f"#define ABI{n}_WORD_{k} {4 * k:#x}u /* u32 word {k} of part {n} */\n"
            for k in range(90)
        )
        files[f"packages/abi-{n}/include/abi/{n}.h"] = "".join(lines)
    write(folder, files)
    return folder / program


def plan(passes, random):
    records, walk, fuses = [], -1, False
    for n in range(passes):
        is_fusable = random.random() < 0.7
        walk += not (is_fusable and fuses)
        fuses = is_fusable
        kind = "optional fusability=fusable" if fuses else "mandatory-lowering fusability=barrier"
        records.append(f"walk={walk} pass={random.choice(_WORDS)}-{n} kind={kind}\n")
    head = f"[fusion-plan-folio]\nstage=s2\nwalks={walk + 1}\n\n[fusion-plan-folio.passes]\n"
    return head + "".join(records) + "\n"


def remarks(entries, random):
    lines = (
        f's2.hoist-static missed static-subtree @{9 * n}:{9 * n + 8} tag="{random.choice(_WORDS)}" '
        'blocker="child" op="ui.if"\n'
        for n in range(entries)
    )
    return "[remarks]\n\n[remarks.entries]\n" + "".join(lines) + "\n"


def kernel(opts):
    axes = "type=global size=1024\ntype=global size=512\ntype=reduce size=256\n"
    head = f"[kernel-folio]\ntarget=cuda\ndtype=float32\nreduce=add\n\n[kernel-folio.axes]\n{axes}"
    return head + "\n[kernel-folio.opts]\n" + "SWAP(0, swap=1)\n" * opts + "UPCAST(0, 4)\n\n"


def real_dump(folder, items, random):
    """vize's own pages for a list of `items`. 620 give an L3 page of 18,000 lines."""
    rows = (
        f'<li :class="c{n}" @click="pick({n})"><b v-if="{random.choice(_WORDS)}[{n}]">'
        f"{{{{ a{n} }}}}</b><i v-else>none</i></li>\n"
        for n in range(items)
    )
    write(folder, {"List.vue": f"<template><ul>\n{''.join(rows)}</ul></template>\n"})
    command = [vize(), "dump", "--all-levels", "--json", "--pipeline", "ssr", "--dump-dir", "dump"]
    subprocess.run([*command, "List.vue"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return {
        path.suffixes[0][1:] + "-" + path.name[4:6]: path for path in folder.glob("dump/*.dump")
    }
