"""From a tinygrad log to a kernel's page, in VS Code."""

import shutil

import pytest

from editors.drivers.waiting import until_holds
from support.corpus import REPOSITORY
from support.kernel_logs import kernel

pytestmark = pytest.mark.editors

COMMAND = "walklens: Show Kernels of a Log"


def test_one_command_and_one_click_reach_the_slowest_kernel(code, project):
    shutil.copy(REPOSITORY / "examples/kernels/mlp.log", project / "run.log")
    (project / "two.log").write_text(
        f"{kernel('g8 l4', 'LOCAL(0, 4)')}\n{kernel('g4 u4', 'UPCAST(0, 4)', count=2)}\n"
    )
    code.start()
    code.open("run.log")
    code.command(COMMAND)
    rows = code.picture.locator("[data-target]")
    rows.first.click()
    until_holds(code.text, "name=r_8_128_2_4_4_64_4")
    until_holds(code.text, "→ L8 L128 t2 u4 u4 R64 r4")

    # The list of amounts stays open after the space.
    code.press("Control+End", "ArrowUp")
    code.page.keyboard.type("UNROLL(0, ", delay=150)
    suggestions = code.editor.locator(".suggest-widget.visible .monaco-list-row")
    until_holds(lambda: " ".join(suggestions.all_inner_texts()), "32")
    code.press("Escape")

    code.open("two.log")
    code.select_line(3)
    code.press("Shift+ArrowDown")
    code.command(COMMAND)
    code.picture.locator("text", has_text="1 kernel,").wait_for()
    rows.first.click()
    until_holds(code.text, "name=E_4_4")
