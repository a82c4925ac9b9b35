import os
import stat
import subprocess

import pytest

from support.product import MANIFEST, PLAN, walklens, write
from walklens_server.disk import replace_file

UNTIDY = MANIFEST.replace("abi    =", "abi=")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")


def test_a_file_that_does_not_parse_is_named_and_the_rest_are_formatted(tmp_path):
    broken = PLAN.replace("walks=2", "walks=two").rstrip()
    write(tmp_path, {"a.folio": broken, "b.folio": PLAN.rstrip(), "tick/program.toml": UNTIDY})
    done = walklens(tmp_path, "fmt")
    assert done.returncode == 1 and "a.folio is left alone: line 3" in done.stderr
    texts = [(tmp_path / name).read_text() for name in ("a.folio", "b.folio", "tick/program.toml")]
    assert texts == [broken, PLAN, MANIFEST]


def test_check_and_diff_write_nothing_and_the_diff_is_a_patch(tmp_path):
    write(tmp_path, {"plan.folio": PLAN.rstrip()})
    assert walklens(tmp_path, "fmt", "--check").returncode == 1
    done = walklens(tmp_path, "fmt", "--diff")
    assert done.returncode == 1 and (tmp_path / "plan.folio").read_text() == PLAN.rstrip()
    subprocess.run(["git", "apply"], cwd=tmp_path, input=done.stdout.encode(), check=True)
    assert (tmp_path / "plan.folio").read_text() == PLAN
    assert walklens(tmp_path, "fmt", "--check").returncode == 0


@pytest.mark.parametrize(
    ("name", "text", "output", "status"),
    [
        ("program.toml", UNTIDY, MANIFEST, 0),
        ("program.toml", MANIFEST.replace("\n", "\r\n"), MANIFEST.replace("\n", "\r\n"), 0),
        ("emit.dump", "export default {}", "export default {}", 0),
        ("new.folio", "[liveness]\nops=0", "[liveness]\nops=0", 0),
        ("plan.folio", PLAN + "oops", "", 1),
    ],
)
def test_standard_input_comes_back_whole_or_not_at_all(tmp_path, name, text, output, status):
    done = walklens(tmp_path, "fmt", "-", "--stdin-filename", name, stdin=text.encode())
    assert (done.stdout, done.returncode) == (output, status)


@posix_only
def test_mode_and_links_are_kept(tmp_path):
    write(tmp_path, {"real.txt": UNTIDY})
    (tmp_path / "real.txt").chmod(0o640)
    (tmp_path / "program.toml").symlink_to("real.txt")
    walklens(tmp_path, "fmt")
    assert (tmp_path / "program.toml").is_symlink()
    assert (tmp_path / "real.txt").read_text() == MANIFEST
    assert stat.S_IMODE((tmp_path / "real.txt").stat().st_mode) == 0o640


@pytest.mark.parametrize("command", [["fmt"], ["check", "--fix"]])
def test_a_read_only_file_is_left_as_it_was(tmp_path, command):
    write(tmp_path, {"program.toml": "\ufeff" + UNTIDY})
    (tmp_path / "program.toml").chmod(0o444)
    done = walklens(tmp_path, *command)
    assert done.returncode == 2 and "read-only" in done.stderr
    assert (tmp_path / "program.toml").read_text("utf-8") == "\ufeff" + UNTIDY


@posix_only
def test_a_write_that_runs_out_of_room_loses_nothing(tmp_path):
    import resource

    write(tmp_path, {"program.toml": UNTIDY})
    done = walklens(
        tmp_path,
        "fmt",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 2 and "left as it was" in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("program.toml", UNTIDY)
    ]


@posix_only
def test_being_killed_halfway_loses_nothing(tmp_path):
    write(tmp_path, {"program.toml": UNTIDY})
    write(
        tmp_path,
        {"site/sitecustomize.py": "import os\nos.fsync = lambda _: os.kill(os.getpid(), 9)"},
    )
    done = walklens(tmp_path, "fmt", env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    assert (done.returncode, (tmp_path / "program.toml").read_text()) == (-9, UNTIDY)


def test_a_file_that_changed_since_it_was_read_is_kept(tmp_path):
    write(tmp_path, {"program.toml": UNTIDY + "warps = 2\n"})
    with pytest.raises(OSError, match="changed after it was read"):
        replace_file(str(tmp_path / "program.toml"), UNTIDY, MANIFEST)
    assert [path.read_text() for path in tmp_path.iterdir()] == [UNTIDY + "warps = 2\n"]
