"""The parts of the plugins that repeat what other files say are up to date."""

import json
import re
import runpy

from support.corpus import REPOSITORY


def test_the_lists_of_pages_match_the_registry():
    lists = runpy.run_path(REPOSITORY / "scripts/editor_lists.py")["editor_lists"]()
    for path, text in lists.items():
        assert path.read_text("utf-8") == text, "run `make docs`"
        assert "kernel-folio" in text and "[repro.artifact]" in text


def test_the_help_tags_match_the_help():
    folder = REPOSITORY / "editors/nvim/doc"
    defined = re.findall(
        r"(?<!\S)\*([^\s*]+)\*(?!\S)", (folder / "walklens.txt").read_text("utf-8")
    )
    listed = [line.split("\t")[0] for line in (folder / "tags").read_text("utf-8").splitlines()]
    assert listed == sorted(defined), "run `:helptags editors/nvim/doc` in Neovim"


def test_every_command_is_in_the_manuals():
    manual = (REPOSITORY / "docs/editors.md").read_text("utf-8")
    help_text = (REPOSITORY / "editors/nvim/doc/walklens.txt").read_text("utf-8")
    for command in (REPOSITORY / "editors/nvim/lua/walklens/commands").glob("*.lua"):
        assert f"`{command.stem}" in manual and f"Walklens {command.stem}" in help_text
    package = json.loads((REPOSITORY / "editors/vscode/package.json").read_bytes())
    for command in package["contributes"]["commands"]:
        assert f"| {command['title']} |" in manual
