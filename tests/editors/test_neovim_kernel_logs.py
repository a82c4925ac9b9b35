"""From a tinygrad log to a kernel's page, in Neovim."""

import shutil

import pytest

from editors.drivers.waiting import until_equal, until_holds
from support.corpus import REPOSITORY
from support.kernel_logs import kernel

pytestmark = pytest.mark.editors


def test_a_row_opens_the_page_ready_to_edit(nvim, project):
    shutil.copy(REPOSITORY / "examples/kernels/mlp.log", project / "run.log")
    nvim.command("edit run.log | Walklens log")
    until_holds(nvim.view, "7 kernels, 21 launches")
    with (project / "run.log").open("a") as log:
        log.write(kernel("L4 u4", "UPCAST(0, 4)", device="CPU", count=22))
    nvim.command("doautocmd FocusGained")
    until_holds(nvim.view, "8 kernels, 22 launches")

    nvim.move_to("r_8_128_2_4_4_64_4")
    nvim.keys("<CR>")
    until_holds(nvim.screen, "THREAD(0, 2) → L8 L128 t2 u4 u4 R64 r4")
    nvim.move_to("UNROLL")
    nvim.keys("ccUNROLL(0, 5)<Esc>")
    until_equal(nvim.rules, ["not-divisible"])


def test_a_selection_and_a_named_file(nvim, project):
    lines = kernel("g8 l4", "LOCAL(0, 4)"), kernel("g4 u4", "UPCAST(0, 4)", count=2)
    (project / "my run.log").write_text("\n".join(lines))
    nvim.command("Walklens log my run.log")
    until_holds(nvim.view, "2 kernels")
    nvim.keys("q")
    nvim.command(r"edit my\ run.log | 3,4Walklens log")
    until_holds(nvim.view, "1 kernel,")
    nvim.move_to("E_4_4")
    nvim.keys("<CR>")
    until_holds(nvim.screen, "UPCAST(0, 4) → g4 u4")


def test_a_kernels_lines_in_an_empty_file_become_its_page(nvim, project):
    (project / "run.log").write_text(kernel("g4 u4", "UPCAST(0, 4)") + "\n")
    nvim.command("edit new.folio | 0read run.log")
    until_equal(nvim.rules, ["content-before-header"])
    nvim.keys("gg0")
    nvim.code_action("Fill in the page for E_4_4")
    until_holds(nvim.screen, "UPCAST(0, 4) → g4 u4")
    until_equal(nvim.rules, [])
