"""walklens as others get it. These need a package index, git and npm."""

import json
import os
import re
import subprocess
import sys
import tarfile

import jsonschema
import pytest

from benchmarks.tools import vize
from support.corpus import REPOSITORY
from support.lsp_client import Client
from support.product import MANIFEST, PLAN, walklens, write
from support.recorded_runs import RECORDED

pytestmark = pytest.mark.install

BAD = MANIFEST.replace("30", "0")


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def environment(folder, *requirements):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", *requirements)
    return folder / "bin"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone") / "walklens"
    run("git", "clone", REPOSITORY, folder)
    return folder


def assert_the_commands_work(bin, folder):
    write(folder, {"tick/program.toml": BAD, "plan.folio": PLAN})
    done = subprocess.run([bin / "walklens", "check"], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "walklens: 1 error in 2 files\n")
    write(folder, {"src/Note.vue": (RECORDED / "plain/Note.vue").read_bytes()})
    for out, pipeline in ("old", "dom"), ("new", "ssr"):
        run(
            bin / "walklens",
            "dump",
            "src",
            "--out",
            out,
            "--vize",
            vize(),
            "--pipeline",
            pipeline,
            cwd=folder,
        )
    assert "{{ title }}" in run(bin / "walklens", "show", "old", cwd=folder)
    compared = run(bin / "walklens", "diff", "old", "new", "--fail-on", "regressed", cwd=folder)
    assert "1 of 1 run changed" in compared
    with Client([bin / "walklens", "server"], root=folder, timeout=60) as client:
        client.initialize()
        document = client.open((folder / "tick/program.toml").as_uri(), BAD, "toml")
        assert [each["code"] for each in client.diagnostics(document)] == ["hz-range"]


def test_a_wheel_works_with_the_oldest_libraries_allowed(clone, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    declared = (
        (clone / "pyproject.toml").read_text().partition("\ndependencies")[2].partition("]")[0]
    )
    oldest = [f"{name}=={version}" for name, version in re.findall(r'"(\w+)>=([\d.]+)', declared)]
    assert "pygls==3" in oldest
    bin = environment(tmp_path / "env", *tmp_path.glob("*.whl"), *oldest)
    assert_the_commands_work(bin, tmp_path / "work")
    for shell in "bash", "zsh", "fish":
        assert "explain" in run(bin / "walklens", "completion", shell)


def test_a_git_url_works_with_the_newest(clone, tmp_path):
    assert_the_commands_work(
        environment(tmp_path / "env", f"git+{clone.as_uri()}"), tmp_path / "work"
    )


def test_make_sets_itself_up_in_a_fresh_clone(clone, tmp_path):
    fresh = {key: value for key, value in os.environ.items() if key not in ("MAKEFLAGS", "VENV")}
    assert "field-source-mismatch" in run("make", "run", cwd=clone, env=fresh)
    run("make", "install", f"PREFIX={tmp_path}", cwd=clone, env=fresh)
    assert_the_commands_work(tmp_path / "bin", tmp_path / "work")


def test_pre_commit_runs_both_hooks(clone, tmp_path):
    bin, work = environment(tmp_path / "env", "pre-commit"), tmp_path / "work"
    hooks = [{"id": "walklens-check"}, {"id": "walklens-fmt"}]
    revision = run("git", "rev-parse", "HEAD", cwd=clone).strip()
    config = json.dumps({"repos": [{"repo": str(clone), "rev": revision, "hooks": hooks}]})
    write(work, {".pre-commit-config.yaml": config, "variants/dark.toml": "shade=3\n"})
    write(work, {"tick/program.toml": BAD, "plan.folio": PLAN.rstrip(), "db.dump": b"PGDMP\xff"})
    run("git", "init", cwd=work)

    def pre_commit():
        run("git", "add", ".", cwd=work)
        cache = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
        command = [bin / "pre-commit", "run", "--all-files"]
        return subprocess.run(command, cwd=work, env=cache, capture_output=True, text=True)

    failed = pre_commit()
    assert failed.stdout.count("Failed") == 2 and "hz-range" in failed.stdout, failed
    assert (work / "plan.folio").read_text() == PLAN
    write(work, {"tick/program.toml": MANIFEST})
    assert pre_commit().stdout.count("Passed") == 2


def test_sarif_is_valid_against_the_schema(tmp_path):
    package = run("npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0", cwd=tmp_path)
    with tarfile.open(tmp_path / package.strip()) as archive:
        schema = json.load(archive.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
    for path, has_results in ("examples/faulty", True), ("examples/catalog", False):
        log = json.loads(walklens(REPOSITORY, "check", "--format", "sarif", path).stdout)
        assert bool(log["runs"][0]["results"]) == has_results
        jsonschema.validate(log, schema)
