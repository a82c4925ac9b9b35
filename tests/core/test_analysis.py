import pytest

from support.exercise import Exercise
from support.fixture import ROOT, Fixture, path_of
from support.product import MANIFEST, PLAN
from walklens_core.analysis import open_project
from walklens_core.claims import read_manifest
from walklens_core.fixing import fix_all
from walklens_core.folio.pages.plan.page import PlanPage
from walklens_core.language import limits
from walklens_core.project.discovery import TooManyFilesError, discover
from walklens_core.project.files import MemoryFiles
from walklens_core.verdict import verdict


def shown(files, name=None):
    """The rule, severity and line of what a user sees for the first file."""
    project = open_project(MemoryFiles({path_of(n): text for n, text in files.items()}), [ROOT])
    path = path_of(name or next(iter(files)))
    analysis = project.analysis(path)
    findings = verdict(analysis, (), project.scope.settings(path)) if analysis else []
    return [(each.rule.id, each.severity, each.span.line + 1) for each in findings]


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("program.toml", (MANIFEST + "# café\n").encode("latin-1"), 5),
        ("plan.folio", PLAN.encode("utf-16"), 1),
        ("002-l2.plan.dump", PLAN.encode("utf-16"), 1),
        ("copy.dump", PLAN.encode() + b"\xff", 10),
    ],
)
def test_other_encodings_get_one_finding(name, content, line):
    assert shown({name: content}) == [("not-utf8", "error", line)]


def test_a_long_line_is_refused():
    text = MANIFEST + "#" * (limits.LINE_CHARACTERS + 1)
    assert shown({"program.toml": text}) == [("line-too-long", "error", 5)]
    assert shown({"program.toml": text[:-1]}) == []


@pytest.mark.parametrize("files", [{"program.toml": MANIFEST}, {"plan.folio": PLAN}])
def test_checking_stops_after_too_many_errors(files):
    found = shown({name: text + "oops\n" * 50_000 for name, text in files.items()})
    assert len(found) == limits.FINDINGS_PER_FILE + 1
    assert [each[1] for each in found if each[0] == "too-many-findings"] == ["error"]


def test_many_warnings_never_make_an_error():
    record = "walk=1 pass=Fold kind=optional fusability=fusable\n"
    found = shown({"plan.folio": PLAN + record * 3000})
    assert len(found) == limits.FINDINGS_PER_FILE + 1
    assert {severity for _, severity, _ in found} == {"warning"}


def test_a_scan_of_too_many_files_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "FILES_PER_SCAN", 2)
    project = open_project(MemoryFiles({path_of(f"{n}.folio"): PLAN for n in range(3)}))
    with pytest.raises(TooManyFilesError, match="more than 2 files"):
        list(discover(project, ROOT))


def test_a_bug_in_a_pass_keeps_the_findings_made_so_far(monkeypatch):
    monkeypatch.setattr(PlanPage, "advise", lambda self: 1 / 0)
    fixture = Fixture(PLAN.replace("=2", "=3"), "folio")
    assert fixture.rules() == ["internal-error", "walks-count"]
    assert "`advise` pass" in fixture.findings()[0].message


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("warps = 0  # walklens: ignore[warps-range]", []),
        ("# walklens: ignore[warps-range, nodes-range]\nwarps = 0", ["unused-ignore"]),
        ("# walklens: ignore[leading-zero, abi-unsupported]\nwarps = 01", ["unused-ignore"]),
        ("# walklens: ignore[leading-zero]\nwarps = 01", []),
        ("nodes = 1  # walklens: ignore[warps-range]\nwarps = 0", ["unused-ignore", "warps-range"]),
        ("warps = 1  # walklens: ignore[no-such-rule]", ["unused-ignore"]),
    ],
)
def test_an_ignore_comment_covers_its_line_or_the_next(lines, expected):
    assert [each[0] for each in shown({"program.toml": MANIFEST + lines})] == expected


def test_an_ignored_finding_is_not_fixed():
    fixture = Fixture(MANIFEST + "warps = 0o2  # walklens: ignore[bad-value]\nnodes = 0o2\n")
    fixed = fix_all(fixture.analysis, read_manifest, fixture.project).text
    assert "warps = 0o2" in fixed and "nodes = 0o2" not in fixed


# Settings files are a stored format: this text must keep its meaning in every release.
SETTINGS = """\
exclude = ["generated/"]
validateOn = "save"
codeLens = false

[rules]
warps-range = "warning"

[[overrides]]
paths = ["legacy/**", "!legacy/kept/**"]
rules = { warps-range = "off", abi-unsupported = "info" }
"""
FAULTY = MANIFEST.replace("6", "5") + "warps = 0\n"
AS_PYPROJECT = "[tool.walklens]\n" + SETTINGS.replace("[rules", "[tool.walklens.rules").replace(
    "[[", "[[tool.walklens."
)


@pytest.mark.parametrize(
    "settings", [{"walklens.toml": SETTINGS}, {"pyproject.toml": AS_PYPROJECT}]
)
@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("tick", [("abi-unsupported", "error", 2), ("warps-range", "warning", 5)]),
        ("legacy/tick", [("abi-unsupported", "info", 2)]),
        ("legacy/kept", [("abi-unsupported", "error", 2), ("warps-range", "warning", 5)]),
        ("generated/tick", []),
    ],
)
def test_settings_grade_rules_by_path(settings, folder, expected):
    assert shown({f"{folder}/program.toml": FAULTY, **settings}) == expected


def test_the_nearest_settings_win_and_other_pyprojects_are_passed_over():
    files = {"a/b/program.toml": FAULTY, "a/b/pyproject.toml": "[project\n"}
    files |= {"a/walklens.toml": 'rules.abi-unsupported = "off"', "walklens.toml": SETTINGS}
    assert shown(files) == [("warps-range", "error", 5)]


def test_a_flood_of_statements_is_not_read_to_its_end_until_it_is_removed():
    flooded, mended = (
        Exercise("tick/program.toml", MANIFEST + "reads = [\n" + '"a",\n' * n + "]\nwraps = 2\n")
        for n in (50_000, 10)
    )
    assert [each.rule.id for each in flooded.findings] == ["unclosed-list"]
    found = mended.equals_incremental(flooded.analysis).findings
    assert [each.rule.id for each in found] == ["unclosed-list", "unknown-key"]
