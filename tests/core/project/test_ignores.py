"""A search prunes what git would ignore, and never what git would keep."""

import os
import random
import subprocess

import pytest

from support.product import write
from walklens_core.analysis import open_project
from walklens_core.project.discovery import discover
from walklens_server.disk import Disk

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file names")

FOLDERS = ["a", "b", "ab", "out", "é", "a b", "#c", "!d"]
FILES = ["program.toml", "a.folio", "b.dump", "é.folio"]
PLAIN_PARTS = [*FOLDERS[:6], *FILES, "*", "**", "*.toml", "*.folio", "a*", "?", "??", "[ab]"]
PLAIN_PARTS += ["[!a]", "[a-c]*", "\\#c", "\\!d", "a\\ b", "*b", "A"]
ODD_PARTS = ["[[:alpha:]]", "[a", "a**", "**b", "***", "[]a]", "[a\\]]", "*a*b*.*o*", "a\\", " a"]
ODD_PARTS += ["[^a]", "[z-a]", ".", "..", "", "a ", "a\t", "[a/b]", "[+-9]*", "[a-]"]


def git(folder, *arguments, stdin=b""):
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}
    command = ["git", "-c", f"core.excludesFile={os.devnull}", "-c", "core.ignoreCase=false"]
    done = subprocess.run(
        [*command, *arguments], cwd=folder, input=stdin, capture_output=True, env=env
    )
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def searched(folder):
    listings = discover(open_project(Disk()), str(folder))
    return {os.path.relpath(path, folder) for listing in listings for path in listing.paths}


def random_ignore_file(chance, parts):
    lines = []
    for _ in range(chance.randint(1, 5)):
        body = "/".join(chance.choices(parts, k=chance.choice([1, 1, 1, 2, 2, 3])))
        start, end = chance.choice(["", "", "!", "!", "/", "!/"]), chance.choice(["", "", "/", " "])
        lines.append(start + body + end)
    return chance.choice(["\n", "\r\n"]).join([*lines, ""])


@pytest.mark.parametrize("has_odd_patterns", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_a_search_agrees_with_git_on_random_trees(tmp_path, seed, has_odd_patterns):
    chance, files, ignore_files = random.Random(seed), {"kept.folio": ""}, {}
    parts = PLAIN_PARTS + ODD_PARTS if has_odd_patterns else PLAIN_PARTS
    for tree in range(60):
        folders = [[f"t{tree}", *chance.choices(FOLDERS, k=chance.randint(0, 3))] for _ in range(8)]
        files |= {"/".join([*each, chance.choice(FILES)]): "" for each in folders}
        for folder in [f"t{tree}"], chance.choice(folders)[:2]:
            ignore_files["/".join([*folder, ".gitignore"])] = random_ignore_file(chance, parts)
    write(tmp_path, files | ignore_files)
    git(tmp_path, "init")
    git(tmp_path, "add", "--force", "--", *chance.sample(sorted(files), 20))
    answer = git(tmp_path, "check-ignore", "-z", "--stdin", stdin="\0".join(files).encode())
    kept = files.keys() - answer.decode().split("\0")
    assert 20 < len(kept) < len(files) - 20
    found = searched(tmp_path)
    assert kept - found == set()
    assert has_odd_patterns or found == kept


@pytest.mark.parametrize("version", ["2", "3", "4"])
@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
@pytest.mark.parametrize("split", ["--split-index", "--no-split-index"])
def test_a_tracked_file_is_kept_in_every_form_of_index(tmp_path, version, hash_name, split):
    tracked = {"a.folio", f"out/{'long' * 40}/x.folio", "out/y.folio"}
    write(tmp_path, dict.fromkeys([*tracked, "out/z.folio"], "") | {".gitignore": "out/\n"})
    git(tmp_path, "init", f"--object-format={hash_name}")
    git(tmp_path, "add", "--force", *tracked)
    if version != "2":
        git(tmp_path, "update-index", "--skip-worktree", "a.folio")
    git(tmp_path, "update-index", "--index-version", version, split)
    assert searched(tmp_path) == tracked


def test_a_repository_is_not_bound_by_ignore_files_above_it(tmp_path):
    write(tmp_path, {".gitignore": "*.dump\n", "inner/.git/HEAD": "", "inner/a.dump": ""})
    write(tmp_path, {"inner/b.folio": "", "c.dump": ""})
    assert searched(tmp_path) == {"inner/a.dump", "inner/b.folio"}
    assert searched(tmp_path / "inner") == {"a.dump", "b.folio"}


@pytest.mark.parametrize("ignore_file", [".gitignore", "out/.gitignore"])
@pytest.mark.parametrize("pattern", ["*", "*.dump", "run/"])
def test_ignore_files_that_hide_everything_are_set_aside(tmp_path, ignore_file, pattern):
    write(tmp_path, {ignore_file: pattern, "out/run/a.dump": "", "out/node_modules/x/b.folio": ""})
    assert searched(tmp_path / "out") == {"run/a.dump"}


def test_a_large_folder_is_searched_in_many_steps(tmp_path):
    write(tmp_path, {f"{number}.dump": "" for number in range(500)})
    listings = list(discover(open_project(Disk()), str(tmp_path)))
    assert len(listings) > 5 and len(listings[-1].found) == 500
