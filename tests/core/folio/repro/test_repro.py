import pytest

from support.fixture import Fixture
from walklens_core.language.answers import RefusedError

REPRO = """\
[repro]
pipeline=s2(v-slot,hoist-static,template-complexity),template(transform,codegen)
failed-stage=template
failed-pass=transform
reason=no root
artifact-stage=source

[repro.config]
mode=dom

[repro.artifact]
"""
TAIL = "  <p>\r\n\n[repro.config]\nmode = ??\t\n\n\n"


def repro(old="", new="", tail=TAIL):
    return Fixture(REPRO.replace(old, new, 1) + tail, "folio")


def labels(fixture):
    return [item.label for item in fixture.editor.completions(fixture.cursor)]


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("", "", []),
        ("pass=transform", "pass=", []),
        ("template\nfailed-pass=transform", "l2\nfailed-pass=v-slot", []),
        ("(transform,", "(transform;", [("invalid-pipeline", ";")]),
        ("stage=template", "stage=s3", [("stage-not-in-pipeline", "s3")]),
        ("pass=transform", "pass=v-slot", [("pass-not-in-pipeline", "v-slot")]),
        ("mode=dom", "inject-panic=fold", [("pass-not-in-pipeline", "fold")]),
        ("mode=dom", "inject-when=p", [("inject-when-alone", "inject-when")]),
        ("mode=dom", "mode=srr", [("not-replayable", "srr")]),
        ("mode=dom", "mode=srr\ninject-panic=codegen", []),
        ("stage=source", "stage=s2", [("not-replayable", "s2")]),
    ],
)
def test_findings(old, new, marked):
    assert repro(old, new).marked() == marked


def test_only_spaces_between_names_are_removed_unasked():
    spaced = repro("transform,", "transform , ")
    assert spaced.fixed("invalid-pipeline") == repro().source.text
    assert spaced.fixes("invalid-pipeline")[0].safe
    assert not repro("transform,", "transform ").fixes("invalid-pipeline")[0].safe
    assert repro("codegen)", "codegen").fixed("invalid-pipeline") == repro().source.text


def test_formatting_never_touches_the_artifact():
    text = REPRO.replace("mode=dom\n\n", "\nmode=dom\na=1\n") + TAIL
    tidy = REPRO.replace("mode=", "a=1\nmode=")
    assert Fixture(text, "folio", exact=True).editor.formatted() == tidy + TAIL


def test_an_artifact_gains_a_final_line_end_and_an_empty_one_goes():
    assert repro(tail="<p>").editor.formatted() == REPRO + "<p>\n"
    assert repro(tail="").editor.formatted() == REPRO.removesuffix("[repro.artifact]\n")
    with pytest.raises(RefusedError):
        repro("mode=dom", "mode").editor.formatted()


def test_the_pipeline_has_hovers_even_when_half_typed():
    assert "walk 1 of its stage, fused: `hoist-static` and" in repro("hoist", "ho$0ist").hover()
    assert "semantic op tree" in repro("s2", "s$02").hover()
    assert "DOM render function" in repro("codegen)", "code$0gen,").hover()


def test_the_failed_pass_is_marked():
    fixture = repro("(transform", "(trans$0form")
    assert fixture.hover().startswith("**Failed here**: `template.transform: no root`")
    (hint,) = fixture.editor.hints(fixture.all_lines)
    assert fixture.source.lines[1][: hint.at.column].endswith("(transform")
    (lens,) = fixture.editor.lenses(fixture.all_lines)
    assert lens.title == "5 passes in 4 walks · failed in template.transform"
    rows = fixture.editor.view(lens.action.view).rows
    assert [row.bars[0].style for row in rows] == ["striped", "solid", "solid", "fault", "striped"]
    assert "not reached" in rows[-1].note


def test_an_unknown_failed_pass_marks_nothing():
    fixture = repro("pass=transform", "pass=")
    assert not list(fixture.editor.hints(fixture.all_lines))
    assert "template.?" in next(fixture.editor.lenses(fixture.all_lines)).title


def test_the_failed_pass_leads_to_its_place():
    fixture = repro("pass=transform", "pass=trans$0form")
    (place,) = fixture.editor.definitions(fixture.cursor)
    assert (place.span.line, fixture.source.text_at(place.span)) == (1, "transform")


def test_the_pipeline_is_drawn_where_the_header_is_missing():
    assert len(repro("[repro]\n", "").editor.view("timeline").rows) == 5


def test_completion():
    assert labels(repro("codegen", "$0"))[:2] == ["transform", "codegen"]
    assert "template(transform,ssr-codegen)" in labels(repro("codegen)", "codegen),$0"))
    assert labels(repro("stage=template", "stage=$0")) == ["s2", "template"]
    assert labels(repro("pass=transform", "pass=$0")) == ["transform", "codegen"]
    assert labels(repro("mode=dom", "mode=$0")) == ["dom", "ssr", "vapor"]
    assert labels(repro("mode=dom", "mode=dom\nin$0")) == ["inject-panic", "inject-when"]
    assert labels(repro(tail="$0")) == []
