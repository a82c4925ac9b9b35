"""`walklens dump`: compiles components with vize into a tree of runs."""

import os
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from walklens_core.folio.runs.feed import FEED_NAMES, FeedError, load_feed
from walklens_core.language import limits
from walklens_core.project.files import is_within
from walklens_core.text.wording import counted
from walklens_server.cli.console import say, with_progress
from walklens_server.cli.inputs import Input, Inputs
from walklens_server.cli.workers import usable_cores
from walklens_server.disk import Disk
from walklens_server.vize.command import VizeNotFoundError, find_vize
from walklens_server.vize.compilation import Compilation, CompileFailedError


def main(arguments: Namespace) -> int:
    inputs = Inputs(arguments)
    components = _by_destination(inputs, arguments.paths, arguments.out)
    if inputs.failures:
        return 2
    if not components:
        say(f"there is no .vue file to compile in {', '.join(arguments.paths)}")
        return 2
    try:
        vize = find_vize(arguments.vize)
    except VizeNotFoundError as error:
        say(str(error))
        return 2
    try:
        os.makedirs(arguments.out, exist_ok=True)
    except OSError as error:
        say(f"cannot make the folder {arguments.out}: {error.strerror}")
        return 2
    compilations = [
        Compilation(vize, each.name, arguments.pipeline, dump_folder=destination)
        for destination, each in components.items()
    ]
    failed = _run_all(compilations)
    done = f"compiled {len(components) - failed:,} of {counted(len(components), 'component')}"
    inputs.summarise(f"{done} into {arguments.out}", "compile")
    return int(failed > 0)


def _by_destination(inputs: Inputs, names: list[str], out: str) -> dict[str, Input]:
    components: dict[str, Input] = {}
    for name in names:
        for each in inputs.add([name], _components):
            below = os.path.basename(name) if each.is_named else os.path.relpath(each.name, name)
            destination = os.path.join(out, below)
            if each.stdin is not None or not each.name.endswith(".vue"):
                inputs.fail(name, f"{name} is not a .vue file or a folder")
            elif destination in components:
                both = f"{components[destination].name} and {each.name}"
                advice = "name a folder that holds both, or dump them apart"
                inputs.fail(name, f"{both} would both go to {destination}; {advice}")
            elif obstacle := _obstacle(inputs, out, destination):
                inputs.fail(name, f"nothing is written: {destination} {obstacle}")
            components[destination] = each
    return components


def _components(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if name.endswith(".vue")]


def _obstacle(inputs: Inputs, out: str, destination: str) -> str | None:
    """Why a run may not go to `destination`, if something is there already."""
    disk, route = inputs.disk, inputs.route_of(destination)
    if not is_within(disk.resolve(route), disk.resolve(inputs.route_of(out))):
        return f"leads out of {out} by a link"
    if inputs.project.is_file(route):
        return "is a file; choose another --out"
    earlier = os.path.join(route, FEED_NAMES[0])
    why = inputs.project.scope.why_protected(earlier) if disk.stamp(earlier) else None
    return why and f"holds a run, and {why}"


def _run_all(compilations: list[Compilation]) -> int:
    """Say what failed, in order, and return how many did."""
    failed = 0
    # One more than the cores, since each waits a part of its time for a process to start.
    with ThreadPoolExecutor(usable_cores() + 1) as pool:
        try:
            pending = [pool.submit(_complaints, each) for each in compilations]
            for future in with_progress(pending):
                failed += bool(future.result())
                for complaint in future.result():
                    say(complaint)
        finally:
            for each in compilations:
                each.cancel()
    return failed


def _complaints(compilation: Compilation) -> list[str]:
    feed_path = os.path.join(compilation.dump_folder or "", FEED_NAMES[0])
    earlier = Disk().stamp(feed_path)
    try:
        compilation.run()
    except CompileFailedError as failure:
        if earlier and not compilation.is_cancelled and Disk().stamp(feed_path) == earlier:
            _remove_run(feed_path)
        with suppress(OSError):
            return failure.sentences(
                compilation.path, Disk().read(compilation.path, limits.FILE_BYTES)
            )
        return failure.sentences(compilation.path, b"")
    return []


def _remove_run(feed_path: str) -> None:
    """An earlier run would pass for this one. Only what its feed records, byte for byte, goes."""
    disk, folder = Disk(), os.path.dirname(feed_path)
    with suppress(FeedError, OSError):
        for number, page in enumerate(load_feed(disk, feed_path).pages):
            path = os.path.join(folder, f"{number:03}-{page.name}.dump")
            written = page.text.encode()
            is_there = os.path.dirname(path) == folder and disk.stamp(path)
            if is_there and disk.read(path, len(written) + 1) == written:
                os.unlink(path)
        os.unlink(feed_path)
        os.rmdir(folder)
