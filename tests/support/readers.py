"""The inputs that are neither a manifest nor a page: texts to start from, and what must hold."""

import json
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from support.corpus import REPOSITORY
from support.exercise import Exercise
from support.recorded_runs import FEED, RECORDED
from support.stage_samples import SAMPLES
from walklens_server.cli.main import main


class Reader(NamedTuple):
    seeds: list[str]
    check: Callable  # Takes a text and a `Random`, and raises if walklens mishandles the text.


def _texts(folder, pattern):
    return [path.read_bytes().decode() for path in sorted(folder.glob(pattern))]


_SOURCES = REPOSITORY / "examples/sources"
(_MANIFEST,) = _texts(_SOURCES, "programs/*/program.toml")
(_HEADER,) = _texts(_SOURCES, "**/*.h")
(_CODE,) = _texts(_SOURCES, "**/*.c")
_LOOKUP = 'void find(mesh_ctx *ctx) { mesh_ctx_find(ctx, "drain", 5, &slot); }\n'
_FRONT_MATTER = "---\nsource: tests/lower.rs\nexpression: page\n---\n"
_PAGES = [*_texts(REPOSITORY, "examples/dump/002-*"), *SAMPLES.values()]
_LOGS = _texts(REPOSITORY, "examples/kernels/*.log")
_FEEDS = _texts(RECORDED, "*/feed.json")


def _check_c(text, random):
    manifest = _MANIFEST.replace('"lantern"', '"tick"')
    Exercise("tick/program.toml", manifest, {"tick/src/tick.c": text}).everything(random)


def _check_snapshot(text, random):
    Exercise("a.snap", _FRONT_MATTER + _PAGES[0] + text).everything(random)


def _check_log(text, random):
    _show_and_compare("run.log", text, random.choice(_LOGS), random)


def _check_feed(text, random):
    _show_and_compare(FEED, text, random.choice(_FEEDS), random)


def _show_and_compare(name, text, sound_text, random):
    with TemporaryDirectory() as folder:
        damaged, sound = Path(folder, "damaged", name), Path(folder, "sound", name)
        for path, content in (damaged, text), (sound, sound_text):
            path.parent.mkdir()
            path.write_bytes(content.encode())
        output_format = random.choice(["text", "json", "html"])
        _run(["show", str(damaged)], output_format)
        _run(["diff", *random.sample([str(damaged), str(sound)], 2)], output_format)


def _run(command, output_format):
    """The command gives a result or says why not, and passes on no terminal escape."""
    with redirect_stdout(StringIO()) as output, redirect_stderr(StringIO()) as messages:
        main([*command, "--format", output_format])
    printed = output.getvalue() + messages.getvalue()
    assert printed and "\x1b" not in printed and "internal error" not in printed, printed
    if output_format == "json" and output.getvalue():
        json.loads(output.getvalue())


READERS = {
    "c": Reader([_HEADER + _CODE + _LOOKUP], _check_c),
    "snapshot": Reader(_PAGES, _check_snapshot),
    "log": Reader(_LOGS, _check_log),
    "feed": Reader(_FEEDS, _check_feed),
}
