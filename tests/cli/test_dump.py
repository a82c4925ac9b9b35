"""`walklens dump`, with a stand-in for vize that replays a recorded run."""

import shlex
import sys

import pytest

from support.product import walklens, write
from support.recorded_runs import FEED, RECORDED

STAND_IN = f"""
import json, pathlib, sys
*_, folder, _, source = sys.argv
if "broken" in pathlib.Path(source).read_text():
    sys.exit("the template is broken")
folder = pathlib.Path(folder.removeprefix("--dump-dir="))
folder.mkdir(parents=True, exist_ok=True)
feed = pathlib.Path({str(RECORDED / "plain/feed.json")!r}).read_bytes()
for number, page in enumerate(json.loads(feed)["pages"]):
    name = f"{{number:03}}-{{page['level']}}.{{page['step']}}.dump"
    (folder / name).write_bytes(page["text"].encode())
(folder / {FEED!r}).write_bytes(feed)
sys.stdout.buffer.write(feed)
"""


def dump(folder, *paths):
    write(folder, {"vize.py": STAND_IN})
    command = shlex.join([sys.executable, "-S", "vize.py"])
    return walklens(folder, "dump", *paths, "--out", "out", "--vize", command)


def runs(folder):
    return sorted(path.parent.relative_to(folder / "out").as_posix() for path in folder.rglob(FEED))


def test_each_component_goes_below_its_path_and_a_failure_stops_no_other(tmp_path):
    write(tmp_path, {"src/A.vue": "broken", "src/b/B.vue": "", "lone/C.vue": ""})
    write(tmp_path, {"src/node_modules/x/D.vue": ""})
    done = dump(tmp_path, "src", "lone/C.vue", "src/b/B.vue")
    assert done.returncode == 1 and runs(tmp_path) == ["C.vue", "b/B.vue"]
    assert "A.vue: " in done.stderr and "the template is broken" in done.stderr
    assert "compiled 2 of 3 components" in done.stderr


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        (["a", "b"], "would both go to"),
        (["a/A.vue", "b/A.vue"], "would both go to"),
        (["a", "gone.vue"], "cannot read gone.vue"),
        (["a", "docs/notes.txt"], "is not a .vue file"),
        (["docs"], "no .vue file"),
    ],
)
def test_bad_usage_writes_nothing(tmp_path, paths, cause):
    write(tmp_path, {"a/A.vue": "", "b/A.vue": "", "docs/notes.txt": ""})
    done = dump(tmp_path, *paths)
    assert done.returncode == 2 and cause in done.stderr and not (tmp_path / "out").exists()


def test_a_component_that_now_fails_loses_its_old_run_and_nothing_else(tmp_path):
    write(tmp_path, {"src/A.vue": ""})
    dump(tmp_path, "src")
    kept = {"notes.txt": "mine", "001-l2.lower.dump": "edited by hand"}
    write(tmp_path / "out/A.vue", kept)
    write(tmp_path, {"src/A.vue": "broken"})
    assert dump(tmp_path, "src").returncode == 1
    assert {path.name: path.read_text() for path in (tmp_path / "out/A.vue").iterdir()} == kept


def test_an_excluded_run_is_not_written_over(tmp_path):
    write(
        tmp_path, {"src/A.vue": "", f"out/A.vue/{FEED}": "{}", "walklens.toml": 'exclude = ["out"]'}
    )
    assert dump(tmp_path, "src").returncode == 2
    assert (tmp_path / "out/A.vue" / FEED).read_text() == "{}"


def test_a_file_in_place_of_the_folder_is_named_and_kept(tmp_path):
    write(tmp_path, {"src/A.vue": "", "out": "mine"})
    done = dump(tmp_path, "src")
    assert done.returncode == 2 and "cannot make the folder out" in done.stderr
    assert (tmp_path / "out").read_text() == "mine"
