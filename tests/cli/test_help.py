import io
import shutil
import subprocess

import pytest

from support.product import walklens
from walklens_server.cli import console


def test_explain_gives_the_reason_and_both_examples(tmp_path):
    output = walklens(tmp_path, "explain", "hz-range").stdout
    assert output.startswith("# hz-range (error; manifests)")
    assert "Bad:" in output and "Good:" in output


def test_explain_prints_each_rule_of_an_id(tmp_path):
    output = walklens(tmp_path, "explain", "no-effect").stdout
    assert "manifests)" in output and "kernel pages)" in output


def test_explain_lists_the_rules_and_knows_a_typo(tmp_path):
    assert "walks-count" in walklens(tmp_path, "explain").stdout
    done = walklens(tmp_path, "explain", "hz-rnage")
    assert done.returncode == 2 and "did you mean `hz-range`?" in done.stderr


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_rules(tmp_path):
    script = walklens(tmp_path, "completion", "bash").stdout
    script += "\nCOMP_WORDS=(walklens explain hz-r); COMP_CWORD=2; _shtab_walklens; echo $COMPREPLY"
    assert subprocess.run(["bash", "-c", script], capture_output=True).stdout == b"hz-range\n"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_run_has_a_progress_bar_at_a_terminal_only(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr(console, "monotonic", iter(range(1, 100)).__next__)
    assert list(console.with_progress(range(5))) == [0, 1, 2, 3, 4]
    assert ("0/5" in stream.getvalue()) == is_terminal
