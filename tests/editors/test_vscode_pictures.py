"""The life of a picture in VS Code."""

import re
import shutil

import pytest

from editors.drivers.samples import DUMP, PROGRAM, dump_again
from editors.drivers.waiting import until, until_equal, until_holds
from support.corpus import REPOSITORY
from support.recorded_runs import write_runs

pytestmark = pytest.mark.editors

PLAN_NAME = "002-l2.plan.dump"


def picture_tabs(code):
    return [title for title in code.tabs() if " · " in title]


@pytest.mark.parametrize("place", ["project/run", "elsewhere/run"])
def test_a_new_dump_under_an_open_picture(code, project, place):
    folder = shutil.copytree(REPOSITORY / "examples/dump", project.parent / place)
    code.start()
    code.open(str(folder / PLAN_NAME))
    code.run_lens("4 passes")
    until_holds(code.drawing, "1.0 ms")
    assert picture_tabs(code) == [f"Walks of stage s2 · run/{PLAN_NAME}"]
    dump_again(folder)
    until_holds(code.drawing, "1.0 s")

    plan = (folder / PLAN_NAME).read_text()
    (folder / PLAN_NAME).write_text("\n\n" + plan)
    until_holds(lambda: code.text(), "v-model")
    line = plan[: plan.index("v-model")].count("\n") + 3
    until(lambda: code.click_in_picture("v-model") or code.cursor_line() == line)


def test_a_picture_outlives_its_tab_and_a_reload_and_never_opens_twice(code, project):
    code.start()
    code.open(DUMP)
    code.run_lens("3 passes")
    until_holds(code.drawing, "prune")
    code.run_lens("3 passes")
    code.open(PROGRAM)
    code.page.locator(".tab", has_text=re.compile(f"^{PLAN_NAME}")).click(button="middle")
    (project / DUMP).write_text((project / DUMP).read_text().replace("prune", "sweep"))
    until_holds(code.drawing, "sweep")
    assert not code.picture.locator("#notice").is_visible()

    code.run_lens("view:")
    until_holds(code.drawing, "View map")
    titles = sorted(picture_tabs(code))
    assert len(titles) == 2
    code.reload()
    until_holds(code.drawing, "View map")
    code.select_line(1)
    code.run_lens("view:")
    # This one was behind the other, so VS Code has not brought it back to life.
    code.open(DUMP)
    code.run_lens("3 passes")
    until_holds(code.drawing, "sweep")
    until_equal(lambda: sorted(picture_tabs(code)), titles)


def test_a_picture_outlives_the_first_save(code, project):
    code.start()
    code.command("walklens: New Kernel Page")
    until_holds(code.text, "[kernel-folio.opts]")
    code.press("Escape")
    code.run_lens(until(code.lenses)[0])
    until_holds(code.drawing, "g1024")
    code.select_line(1)
    code.press("Control+s")
    code.page.locator(".quick-input-box input").fill(str(project / "first.folio"))
    code.press("Enter")
    until_equal(lambda: picture_tabs(code), ["Kernel replay · project/first.folio"])
    code.replace_line(11, "UPCAST(0, 4)")
    until_holds(code.drawing, "g256")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_picture_fits_its_panel_without_shrinking(code, project, theme):
    code.start({"workbench.colorTheme": f"Default {theme} Modern"})
    code.open(PROGRAM)
    code.replace_line(20, "hz = 60")
    code.run_lens("view:")
    sizes = """svg => ({
      panel: document.body.clientWidth,
      drawn: svg.width.baseVal.value,
      shown: svg.getBoundingClientRect().width,
      text: Math.max(...Array.from(svg.querySelectorAll('text'),
        text => text.getBoundingClientRect().right)),
    })"""
    for window, least, most in [(1100, 300, 380), (2000, 600, 900)]:
        code.page.set_viewport_size({"width": window, "height": 740})
        size = until(
            lambda: code.picture.locator("svg.walklens").evaluate(sizes),
            lambda size, least=least, most=most: least < size["drawn"] <= size["panel"] < most,
        )
        assert size["shown"] == size["drawn"] and size["text"] <= size["panel"]
        code.page.screenshot(path=project.parent / f"{window}.png")


def test_the_summary_of_a_folder_of_runs_leads_to_the_source(code, project):
    write_runs(project, "runs", {"Card.vue": "bound", "Note.vue": "plain"})
    code.start()
    code.command("walklens: Show Summary of Runs")
    code.page.locator(".quick-input-list .monaco-list-row", has_text="runs").first.click()
    until_holds(code.drawing, "4 passes in 2 walks")
    code.click_in_picture("Card.vue:9:8")
    until_holds(code.tabs, "Card.vue")
    until_equal(code.cursor_line, 9)
