"""The server in a workspace of many dumps: typing during the scan, and unrelated file events."""

import shutil
from statistics import median
from time import perf_counter, sleep

from benchmarks import inputs
from benchmarks.goals import Row
from benchmarks.probe import Probe
from support.product import write


def _workspace(folder, runs, random):
    """A manifest to type in, above real runs. Every fiftieth has pages of thousands of lines."""
    for size in 5, 100:
        inputs.real_dump(folder / f"run{size}", size, random)
    for n in range(runs):
        shutil.copytree(folder / f"run{5 if n % 50 else 100}/dump", folder / f"root/dumps/{n}")
    write(folder, {"root/program.toml": inputs.real_manifests()[0].read_text()})
    return Probe(folder / "root/program.toml")


def _time_keystroke(probe):
    """Unlike `Probe.time_edit`, it does not wait for the server to come to rest."""
    client, document = probe.client, probe.document
    client.edit(document, document.line_edit(probe.line, probe.good[probe.line]))
    client.diagnostics(document)
    sleep(0.01)
    began = perf_counter()
    client.edit(document, document.line_edit(probe.line, probe.bad(probe.line)))
    client.diagnostics(document, probe.is_flagged)
    return 1000 * (perf_counter() - began)


def _has_scanned(probe):
    values = (each.get("params", {}) for each in probe.client.notifications)
    return any(each and each.get("value", {}).get("kind") == "end" for each in values)


def workspace_scan(folder, random):
    with _workspace(folder / "large", 500, random) as probe:
        probe.launch()
        probe.open()
        busy, deadline = [], perf_counter() + 60
        while not _has_scanned(probe) and perf_counter() < deadline:
            busy.append(_time_keystroke(probe))
        idle = median(_time_keystroke(probe) for _ in range(30))
        against = "an idle edit plus 5 ms"
        yield Row("An edit while the workspace scan runs", median(busy), against, idle + 5, 1)
        slow = sorted(busy)[len(busy) * 95 // 100]
        yield Row("The same, 95th percentile", slow, against, idle + 5, 1)

        events = [{"uri": f"{probe.client.root.as_uri()}/{n}.o", "type": 1} for n in range(20_000)]
        probe.client.notify("workspace/didChangeWatchedFiles", {"changes": events})
        began = perf_counter()
        _time_keystroke(probe)
        spent = 1000 * (perf_counter() - began)
        yield Row("Two edits after 20,000 unrelated file events", spent, "the budget", 100, 1)

    seconds = []
    for runs in 500, 50:
        with _workspace(folder / str(runs), runs, random) as probe:
            probe.launch()
            probe.client.settle(0.1)
            seconds.append(probe.client.cpu_seconds())
    yield Row("Start and scan of 500 runs (CPU time)", seconds[0], "of 50", seconds[1], 12, "s")
