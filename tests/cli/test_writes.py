"""What `fmt` and `check --fix` must leave alone."""

import os

import pytest

from support.corpus import REPOSITORY
from support.product import MANIFEST, PLAN, rules_found, walklens, write
from walklens_core.language import limits
from walklens_server.disk import replace_file

# Both commands would change this.
UNTIDY = MANIFEST.replace("abi    = 6", "abi=06")
CONFLICT = "<<<<<<< HEAD\nwarps = 2\nnodes = 2\n=======\nnodes = 4\nwarps = 2\n>>>>>>> topic\n"
WRITERS = pytest.mark.parametrize("command", [["fmt"], ["check", "--fix"]], ids=["fmt", "fix"])
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and owners")


def text_of(path):
    return path.read_bytes().decode()


@WRITERS
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_conflict_is_named_once_and_left_alone(tmp_path, command, newline):
    files = {
        "a.folio": PLAN + CONFLICT,
        "b.dump": CONFLICT.replace("warps = 2\n", PLAN),
        "notes.dump": CONFLICT,
        "tick/program.toml": UNTIDY + CONFLICT + CONFLICT,
    }
    files = {name: text.replace("\n", newline) for name, text in files.items()}
    write(tmp_path, files)
    assert walklens(tmp_path, *command).returncode == 1
    assert {name: text_of(tmp_path / name) for name in files} == files
    names = "a.folio", "b.dump", "tick/program.toml", "tick/program.toml"
    assert rules_found(tmp_path) == [(name, "merge-conflict") for name in names]


def test_a_verbatim_tail_may_hold_a_conflict(tmp_path):
    repro = (REPOSITORY / "examples/Card.repro.folio").read_bytes().decode()
    write(tmp_path, {"a.folio": repro + CONFLICT})
    assert rules_found(tmp_path) == []


@WRITERS
def test_stdin_filename_alone_means_standard_input(tmp_path, command):
    write(tmp_path, {"b/program.toml": UNTIDY, "a/program.toml": UNTIDY})
    done = walklens(tmp_path, *command, "--stdin-filename", "a/program.toml", stdin=UNTIDY.encode())
    assert done.returncode == 0 and done.stdout != UNTIDY and done.stdout.count("\n") == 4
    assert walklens(tmp_path, *command, "--stdin-filename", "a/program.toml", "b").returncode == 2
    assert {text_of(path) for path in tmp_path.glob("*/program.toml")} == {UNTIDY}


@WRITERS
@pytest.mark.parametrize(
    "arguments",
    [["gen/program.toml"], ["notes.txt", "--only-claimed"], ["walklens.toml"], ["emit.dump"]],
)
def test_standard_input_that_is_passed_over_comes_back_whole(tmp_path, command, arguments):
    write(tmp_path, {"walklens.toml": 'exclude = ["gen/"]\n'})
    done = walklens(tmp_path, *command, "--stdin-filename", *arguments, stdin=UNTIDY.encode())
    assert (done.returncode, done.stdout) == (0, UNTIDY)


@WRITERS
def test_standard_input_past_the_limit_fails_even_if_it_is_not_ours(tmp_path, command):
    data = b"x" * (limits.FILE_BYTES + 1)
    done = walklens(tmp_path, *command, "--stdin-filename", "emit.dump", stdin=data)
    assert (done.returncode, done.stdout) == (2, "")


@WRITERS
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("walklens.toml", 'exclude = ["gen/"\n'),
        ("walklens.toml", 'exclude = "gen/"\n'),
        ("walklens.toml", 'excludes = ["gen/"]\n'),
        ("walklens.toml", 'ignore = ["gen/"]\n'),
        ("walklens.toml", '[rules]\nexclude = ["gen/"]\n'),
        ("walklens.toml", '[tool.walklens]\nexclude = ["gen/"]\n'),
        ("walklens.toml", "exclude = ['gen\\tick']\n"),
        ("walklens.toml", 'exclude = ["../x/gen"]\n'),
        ("walklens.toml", 'exclude = ["gen/"]\n'.encode("utf-16")),
        ("pyproject.toml", '[tool.walklens]\nexclude = ["gen/"]\n'.encode("utf-16")),
        ("walklens.toml", 'exclude = ["[gen/"]\n'),
        ("pyproject.toml", '[tools.walklens]\nexclude = ["gen/"]\n'),
        ("pyproject.toml", '[tool.walklens\nexclude = ["gen/"]\n'),
    ],
)
def test_a_slip_that_may_be_an_exclude_stops_every_write(tmp_path, command, name, settings):
    write(tmp_path, {name: settings, "gen/tick/program.toml": UNTIDY, "gen/walklens.toml": ""})
    done = walklens(tmp_path, *command)
    assert done.returncode == 2 and f"until {name} is mended" in done.stderr
    assert text_of(tmp_path / "gen/tick/program.toml") == UNTIDY


@pytest.mark.parametrize(
    "settings",
    ['[rules]\nhz-rang = "off"\n', "[rules]\nhz-range = off\n", 'validateon = "save"\n'],
)
def test_other_slips_in_the_settings_stop_nothing(tmp_path, settings):
    write(tmp_path, {"walklens.toml": settings, "tick/program.toml": UNTIDY})
    assert walklens(tmp_path, "fmt").returncode == 0
    assert text_of(tmp_path / "tick/program.toml") != UNTIDY


@posix_only
def test_settings_that_cannot_be_opened_stop_a_write(tmp_path):
    write(tmp_path, {"tick/program.toml": UNTIDY})
    (tmp_path / "walklens.toml").symlink_to("gone")
    assert walklens(tmp_path, "fmt").returncode == 2
    assert ("walklens.toml", "bad-setting") in rules_found(tmp_path)


@posix_only
@WRITERS
@pytest.mark.parametrize("target", ["../elsewhere", "../elsewhere/program.toml"])
def test_a_search_writes_through_no_link_to_outside(tmp_path, command, target):
    write(tmp_path, {"elsewhere/program.toml": UNTIDY, "work/readme": ""})
    link = os.path.basename(target)
    (tmp_path / "work" / link).symlink_to(target)
    assert "left alone" in walklens(tmp_path / "work", *command).stderr
    assert text_of(tmp_path / "elsewhere/program.toml") == UNTIDY
    walklens(tmp_path / "work", *command, link)
    assert text_of(tmp_path / "elsewhere/program.toml") != UNTIDY


@posix_only
def test_a_file_keeps_its_group_when_its_owner_cannot_be_kept(tmp_path, monkeypatch):
    write(tmp_path, {"program.toml": UNTIDY})
    groups = []

    def chown_as_a_plain_user(path, owner, group):
        if owner != -1:
            raise PermissionError
        groups.append(group)

    monkeypatch.setattr(os, "chown", chown_as_a_plain_user)
    replace_file(str(tmp_path / "program.toml"), UNTIDY, MANIFEST)
    assert groups == [(tmp_path / "program.toml").stat().st_gid]


def test_the_summary_says_what_fix_would_mend(tmp_path):
    write(tmp_path, {"tick/program.toml": UNTIDY + "warps = 99\n"})
    assert walklens(tmp_path, "check").stderr.endswith("; 1 fixable with `--fix`\n")
    assert walklens(tmp_path, "check", "--fix").stderr.endswith(", after fixing 1 file\n")
    assert "fixable" not in walklens(tmp_path, "check").stderr


@pytest.mark.parametrize("name", ["001-l2.lower.dump", "002-l2.plan.dump"])
def test_no_write_hides_that_a_dump_was_cut_short(tmp_path, name):
    lines = (REPOSITORY / "examples/dump" / name).read_bytes().splitlines(keepends=True)
    cut_short = b"".join(lines[:-4])
    (tmp_path / name).write_bytes(cut_short)
    assert "cut short" in walklens(tmp_path, "fmt").stderr
    assert "cut short" in walklens(tmp_path, "check", "--fix").stdout
    assert (tmp_path / name).read_bytes() == cut_short


def test_two_slips_are_not_mended_into_one_key(tmp_path):
    write(tmp_path, {"tick/program.toml": MANIFEST + "fanoutt = 2\nfannout = 4\n"})
    assert rules_found(tmp_path, "--fix") == [("tick/program.toml", "unknown-key")]


def test_a_program_with_a_conflict_is_not_called_unknown(tmp_path):
    write(tmp_path, {"a/program.toml": MANIFEST + 'reads = ["b"]\n', "b/program.toml": CONFLICT})
    assert rules_found(tmp_path) == [("b/program.toml", "merge-conflict")]
