"""The manual runs as written, and its generated pages are up to date."""

import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from support.corpus import REPOSITORY
from support.product import findings, rules_found, walklens, write

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
WRITTEN = [page for page in PAGES if page.name not in ("rules.md", "keys.md")]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text("utf-8"))


def test_the_references_match_their_declarations():
    for path, text in runpy.run_path(REPOSITORY / "scripts/references.py")["references"]().items():
        assert path.read_text("utf-8") == text, "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles
            ]


@pytest.mark.skipif(os.name != "posix", reason="the commands are written for a POSIX shell")
@pytest.mark.parametrize(
    "command",
    [
        line
        for page in WRITTEN
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("walklens ")
    ],
)
def test_a_command_runs_as_written(tmp_path, command):
    shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        command, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert done.returncode == int("# exits 1" in command), done.stderr


@pytest.mark.parametrize("code", [block for page in WRITTEN for block in blocks(page, "python")])
def test_a_python_example_runs(code, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    exec(code, {})


def test_the_settings_example_is_sound(tmp_path):
    (settings,) = blocks(REPOSITORY / "docs/command-line.md", "toml")
    write(tmp_path, {"walklens.toml": settings, "legacy/a/program.toml": 'name = "a"\nabi = 05\n'})
    assert [(each["rule"], each["severity"]) for each in findings(tmp_path)] == [
        ("abi-unsupported", "hint")
    ]


def test_the_examples_are_what_they_claim_to_be():
    sound = ["examples/catalog", "examples/dump", "examples/kernels"]
    assert rules_found(REPOSITORY, *sound) == []
    assert walklens(REPOSITORY, "fmt", "--check", *sound).returncode == 0
    faulty = {path for path, _ in rules_found(REPOSITORY, "examples/faulty")}
    files = (
        path
        for path in (REPOSITORY / "examples/faulty").rglob("*")
        if path.suffix in (".toml", ".folio")
    )
    assert faulty == {str(path.relative_to(REPOSITORY)) for path in files}
