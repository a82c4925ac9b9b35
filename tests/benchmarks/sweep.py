"""Every request and command on each kind of file, small and large, and how they grow."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import inputs
from benchmarks.probe import REQUESTS, Probe
from benchmarks.tools import WALKLENS, in_turns, peak_memory, run_once
from support.product import write

_COMMANDS = {"check": ["check"], "fmt": ["fmt", "--check"], "show": ["show"]}


def _files(folder, random, scale):
    """One file of each kind. At scale 1 they are of everyday size, and at 1,000 very large."""
    texts = {
        "manifest": ("doom/program.toml", inputs.long_manifest(50 * scale)),
        "plan": ("plan.folio", inputs.plan(20 * scale, random)),
        "remarks": ("remarks.folio", inputs.remarks(20 * scale, random)),
        "kernel": ("kernel.folio", inputs.kernel(scale // 4)),
    }
    write(folder, dict(texts.values()))
    files = {kind: folder / name for kind, (name, _) in texts.items()}
    run_once([WALKLENS, "fmt", files["manifest"]])
    pages = inputs.real_dump(folder, scale, random)
    kinds = {
        "L2": "lower-l2",
        "provenance": "provenance-l2",
        "L3": "lower-l3",
        "values": "values-l3",
    }
    return files | {kind: pages[name] for kind, name in kinds.items()}


def _on_server(path, request):
    """Milliseconds and added MiB to open a file and, if asked, to answer one request on it."""
    # In an empty workspace, so that no scan has read this file or its neighbours before.
    with TemporaryDirectory() as empty, Probe(path, root=Path(empty)) as probe:
        probe.launch()
        client = probe.client
        # A first small use of the language, so that its imports are not counted.
        probe.open("".join(probe.text.splitlines(keepends=True)[:8]))
        client.request(REQUESTS[request or "symbols"], probe.document.params)
        client.close(probe.document)
        client.settle()
        before, began = client.memory("VmRSS"), perf_counter()
        probe.open()
        client.diagnostics(probe.document)
        if request:
            began = perf_counter()
            client.request(REQUESTS[request], probe.document.params)
        return 1000 * (perf_counter() - began), client.memory() - before


def _on_command_line(path, command, floor):
    line = [WALKLENS, *_COMMANDS[command], str(path)]
    return min(run_once(line) for _ in range(3)), peak_memory(line) - floor


def requests(folder, random):
    """Rows of a table: a median in milliseconds for each kind, as small / large."""
    sizes = [_files(folder / str(scale), random, scale) for scale in (1, 1000)]
    cells = {name: [] for name in ("lines", "edit", "save", *REQUESTS, *_COMMANDS)}
    for kind in sizes[0]:
        small, large = (_every_measure(files[kind]) for files in sizes)
        for name, row in cells.items():
            row.append(f"{_short(small[name])} / {_short(large[name])}")
    yield ["small / large", *sizes[0]]
    yield from ([name, *row] for name, row in cells.items())


def _every_measure(path):
    with Probe(path) as probe:
        timers = {"edit": probe.time_edit, "save": probe.time_save}
        timers |= {name: partial(probe.time_request, name, may_be_empty=True) for name in REQUESTS}
        for name, words in _COMMANDS.items():
            timers[name] = partial(run_once, [WALKLENS, *words, path])
        times = {name: in_turns(3, timer)[0] for name, timer in timers.items()}
    return times | {"lines": probe.text.count("\n")}


def _short(number):
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}"


def growth(folder, random):
    """Rows of a table: by what factor time and added memory grow with ten times the input."""
    sizes = [_files(folder / str(scale), random, scale) for scale in (200, 2000)]
    for files, programs in zip(sizes, (300, 3000), strict=True):
        files["catalog"] = inputs.catalog(folder / f"catalog-{programs}", programs, random)
    tiny = _files(folder / "tiny", random, 1) | {
        "catalog": inputs.catalog(folder / "one", 1, random)
    }
    yield ["time, memory", "open", "symbols", "tokens", "check", "fmt"]
    for kind in sizes[0]:
        measures = [partial(_on_server, request=each) for each in (None, "symbols", "tokens")]
        row = ["–"] * 3 if kind == "catalog" else [_ratios(sizes, kind, each) for each in measures]
        for command in "check", "fmt":
            floor = peak_memory([WALKLENS, *_COMMANDS[command], str(tiny[kind])])
            row.append(
                _ratios(sizes, kind, partial(_on_command_line, command=command, floor=floor))
            )
        yield [kind, *row]


def _ratios(sizes, kind, measure):
    """The best of three. Less than 1 MiB cannot be told from the allocator's own slack."""
    samples = [[measure(files[kind]) for files in sizes] for _ in range(3)]
    (small_time, small_memory), (time, memory) = (
        map(min, zip(*column, strict=True)) for column in zip(*samples, strict=True)
    )
    return f"{time / small_time:.1f}×, {max(memory, 1) / max(small_memory, 1):.1f}×"
