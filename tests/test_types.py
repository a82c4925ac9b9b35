"""A mistake at a seam between modules is a type error."""

import re

from mypy import api

from support.corpus import REPOSITORY

# Each mistake is marked, and stands beside the right spelling.
PROGRAM = """
from walklens_core.folio.pages.plan.layout import PASSES
from walklens_core.folio.pages.plan.page import PlanPage
from walklens_core.folio.pages.plan.page import PlanPag  # mistake
from walklens_core.manifest.loading import load_manifest
from walklens_core.project.project import Project
from walklens_server.lsp.conversion.shapes import Range, TextEdit


def edits(where: Range) -> list[TextEdit]:
    right: TextEdit = {"range": where, "newText": ""}
    wrong: TextEdit = {"range": where, "newText": "", "newTxt": ""}  # mistake
    return [right, wrong]


def policy(project: Project) -> None:
    values = load_manifest(project, "program.toml").values
    print(values["policy"])
    print(values["polcy"])  # mistake


def passes(page: PlanPage) -> None:
    for line, row in page.scan.entries(PASSES):
        print(row.fusability, row[3])
        print(row[9])  # mistake
        print(row.fusabilty)  # mistake
        print(row.walk + 1)  # mistake: it may be BROKEN
        print(page.scan.rows[line][9])  # mistake
"""


def test_planted_mistakes_fail_mypy(tmp_path, monkeypatch):
    planted = tmp_path / "planted.py"
    planted.write_text(PROGRAM)
    monkeypatch.chdir(REPOSITORY)
    report, _, _ = api.run(
        ["--follow-imports=silent", "--cache-dir=.mypy_cache/planted", str(planted)]
    )
    failing = {int(line) for line in re.findall(r"planted\.py:(\d+): error", report)}
    marked = {n for n, line in enumerate(PROGRAM.split("\n"), 1) if "# mistake" in line}
    assert failing == marked, report
