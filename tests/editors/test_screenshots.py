"""The scenes that the manual shows. With WALKLENS_SCREENSHOT=1 they replace its images."""

import os
import shutil

import pytest

from editors.drivers.waiting import until, until_holds
from support.corpus import REPOSITORY

pytestmark = pytest.mark.editors

LOOK = {
    "breadcrumbs.enabled": False,
    "editor.hover.above": False,
    "editor.lightbulb.enabled": "off",
    "editor.stickyScroll.enabled": False,
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
}


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")


def begin(code, name, width):
    code.command("View: Close All Editors")
    code.page.set_viewport_size({"width": width, "height": 700})
    code.open(name)
    until(code.lenses)


def capture(code, name, height):
    is_wanted = os.environ.get("WALKLENS_SCREENSHOT")
    folder = REPOSITORY / "docs" / "images" if is_wanted else code.project.parent
    code.page.wait_for_timeout(1500)  # Colours and hints come last.
    area = code.page.locator(".part.editor").bounding_box() | {"height": height}
    code.page.screenshot(path=folder / name, clip=area)


def test_the_scenes_of_the_manual(code):
    code.start(LOOK)
    code.command("View: Toggle Primary Side Bar Visibility")

    begin(code, "dump/002-l2.plan.dump", 960)
    until_holds(code.hover(8, 2), "hoist-static", "template-complexity")
    capture(code, "plan.png", 480)

    begin(code, "Card.vue", 960)
    until_holds(code.hover(4, 12), "is not a constant")
    capture(code, "component.png", 335)

    begin(code, "faulty/programs/counter/program.toml", 960)
    code.command("View: New Editor Group Above")
    code.open("faulty/programs/counter/src/counter.c")
    code.command("View: Move Editor Group Down")
    until_holds(code.hover(5, 43), "COUNTER_V_TASKS", "0x8")
    capture(code, "manifest.png", 480)

    begin(code, "kernels/softmax-sum.folio", 1000)
    code.run_lens("grid")
    until_holds(code.drawing, "UPCAST")
    code.page.mouse.move(0, 0)
    capture(code, "kernel.png", 560)
