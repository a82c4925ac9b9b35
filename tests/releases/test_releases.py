"""What earlier releases documented and stored still gives the results that they gave.

Each folder has a release's Python examples, files in its formats, and what it said of them.
"""

import json
from pathlib import Path

import pytest

from support.corpus import REPOSITORY
from support.product import findings, walklens

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/results.json"))
EXAMPLES = [path for release in RELEASES for path in sorted(release.glob("*.py.txt"))]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_python_example_holds_and_prints_the_same(example, monkeypatch, capsys):
    monkeypatch.chdir(REPOSITORY)
    exec(example.read_text("utf-8"), {})
    printed = example.with_name(example.name.replace(".py.", ".out."))
    assert capsys.readouterr().out == (printed.read_text("utf-8") if printed.exists() else "")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_stored_files_give_the_same_results(release):
    recorded, stored = json.loads((release / "results.json").read_bytes()), release / "stored"
    shown = json.loads(walklens(stored, "show", "--format", "json", ".").stdout)
    now = {"check": findings(stored), "show": [each for each in shown if each["kind"] == "kernel"]}
    for command, objects in recorded.items():
        for old, new in zip(objects, now[command], strict=True):
            new["path"] = Path(new["path"]).as_posix()
            assert {key: new[key] for key in old} == old
