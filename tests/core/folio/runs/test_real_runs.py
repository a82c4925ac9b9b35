"""Folders that vize 0.859.0 wrote for the components in runs/src.

`dom` was dumped with `--dump-after-change`, `pug` is an ssr run, and `built` is from `vize build`.
"""

import re
from pathlib import Path

import pytest

from walklens_core.analysis import neighbour_findings, open_project
from walklens_core.folio.component.run_views import run_views
from walklens_core.text.spans import Position
from walklens_server.disk import Disk

RUNS = Path(__file__).resolve().parent / "runs"
TARGETS = {
    "dom": "src/BomCrlf.vue",
    "vapor": "src/Emoji.vue",
    "built/Bom.vue": "src/Bom.vue",
    "pug": "pug/000-l1.parse.dump",
}
SPAN = re.compile(r"(?:@|span=|,(?=\d+,\d+\]$))(\d+)[:,](\d+)")


@pytest.fixture(params=[[], [str(RUNS)]], ids=["lone", "workspace"])
def project(request):
    return open_project(Disk(), request.param)


def pages(project, folder):
    analyses = {path: project.analysis(str(path)) for path in sorted(RUNS.glob(f"{folder}/*.dump"))}
    for path, analysis in analyses.items():
        assert (analysis is None) == path.stem.endswith(("parse", "facts", "emit"))
    return list(filter(None, analyses.values()))


@pytest.mark.parametrize("folder", TARGETS)
def test_pages_are_clean_and_every_span_lands_on_its_text(project, folder):
    template = (RUNS / folder / "000-l1.parse.dump").read_bytes()
    landed = []
    for page in pages(project, folder):
        assert page.findings + neighbour_findings(page, project) == []
        editor = page.editor(project)
        for line, text in enumerate(page.source.lines):
            for span in SPAN.finditer(text):
                (place,) = editor.definitions(Position(line, span.start(1)))
                assert place.path == str(RUNS / TARGETS[folder])
                landed.append(project.source(place.path).text_at(place.span))
                assert landed[-1] == template[int(span[1]) : int(span[2])].decode()
    assert len(landed) > 10 and not "".join(landed).isascii()


def test_a_pass_whose_file_was_skipped(project):
    (plan,) = (page for page in pages(project, "dom") if page.kind == "fusion-plan")
    (place,) = plan.editor(project).definitions(Position(6, 14))
    assert Path(place.path).name == "003-l2.hoist-static.dump"


@pytest.mark.parametrize(("folder", "target"), [("pug", "ssr"), ("vapor", "vapor")])
def test_the_views_of_a_run_with_no_plan(project, folder, target):
    (view,) = run_views(project, str(RUNS / folder))
    facts = dict(view.facts)
    assert facts["target"] == target and facts["plan"].startswith("none")
    assert "did not observe" in facts["remarks"]
    assert "the reactive graph" in view.rows[3].note


def test_a_build_has_remarks_but_no_times(project):
    _, walks, _, _, remarks = run_views(project, str(RUNS / "built/Bom.vue"))
    assert dict(walks.facts)["not measured"] == "stages.json says that timings were not observed"
    assert remarks.rows[0].target.path == str(RUNS / "src/Bom.vue")
