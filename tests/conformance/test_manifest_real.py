"""Manifests from mesh's own repository."""

import subprocess

import pytest

from benchmarks.tools import taplo
from support.corpus import corpus_path
from support.fixture import Fixture
from walklens_core.claims import read_manifest
from walklens_core.fixing import fix_all


def real_files():
    root = corpus_path("manifest/real")
    found = {str(path.relative_to(root)): path.read_text() for path in root.rglob("*.toml")}
    assert len(found) == 18
    return found


def restored(text):
    fixture = Fixture(text, exact=True)
    fixed = fix_all(fixture.analysis, read_manifest, fixture.project)
    return Fixture(fixed.text, exact=True).editor.summary()


def test_the_only_findings_are_the_programs_that_live_elsewhere():
    files = real_files()
    fixture = Fixture("".join(f"--- {name}\n{text}" for name, text in files.items()), exact=True)
    marked = {each for name in files for each in fixture.marked(name)}
    assert marked == {("unknown-program", "train"), ("unknown-program", "pipesink-w")}


def test_formatting_changes_nothing():
    for text in real_files().values():
        assert Fixture(text, exact=True).editor.formatted() == text


def test_safe_fixes_undo_wrapped_lists():
    for text in real_files().values():
        wrapped = text.replace('= ["', '= [\n  "').replace('", "', '",\n  "').replace('"]', '",\n]')
        assert "unclosed-list" in Fixture(wrapped, exact=True).rules()
        assert restored(wrapped) == Fixture(text, exact=True).editor.summary()


@pytest.mark.install
def test_safe_fixes_undo_taplo():
    broken = 0
    for text in real_files().values():
        done = subprocess.run([taplo(), "fmt", "-"], input=text, text=True, capture_output=True)
        broken += "unclosed-list" in Fixture(done.stdout, exact=True).rules()
        assert restored(done.stdout) == Fixture(text, exact=True).editor.summary()
    assert broken
