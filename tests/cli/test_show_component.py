import json
import os
import threading
import time

import pytest

from support.mock_vize import SOURCE, calls_of, mock_vize
from support.product import walklens, write
from walklens_server.vize.command import find_vize
from walklens_server.vize.compilation import Compilation, CompileFailedError


@pytest.fixture
def vize(tmp_path):
    return mock_vize(tmp_path / "my tools")


def show(tmp_path, vize, text, *arguments):
    write(tmp_path / "project", {"src/Card.vue": text})
    return walklens(tmp_path / "project", "show", "src/Card.vue", "--vize", str(vize), *arguments)


def test_it_prints_the_walks_and_the_culprits_with_their_lines(tmp_path, vize):
    done = show(tmp_path, vize, SOURCE)
    assert done.returncode == 0 and "4 passes in 3 walks" in done.stdout
    assert "Card.vue:7:30" in done.stdout and SOURCE.split("\n")[6].strip() in done.stdout
    assert calls_of(vize)[0]["arguments"][-1] == "src/Card.vue"
    assert [each.name for each in (tmp_path / "project").rglob("*")] == ["src", "Card.vue"]


def test_json_has_the_run(tmp_path, vize):
    (run,) = json.loads(show(tmp_path, vize, SOURCE, "--format", "json").stdout)
    assert (run["kind"], run["source"], run["outcome"]) == ("run", "src/Card.vue", "accepted")
    expected = {"text": ':title="TITLE"', "line": 7, "column": 30, "rule": "non-constant"}
    assert run["culprits"][0].items() >= expected.items()


def test_a_fallback_is_named(tmp_path, vize):
    done = show(tmp_path, vize, SOURCE, "--pipeline", "vapor")
    assert "the older compiler took over (Binding)" in done.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SOURCE.replace("<img", "<img v-else"), 'src/Card.vue:7:18: no "v-if".'),
        (SOURCE + "<!-- garbage -->", "what vize printed is not valid JSON"),
    ],
)
def test_a_component_that_does_not_compile(tmp_path, vize, text, message):
    done = show(tmp_path, vize, text)
    assert done.returncode == 1 and message in done.stderr


@pytest.mark.parametrize(
    ("script", "message"),
    [("kill -SEGV $$", "signal 11"), ("echo 'Usage: vize' >&2; exit 2", "update it with")],
)
def test_a_vize_that_crashes_or_is_too_old_is_named_as_the_cause(tmp_path, vize, script, message):
    vize.write_text(f"#!/bin/sh\n{script}\n")
    assert message in show(tmp_path, vize, SOURCE).stderr


def test_a_missing_vize_says_how_to_install_it(tmp_path):
    done = show(tmp_path, "no-such-vize", SOURCE)
    assert done.returncode == 2 and "npm install" in done.stderr


@pytest.mark.parametrize("entry", ["", ".", "node_modules/.bin"])
def test_a_relative_entry_of_path_is_never_used(tmp_path, monkeypatch, entry):
    planted = mock_vize(tmp_path / "project" / entry)
    monkeypatch.setenv("PATH", entry + os.pathsep + str(tmp_path / "empty"))
    assert show(tmp_path, "vize", SOURCE).returncode == 2 and not calls_of(planted)


def test_a_launcher_does_not_find_its_interpreter_in_the_repository(tmp_path, monkeypatch):
    launcher, planted = tmp_path / "launcher", mock_vize(tmp_path / "project/bin")
    launcher.write_text("#!/usr/bin/env vize\n")
    launcher.chmod(0o755)
    monkeypatch.setenv("PATH", "bin" + os.pathsep + str(tmp_path / "empty"))
    assert show(tmp_path, launcher, SOURCE).returncode == 1 and not calls_of(planted)


def test_vize_is_stopped_at_the_time_limit(tmp_path, vize):
    write(tmp_path, {"Slow.vue": "<!-- slow -->"})
    with pytest.raises(CompileFailedError, match=r"stopped after 0\.2 seconds"):
        Compilation(find_vize(str(vize)), str(tmp_path / "Slow.vue"), time_limit=0.2).run()


def test_cancelling_ends_vize(tmp_path, vize):
    write(tmp_path, {"Slow.vue": "<!-- slow -->"})
    compilation = Compilation(find_vize(str(vize)), str(tmp_path / "Slow.vue"))

    def cancel_once_started():
        while not calls_of(vize):
            time.sleep(0.01)
        compilation.cancel()

    threading.Thread(target=cancel_once_started, daemon=True).start()
    with pytest.raises(CompileFailedError, match="cancelled"):
        compilation.run()
    with pytest.raises(ProcessLookupError):
        os.kill(calls_of(vize)[0]["pid"], 0)
