"""What CI services, patch tools and commit hooks are given."""

import json
import os
import re
import subprocess

import pytest

from support.corpus import REPOSITORY
from support.product import MANIFEST, PLAN, rules_found, walklens, write

BAD = MANIFEST.replace("30", "5000")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file names")


def sarif_run(folder, *paths):
    (run,) = json.loads(walklens(folder, "check", "--format", "sarif", *paths).stdout)["runs"]
    return run


@posix_only
def test_github_annotations_keep_text_as_text(tmp_path):
    write(tmp_path, {"a,b::c\n::stop.folio": PLAN.replace("v-slot", "100%\x1b[2J")})
    (line,) = walklens(tmp_path, "check", "--format", "github").stdout.splitlines()
    assert line.startswith(
        "::warning file=a%2Cb%3A%3Ac%0A%3A%3Astop.folio,line=6,endLine=6,col=13,"
    )
    assert "100%25\\u{1b}[2J" in line


def test_sarif_has_the_rule_the_place_and_related_places(tmp_path):
    write(tmp_path, {"my tick/program.toml": MANIFEST.replace("periodic", "job")})
    (run,) = json.loads(walklens(tmp_path, "check", "--format", "sarif").stdout)["runs"]
    (result,) = run["results"]
    assert result["ruleId"] == run["tool"]["driver"]["rules"][0]["id"] == "hz-needs-periodic"
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == (
        "my%20tick/program.toml",
        4,
    )
    assert result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 3


@pytest.mark.parametrize(("folder", "path"), [("repo/svc", "."), ("repo", "./svc"), (".", "repo")])
def test_paths_start_at_the_repository(tmp_path, folder, path):
    write(tmp_path, {"repo/.git/HEAD": "", "repo/svc/tick/program.toml": BAD})
    name = "svc/tick/program.toml"
    annotation = walklens(tmp_path / folder, "check", "--format", "github", path).stdout
    assert (
        annotation.startswith(f"::error file={name},line=4,") and f"::{name}:4:10: " in annotation
    )
    (result,) = sarif_run(tmp_path / folder, path)["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == name
    (issue,) = json.loads(walklens(tmp_path / folder, "check", "--format", "gitlab", path).stdout)
    assert issue["location"] == {"path": name, "lines": {"begin": 4, "end": 4}}
    assert (issue["check_name"], issue["severity"]) == ("hz-range", "major")


def test_fingerprints_differ_between_findings_and_outlast_moves_and_formatting(tmp_path):
    def fingerprints(text):
        write(tmp_path, {"a/program.toml": text, "b/program.toml": text})
        return [
            each["partialFingerprints"]["walklens/v1"] for each in sarif_run(tmp_path)["results"]
        ]

    before = fingerprints(BAD + "oops\noops\n")
    assert len(set(before)) == 6
    assert fingerprints("# A note.\n" + BAD.replace(" ", "") + "\noops\noops\n") == before


def test_sarif_doubles_braces_links_related_places_and_records_what_was_not_read(tmp_path):
    write(
        tmp_path,
        {"a.toml": MANIFEST.replace("periodic", "job"), "b.folio": PLAN.replace("v-slot", "{0}")},
    )
    run = sarif_run(tmp_path, "a.toml", "b.folio", "gone.toml")
    related, braced = (each["message"]["text"] for each in run["results"])
    assert related.endswith("](1)") and "`{{0}}`" in braced
    (invocation,) = run["invocations"]
    (notification,) = invocation["toolExecutionNotifications"]
    assert not invocation["executionSuccessful"] and "gone.toml" in notification["message"]["text"]


def test_the_output_file_gets_the_report_and_is_never_an_input(tmp_path):
    write(tmp_path, {"tick/program.toml": BAD})
    for _ in range(2):
        done = walklens(tmp_path, "check", "--format", "json", "--output-file", "reports/a.json")
        assert (done.returncode, done.stdout) == (1, "")
        assert len(json.loads((tmp_path / "reports/a.json").read_text())) == 1
    assert walklens(tmp_path, "check", "--output-file", "tick/program.toml").returncode == 2
    assert (tmp_path / "tick/program.toml").read_text() == BAD


@pytest.mark.parametrize("name", [".gitignore", "tick/sexc.json", "tick"])
def test_a_mistaken_output_file_stops_the_run_before_any_fix(tmp_path, name):
    fixable = MANIFEST + "wraps = 2\n"
    files = {"tick/program.toml": fixable, "tick/sexc.json": "{}", ".gitignore": "out/\n"}
    write(tmp_path, files)
    done = walklens(tmp_path, "check", "--fix", "-o", name)
    assert done.returncode == 2 and f"not written to {name}" in done.stderr
    assert {each: (tmp_path / each).read_text() for each in files} == files


def test_a_dash_as_the_output_file_is_standard_output(tmp_path):
    write(tmp_path, {"tick/program.toml": BAD})
    done = walklens(tmp_path, "check", "--format", "json", "-o", "-")
    assert len(json.loads(done.stdout)) == 1 and not (tmp_path / "-").exists()


@posix_only
@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1"]], ids=["git", "patch"])
def test_both_tools_apply_a_diff(tmp_path, tool):
    untidy = MANIFEST.replace(" ", "")
    files = {"my programs/program.toml": untidy, 'é "q"\t/program.toml': untidy}
    files |= {"crlf/program.toml": untidy.replace("\n", "\r\n"), "end.folio": PLAN.rstrip()}
    write(tmp_path, files)
    diff = walklens(tmp_path, "fmt", "--diff", str(tmp_path)).stdout
    subprocess.run(tool, cwd=tmp_path, input=diff.encode(), check=True, capture_output=True)
    assert "0 of 4 files" in walklens(tmp_path, "fmt", "--check").stderr


def hook(folder, *names):
    """What the commit hook finds when only these files have changed."""
    entry, files = re.findall(
        r"(?:entry|files): (.*)", (REPOSITORY / ".pre-commit-hooks.yaml").read_text()
    )[:2]
    assert all(re.search(files, name) for name in names)
    return rules_found(folder, *entry.split()[2:], *names)


def test_the_hook_checks_a_pending_snapshot(tmp_path):
    page = PLAN.replace("stage=", "stages=")
    write(tmp_path, {"plan.snap.new": f"---\nsource: plan.rs\n---\n{page}"})
    assert {path for path, _ in hook(tmp_path, "plan.snap.new")} == {"plan.snap.new"}


def test_the_hook_checks_what_changed_settings_govern(tmp_path):
    write(tmp_path, {"a/tick/program.toml": BAD, "b/tick/program.toml": BAD, "a/walklens.toml": ""})
    write(tmp_path, {"pyproject.toml": "[project]\n"})
    assert hook(tmp_path, "a/walklens.toml") == [("a/tick/program.toml", "hz-range")]
    assert hook(tmp_path, "pyproject.toml") == []


def test_the_hook_checks_the_manifests_that_a_changed_header_is_bound_to(tmp_path):
    manifest = (
        'name = "cam"\nabi = 6\nview_bytes = 0x100\nfields = ["frames:u32:0x0", "drops:u32:0x8"]\n'
    )
    files = {
        "p/cam/program.toml": manifest,
        "p/cam/sexc.json": '{"name": "cam", "kind": "ptx"}',
        "p/cam/src/cam.h": "#define CAM_V_FRAMES 0x0u\n#define CAM_V_DROPS 0x4u\n",
        "p/cam/src/cam.c": '#include "cam.h"\nvoid f() { mesh_view_set_u32(v, CAM_V_DROPS, 1); }\n',
        "other/tick/program.toml": BAD,
        "other/unrelated.h": "",
    }
    write(tmp_path, files)
    assert hook(tmp_path, "p/cam/src/cam.h") == [("p/cam/program.toml", "field-source-mismatch")]
    assert hook(tmp_path, "other/unrelated.h") == []
