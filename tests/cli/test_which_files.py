"""One decision says which files count, however they are reached."""

import os

import pytest

from support.product import CONSUMER, MANIFEST, PLAN, PRODUCER, rules_found, walklens, write
from walklens_core.analysis import open_project
from walklens_core.project.discovery import discover
from walklens_server.disk import Disk

FAULTY = MANIFEST + "warps  = 99\n"
WRONG_PRODUCER = PRODUCER.replace(":drop", ":flood")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links")


def test_what_git_keeps_is_checked_and_the_summary_names_the_rest(tmp_path):
    folders = "programs", "out", "node_modules", "gen"
    write(tmp_path, {f"{folder}/tick/program.toml": FAULTY for folder in folders})
    write(tmp_path, {".gitignore": "*\n!*/\n!*.toml\nout/\n", "walklens.toml": 'exclude = ["gen"]'})
    assert rules_found(tmp_path) == [("programs/tick/program.toml", "warps-range")]
    assert walklens(tmp_path, "check").stderr == (
        "walklens: 1 error in 1 file; skipped gen (excluded by settings); "
        "out (ignored by .gitignore); node_modules (dependencies or caches)\n"
    )


@pytest.mark.parametrize("folder", ["drain", "vendor", "venv"])
def test_a_catalog_has_every_program_whatever_git_or_its_name_says(tmp_path, folder):
    write(tmp_path, {"c/pump/program.toml": WRONG_PRODUCER, f"c/{folder}/program.toml": CONSUMER})
    write(tmp_path, {".gitignore": "c/*\n"})
    found = rules_found(tmp_path, "c/pump/program.toml")
    assert found == [("c/pump/program.toml", "feed-type-mismatch")]
    (tmp_path / ".gitignore").unlink()
    assert (f"c/{folder}/program.toml", "feed-type-mismatch") in rules_found(tmp_path)


@posix_only
@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("a-current", "c/pump"),
        ("c/a-latest", "pump"),
        ("c/copy/program.toml", "../pump/program.toml"),
        ("a-package", "node_modules/x"),
        ("c/up", "../.."),
    ],
)
def test_a_link_changes_no_verdict(tmp_path, link, target):
    root = tmp_path / "root"
    write(root, {"c/pump/program.toml": WRONG_PRODUCER, "c/drain/program.toml": CONSUMER})
    write(root, {"node_modules/x/program.toml": FAULTY, "../beside/program.toml": FAULTY})
    before = rules_found(root)
    (root / link).parent.mkdir(exist_ok=True)
    (root / link).symlink_to(target)
    assert rules_found(root) == before and len(before) == 2


@posix_only
def test_a_file_named_through_a_link_has_its_real_catalog_and_is_checked_once(tmp_path):
    write(tmp_path, {"c/pump/program.toml": WRONG_PRODUCER, "c/drain/program.toml": CONSUMER})
    (tmp_path / "current").symlink_to("c/pump")
    found = rules_found(tmp_path, "current/program.toml", "c/pump", "current")
    assert found == [("current/program.toml", "feed-type-mismatch")]
    name = "current/../drain/program.toml"
    assert rules_found(tmp_path, name) == [(name, "feed-type-mismatch")]


@posix_only
def test_a_link_whose_own_name_or_place_is_ours_is_checked(tmp_path):
    write(tmp_path, {"store/1f3a": FAULTY, "store/sets/fast.toml": FAULTY, "tick/x": ""})
    (tmp_path / "tick/program.toml").symlink_to("../store/1f3a")
    (tmp_path / "tick/variants").symlink_to("../store/sets")
    assert rules_found(tmp_path) == [
        ("tick/program.toml", "warps-range"),
        ("tick/variants/fast.toml", "warps-range"),
    ]


@pytest.mark.parametrize(
    ("patterns", "is_excluded"),
    [
        ('"third/"', True),
        ('"./third"', True),
        ('"./third/**"', True),
        ('"third/", "!third/tick/"', True),
        ('"third/**", "!third/tick/**"', True),
        ('"third/*", "!third/tick/"', False),
        ('"*", "!*/", "!*.toml"', False),
        ('"./tick"', False),
    ],
)
@pytest.mark.parametrize("inner", [{}, {"third/walklens.toml": "[rules]\n"}])
def test_a_search_and_a_named_file_agree_on_excludes(tmp_path, patterns, is_excluded, inner):
    path = "third/tick/program.toml"
    write(tmp_path, {"walklens.toml": f"exclude = [{patterns}]\n", path: FAULTY, **inner})
    expected = [] if is_excluded else [(path, "warps-range")]
    assert rules_found(tmp_path) == rules_found(tmp_path, path) == expected


@pytest.mark.parametrize(
    ("pyproject", "is_ours"),
    [
        ("# No tool.walklens here: see the root.\n", False),
        ('[project]\ndescription = "uses tool.walklens"\n[broken\n', False),
        ("[tool.walklens-other]\n", False),
        ("[tool]\nwalklens = { codeLens = false }\n", True),
        ('[ tool . "walklens" ]\n', True),
    ],
)
def test_a_pyproject_holds_settings_only_if_it_has_our_table(tmp_path, pyproject, is_ours):
    write(tmp_path, {"walklens.toml": 'exclude = ["gen/"]\n', "sub/pyproject.toml": pyproject})
    write(tmp_path, {"sub/gen/tick/program.toml": FAULTY})
    assert len(rules_found(tmp_path)) == is_ours


@pytest.mark.parametrize("name", ["gone.txt", "gen/program.toml"])
def test_a_missing_path_fails_even_if_it_would_be_passed_over(tmp_path, name):
    write(tmp_path, {"walklens.toml": 'exclude = ["gen/"]\n'})
    done = walklens(tmp_path, "check", "--only-claimed", name)
    assert done.returncode == 2 and f"cannot read {name}" in done.stderr


def test_a_search_does_not_depend_on_inode_numbers(tmp_path, monkeypatch):
    write(tmp_path, {"a/x.folio": PLAN, "b/x.folio": PLAN})
    real_stat = os.stat

    def stat_without_inodes(*arguments, **options):
        mode, _, *rest = real_stat(*arguments, **options)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(os, "stat", stat_without_inodes)
    listings = discover(open_project(Disk()), str(tmp_path))
    assert sum(len(listing.found) for listing in listings) == 2
