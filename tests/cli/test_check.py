import json
import os
import signal
import subprocess
import sys

import pytest

from support.product import COMMAND, MANIFEST, PLAN, findings, rules_found, walklens, write
from walklens_core import __version__
from walklens_core.language import limits

BAD = MANIFEST.replace("30", "5000")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


def test_text_shows_the_line_with_carets_under_the_token(tmp_path):
    write(tmp_path, {"tick/program.toml": MANIFEST + 'counters = ["日本", "sixteen-letters!"]\n'})
    done = walklens(tmp_path, "check")
    headline, excerpt, carets = done.stdout.split("\n")[:3]
    assert headline.startswith("tick/program.toml:5:") and "error[counter-length]" in headline
    assert carets.index("^") - 2 in (excerpt.index("sixteen"), excerpt.index('"sixteen'))
    assert (done.returncode, done.stderr) == (1, "walklens: 1 error in 1 file\n")
    assert "\x1b" not in done.stdout
    assert "\x1b[1;31m" in walklens(tmp_path, "check", env=os.environ | {"FORCE_COLOR": "1"}).stdout


def test_json_is_one_sorted_array_with_paths_as_given(tmp_path):
    write(tmp_path, {"b/program.toml": BAD + "warps = 0\n", "a/any.toml": BAD})
    found = findings(tmp_path, "./b", "a/any.toml")
    assert [(each["path"], each["line"]) for each in found] == [
        ("./b/program.toml", 4),
        ("./b/program.toml", 5),
        ("a/any.toml", 4),
    ]
    place = {"line": 4, "column": 10, "end_line": 4, "end_column": 14}
    assert found[0].items() >= (place | {"rule": "hz-range", "severity": "error"}).items()


def test_warnings_fail_only_when_asked(tmp_path):
    write(tmp_path, {"tick/program.toml": MANIFEST + 'arch = "arm64"\n'})
    assert walklens(tmp_path, "check").returncode == 0
    assert walklens(tmp_path, "check", "--fail-on-warnings").returncode == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.toml"], 2, "cannot read missing.toml: no such file or directory"),
        (["empty"], 0, "nothing to check in empty"),
        (["notes.txt"], 2, "notes.txt is neither a .toml manifest nor a page"),
        (["run.log"], 2, "`walklens show` reads"),
        (["backup.dump"], 0, "no page in a .folio, .dump or .snap file"),
    ],
)
def test_unusable_paths_get_one_clear_message(tmp_path, arguments, status, message):
    write(
        tmp_path,
        {"empty/readme": "", "run.log": "", "notes.txt": "hello", "backup.dump": b"PGDMP\xff\x00"},
    )
    done = walklens(tmp_path, "check", "--format", "json", *arguments)
    assert (done.returncode, done.stdout) == (status, "[]\n")
    assert message in done.stderr and done.stderr.count("\n") == 1


def test_standard_input_is_read_under_its_name(tmp_path):
    arguments = "check", "-", "--stdin-filename", "tick/program.toml", "--format", "json"
    (finding,) = json.loads(walklens(tmp_path, *arguments, stdin=BAD.encode()).stdout)
    assert (finding["path"], finding["rule"]) == ("tick/program.toml", "hz-range")
    assert (
        "walks-count"
        in walklens(tmp_path, "check", "-", stdin=PLAN.replace("=2", "=3").encode()).stdout
    )


def test_fix_mends_what_is_safe_and_reports_the_rest(tmp_path):
    saved = BAD.replace("\n", "\r\n")
    write(tmp_path, {"tick/program.toml": "\ufeff" + saved.replace('"tick"', "'tick'")})
    assert rules_found(tmp_path, "--fix") == [("tick/program.toml", "hz-range")]
    assert (tmp_path / "tick/program.toml").read_bytes().decode() == saved


def test_fix_on_standard_input_prints_the_text(tmp_path):
    done = walklens(tmp_path, "check", "--fix", "-", stdin=PLAN.replace("\n", "\r\n").encode())
    assert (done.returncode, done.stdout) == (0, PLAN)


def test_trace_prints_the_plan_the_budget_and_one_time_per_walk(tmp_path):
    write(tmp_path, {"plan.folio": PLAN})
    done = walklens(tmp_path, "check", "--trace", "--format", "json")
    assert done.stdout == "[]\n"
    assert "plan fusion-plan(parse,check,advise): 3 walks, 1 run" in done.stderr
    assert done.stderr.count(" ms\n") == 3
    assert "budget walks=3 passes=3 analyses=0 pipelines=1 failures=0" in done.stderr


def test_a_path_cannot_start_a_command_or_an_escape_in_text_output(tmp_path):
    write(tmp_path, {"::error::\x1b[2J.folio": "\x1b]0;title\x07\n"})
    output = walklens(tmp_path, "check").stdout
    assert output.startswith("./::error::\\u{1b}[2J.folio:1:1")
    assert "\x1b" not in output and "\x07" not in output


def test_only_claimed_passes_over_other_toml(tmp_path):
    write(tmp_path, {"variants/dark.toml": "shade = 3\n"})
    assert rules_found(tmp_path, "variants/dark.toml")
    assert rules_found(tmp_path, "variants/dark.toml", "--only-claimed") == []


@posix_only
def test_a_scan_survives_what_a_folder_can_hold(tmp_path):
    skipped = ["node_modules/x", "env/lib", "target/x", "ignored", ".git"]
    write(tmp_path, {f"{folder}/program.toml": BAD for folder in [*skipped, "tick"]})
    write(tmp_path, {"env/pyvenv.cfg": "", "target/CACHEDIR.TAG": "", ".gitignore": "/ignored\n"})
    os.mkfifo(tmp_path / "fifo.folio")
    (tmp_path / "zero.folio").symlink_to("/dev/zero")
    (tmp_path / "dangling.folio").symlink_to("nowhere")
    (tmp_path / "self.folio").symlink_to("self.folio")
    (tmp_path / "tick/loop").symlink_to(tmp_path)
    done = walklens(tmp_path, "check")
    assert (done.returncode, done.stderr.count("not a regular file")) == (1, 4)
    assert rules_found(tmp_path) == [("tick/program.toml", "hz-range")]
    assert rules_found(tmp_path, "ignored") == [("ignored/program.toml", "hz-range")]
    assert walklens(tmp_path, "check", "fifo.folio").returncode == 2


@posix_only
def test_a_file_past_the_size_limit_is_refused_under_a_memory_cap(tmp_path):
    import resource

    for name, head in ("huge.folio", PLAN), ("backup.dump", "-- SQL\n"):
        write(tmp_path, {name: head})
        os.truncate(tmp_path / name, 100 * limits.FILE_BYTES)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))

    done = walklens(tmp_path, "check", "--format", "json", preexec_fn=cap)
    assert [(each["path"], each["rule"]) for each in json.loads(done.stdout)] == [
        ("huge.folio", "file-too-large")
    ]
    assert done.returncode == 1


@posix_only
def test_a_closed_pipe_ends_quietly(tmp_path):
    write(tmp_path, {"tick/program.toml": BAD})
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "check"], cwd=tmp_path, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_an_interrupt_ends_quietly():
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "check", "-"], **pipes) as process:
        process.stdin.write(b"#" * 2**20)  # More than a pipe holds, so it is being read.
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize("command", ["check", "show", "fmt"])
def test_only_the_server_imports_the_protocol_libraries(tmp_path, command):
    write(tmp_path, {"tick/program.toml": MANIFEST, "plan.folio": PLAN})
    line = [sys.executable, "-v", *COMMAND[1:], command, "."]
    imports = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "import 'walklens_core.analysis'" in imports
    assert "import 'pygls" not in imports and "import 'lsprotocol" not in imports


def test_version_and_bad_usage(tmp_path):
    assert walklens(tmp_path, "--version").stdout == f"walklens {__version__}\n"
    assert walklens(tmp_path, "check", "--format", "xml").returncode == 2
    assert walklens(tmp_path).returncode == 2


def test_among_many_pages_each_faulty_one_is_found_and_the_clean_are_counted(tmp_path):
    files = {f"{n:03}/002-l2.plan.dump": PLAN for n in range(300)}
    faulty = [f"{n:03}/002-l2.plan.dump" for n in (0, 150, 151, 299)]
    files |= dict.fromkeys(faulty, PLAN.replace("=2", "=3"))
    write(tmp_path, files | {"a/009-l4.emit.dump": "", "b/001-l2.lower.dump": ""})
    expected = [(name, "walks-count") for name in faulty]
    assert rules_found(tmp_path) == [*expected, ("b/001-l2.lower.dump", "missing-header")]
    assert "5 errors in 301 files" in walklens(tmp_path, "check").stderr
