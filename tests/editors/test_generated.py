"""The parts of the plugins that are made from other files are up to date."""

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
