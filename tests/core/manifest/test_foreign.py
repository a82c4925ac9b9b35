"""Which `program.toml` belongs to another tool."""

import pytest

from support.fixture import Fixture, path_of
from walklens_core.claims import read_manifest
from walklens_core.fixing import fix_all
from walklens_core.language.answers import RefusedError
from walklens_core.manifest.rules.cases import HEAD

FOREIGN = '--- app/program.toml\n[package]\nname="app"\n'
PACKAGE = '{"name": "app", "kind": "ptx"}'
VARIANT = "wraps=2\nname='small'\n"
TREE = f"--- app/variants/small.toml\n{VARIANT}{FOREIGN}"


def test_its_variants_are_left_alone_too():
    fixture = Fixture(TREE)
    assert fixture.rules() == fixture.rules("app/program.toml") == ["not-a-manifest"]
    assert fixture.editor.formatted() == VARIANT
    assert fix_all(fixture.analysis, read_manifest, fixture.project).text == VARIANT


def test_beside_a_package_file_it_is_a_broken_manifest():
    fixture = Fixture(FOREIGN + "--- app/sexc.json\n" + PACKAGE)
    assert sorted(fixture.rules()) == ["expected-key-value", "missing-key"]
    with pytest.raises(RefusedError):
        fixture.editor.formatted()


def test_a_package_file_that_comes_and_goes_is_followed():
    fixture = Fixture(TREE)
    both = {fixture.path, path_of("app/program.toml")}
    assert fixture.rules() == ["not-a-manifest"]
    assert fixture.write("app/sexc.json", PACKAGE) >= both
    assert "unknown-key" in fixture.rules()
    assert fixture.write("app/sexc.json", None) >= both
    assert fixture.rules() == ["not-a-manifest"]


def test_neither_it_nor_its_variants_are_in_the_catalog():
    reader = f'--- tick/program.toml\n{HEAD}reads = ["app", "small"]\n'
    assert Fixture(reader + TREE).rules() == ["unknown-program"] * 2
    assert (
        Fixture(reader + TREE + "--- app/sexc.json\n" + PACKAGE).rules().count("unknown-program")
        == 0
    )
