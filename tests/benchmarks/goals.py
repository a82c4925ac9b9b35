"""The speed goals. Each function yields rows: ours and what it is held against, from one run."""

import re
import shutil
import sys
import time
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.probe import REQUESTS, Probe
from benchmarks.tools import PEER_FILES, WALKLENS, in_turns, run_once, taplo, tombi, vize
from support.kernel_logs import long_log
from support.product import write


class Row(NamedTuple):
    work: str
    ours: float
    against: str
    theirs: float
    goal: float
    unit: str = "ms"


def _with_schema(folder, text):
    """Each server gets a catalog of its own."""
    write(folder, {"program/program.toml": text})
    for name in "peer-schema.json", "tombi.toml":
        shutil.copy(PEER_FILES / name, folder / "program")
    return folder / "program/program.toml"


def _forgiving(probe, timer):
    """A peer can lose track of the text in a burst. It is then started again, and tries again."""

    def measure():
        try:
            return timer()
        except TimeoutError:
            probe.stop()
            return timer()

    return measure


def _race(folder, text, label, measures):
    commands = {
        "walklens": [WALKLENS, "server"],
        "taplo": [taplo(), "lsp", "stdio"],
        "tombi": [tombi(), "lsp", "--offline"],
    }
    with ExitStack() as stack:
        probes = [
            stack.enter_context(Probe(_with_schema(folder / name, text), command))
            for name, command in commands.items()
        ]
        for name, rounds, goal in measures:
            if name in REQUESTS:
                timers = [partial(probe.time_request, name) for probe in probes]
            else:
                timers = [getattr(probe, f"time_{name}") for probe in probes]
            timers[1:] = map(_forgiving, probes[1:], timers[1:])
            ours, *others = in_turns(rounds, *timers)
            theirs, peer = min(zip(others, ("taplo", "tombi"), strict=True))
            yield Row(f"{label}: {name}", ours, peer, theirs, goal)


def manifests(folder, random):
    requests = [
        (name, 60, 1) for name in ("hover", "completion", "symbols", "formatting", "tokens")
    ]
    measures = [("edit", 60, 0.5), ("save", 60, 0.5), ("burst", 15, 0.5), *requests]
    for path in inputs.real_manifests():
        name = path.parent.name
        yield from _race(folder / name, path.read_text(), f"Manifest `{name}`", measures)


def long_manifest(folder, random):
    measures = [("edit", 7, 0.1), ("burst", 2, 0.1)]
    yield from _race(folder, inputs.long_manifest(5000), "5,000-line manifest", measures)


def command_line(folder, random):
    many = inputs.catalog(folder / "many", 1000, random)
    names = [str(path.relative_to(many)) for path in many.glob("*/program.toml")]
    schema = (PEER_FILES / "peer-schema.json").as_uri()
    peer = [taplo(), "check", "--no-auto-config", "--schema", schema, *names]
    ours, theirs = in_turns(
        11, partial(run_once, [WALKLENS, "check"], many), partial(run_once, peer, many)
    )
    yield Row("`check` on 1,000 different manifests", ours, "`taplo check`", theirs, 1)
    slips = ("warps      = ", "warps      = 99"), ("policy", "polcy"), ('"periodic"', "'periodic'")
    for name in names[::5]:
        (many / name).write_text((many / name).read_text().replace(*random.choice(slips)))
    commands = [WALKLENS, "check", *names], peer
    ours, theirs = in_turns(11, *(partial(run_once, each, many, 1) for each in commands))
    yield Row("The same, named one by one, a fifth with findings", ours, "`taplo check`", theirs, 1)
    one = [WALKLENS, "check", inputs.real_manifests()[0]]
    ours, theirs = in_turns(
        31, partial(run_once, one), partial(run_once, [sys.executable, "-c", "pass"])
    )
    yield Row("`check` on one manifest", ours, "`python -c pass`", theirs, 6)


def start(folder, random):
    text = inputs.real_manifests()[0].read_text()
    probe = Probe(_with_schema(folder / "ours", text))
    peer = Probe(_with_schema(folder / "taplo", text), [taplo(), "lsp", "stdio"])
    bare = partial(run_once, [sys.executable, "-c", "import pygls.lsp.server"])
    ours, importing, rust = in_turns(11, probe.time_start, bare, peer.time_start)
    yield Row("Start to first diagnostics", ours, "importing pygls", importing, 1.1)
    yield Row("Start to first diagnostics", ours, "taplo", rust, 0)


def large_page(folder, random):
    page = inputs.real_dump(folder, 620, random)["lower-l3"]
    label = f"L3 page, {page.read_text().count(chr(10)):,} lines"
    roundtrip = partial(run_once, [vize(), "dump", "--level", "l3", "--roundtrip", page])
    with Probe(page) as probe:
        # The line still parses, so only the verifier can find the fault.
        orphan = re.sub(r"owner=\d+", "owner=999999", probe.good[probe.line])
        measures = {
            "edit, parse error": (probe.time_edit, 0.5),
            "edit, verifier error": (partial(probe.time_edit, orphan), 0.5),
            "hover": (partial(probe.time_request, "hover"), 0.5),
            "`check`": (partial(run_once, [WALKLENS, "check", page]), 15),
        }
        for name, (measure, goal) in measures.items():
            ours, theirs = in_turns(21, measure, roundtrip)
            yield Row(f"{label}: {name}", ours, "`vize dump --roundtrip`", theirs, goal)
        for name in "tokens", "symbols":
            ours, idle = in_turns(7, partial(_edit_while_busy, probe, name), probe.time_edit)
            yield Row(f"{label}: edit during a request for {name}", ours, "an idle edit", idle, 0)


def _edit_while_busy(probe, name):
    probe.ready()
    client, document = probe.client, probe.document
    pending = client.send_request(REQUESTS[name], document.params)
    time.sleep(0.002)
    began = time.perf_counter()
    client.edit(document, document.line_edit(probe.line, probe.bad(probe.line)))
    client.diagnostics(document, probe.is_flagged)
    spent = 1000 * (time.perf_counter() - began)
    client.result(pending)
    return spent


def catalog_save(folder, random):
    large, small = (
        inputs.catalog(folder / str(n), n, random) / "p1/program.toml" for n in (1000, 10)
    )
    with Probe(large) as among_many, Probe(small) as among_few:
        ours, theirs = in_turns(60, among_many.time_save, among_few.time_save)
        yield Row("Save among 1,000 programs", ours, "among 10", theirs, 2)
        ours, theirs = in_turns(60, *(partial(_save_cpu, each) for each in (among_many, among_few)))
        yield Row("The same, with dependants (CPU time)", ours, "among 10", theirs, 2)


def _save_cpu(probe):
    probe.ready()
    before = probe.client.cpu_seconds()
    probe.client.save(probe.document)
    probe.client.settle()
    return 1000 * (probe.client.cpu_seconds() - before)


def sources(folder, random):
    """The same manifests, with their C and 60 shared headers, and with no C at all.

    Two equal servers can differ by more than these do, so each side gets the best of four.
    """
    with_c, bare = (inputs.source_tree(folder / name, name == "c") for name in ("c", "bare"))
    with ExitStack() as stack:
        beside = [stack.enter_context(Probe(with_c, root=folder / "c")) for _ in range(4)]
        alone = [stack.enter_context(Probe(bare, root=folder / "bare")) for _ in range(4)]
        for probe in beside:
            probe.ready()
            at_field = {"position": probe.document.find("level:f32").range["start"]}
            if not probe.client.request(REQUESTS["definition"], probe.document.params | at_field):
                raise RuntimeError("the sources were not read")
        measures = (
            ("edit", Probe.time_edit, 40, 1.1),
            ("burst", Probe.time_burst, 9, 1.1),
            ("save (CPU time)", _save_cpu, 9, 0),
        )
        for name, measure, rounds, goal in measures:
            times = in_turns(rounds, *(partial(measure, probe) for probe in beside + alone))
            ours, theirs = min(times[: len(beside)]), min(times[len(beside) :])
            yield Row(f"Manifest beside its C: {name}", ours, "with no C", theirs, goal)


def kernel_log(folder, random):
    write(folder, {f"{launches}.log": long_log(launches) for launches in (100_000, 10_000)})
    shows = (partial(run_once, [WALKLENS, "show", f"{n}.log"], folder) for n in (100_000, 10_000))
    ours, theirs = in_turns(5, *shows)
    yield Row("`show` on a kernel log of 100,000 launches", ours, "10,000 launches", theirs, 10)


def resources(folder, random):
    with Probe(_with_schema(folder, inputs.real_manifests()[0].read_text())) as probe:
        for name in REQUESTS:
            probe.time_request(name, may_be_empty=True)
        client, document = probe.client, probe.document
        yield Row("Peak memory, a manifest open", client.memory(), "the budget", 60, 1, "MiB")
        sizes = []
        for n in range(15_000):  # The first 5,000 fill the bounded caches.
            client.edit(document, document.line_edit(probe.line, f"hz = {n}"))
            client.diagnostics(document)
            if n in (4_999, 14_999):
                sizes.append(client.memory("VmRSS"))
        yield Row("Memory after 10,000 more edits", sizes[1], "before", sizes[0], 1.02, "MiB")
        before = client.cpu_seconds()
        time.sleep(3)
        idle = 1000 * (client.cpu_seconds() - before)
        yield Row("CPU time of an idle server", idle, "time passed", 3000, 0.001)


GOALS = (
    manifests,
    long_manifest,
    command_line,
    start,
    large_page,
    catalog_save,
    sources,
    kernel_log,
    resources,
)
