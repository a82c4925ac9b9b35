"""A reader that saw a folder halfway through a change is told to look again."""

import shutil
from contextlib import suppress

import pytest

from support.product import write
from walklens_server.lsp.state.observed_disk import ObservedDisk


@pytest.mark.parametrize("removed", ["run/a.folio", "run"])
def test_a_name_that_went_and_came_back_counts_as_changed_once(tmp_path, removed):
    disk, folder, path = ObservedDisk(), str(tmp_path / "run"), tmp_path / removed
    write(tmp_path, {"run/a.folio": ""})
    disk.list(folder)
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    with suppress(OSError):
        disk.list(folder)
    write(tmp_path, {"run/a.folio": ""})
    assert disk.compare(folder, is_certain=disk.suspects[folder]).names == ("a.folio",)
    assert disk.compare(folder, is_certain=True) is None
