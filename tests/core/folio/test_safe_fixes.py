"""`check --fix` and `fmt` keep what the author meant."""

from contextlib import suppress
from random import Random

import pytest

from support import flat_samples, stage_samples
from support.fixture import Fixture
from support.flat_samples import PLAN, REMARKS, REPRO
from support.stage_samples import EMIT, GRAPH, PLACEMENT, TREE
from walklens_core.claims import read_page
from walklens_core.fixing import fix_all
from walklens_core.language.answers import RefusedError

SAMPLES = flat_samples.SAMPLES | stage_samples.SAMPLES
SECTION = "[fusion-plan-folio.passes]"
SWITCHES = "#{}", "# {}", "//{}", ";{}", "--{}", "%{}", "!{}", "_{}", "x{}", "<{}>", "/* {} */"
SURROUNDINGS = [
    ("/*", "*/"),
    ("<!--", "-->"),
    ("<<<<<<< HEAD", "======="),
    ("<<<<<<< HEAD", "=======\nwalks=7\n>>>>>>> topic"),
]


def page(text):
    return Fixture(text, "folio", exact=True)


def fixed(text):
    fixture = page(text)
    return fix_all(fixture.analysis, read_page, fixture.project).text


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (PLAN, "walk=1 pass=fold", "#walk=1 pass=fold"),
        (PLAN, "walk=1 pass=fold", "_walk=1 pass=fold"),
        (PLAN, "walk=1 pass=fold", "walks=1 pass=fold"),
        (PLAN, "walk=0 pass=lift", "#walk=0 pass=lift"),
        (PLAN, "kind=optional", "#kind=optional"),
        (PLAN, "pass=fold", "pass= //fold"),
        (PLAN, "walk=0 pass=lift", "walk=3,pass=lift"),
        (PLAN, "=barrier", "=fusable"),
        (PLAN, "stage=s2", "#stage=s2"),
        (PLAN, "stage=s2", "stage=s2\n# on the old branch\nstage=s2"),
        (PLAN, "walks=2", "walks=2\n[fusion-plan-folio]\nwalks=2"),
        (PLAN, "stage=s2", "/*\nStage=s2\n*/"),
        (PLAN, SECTION, "#fusion-plan-folio.passes]"),
        (PLAN, SECTION, "# passes\n"),
        (PLAN, SECTION, "[#fusion-plan-folio.passes]"),
        (PLAN, SECTION, "[old.passes]"),
        (PLAN, SECTION, "[fusion-plan-folio.passes2]"),
        (PLAN, SECTION, f"<{SECTION}>"),
        (PLAN, "[fusion-plan-folio]", "<[fusion-plan-folio]>"),
        (PLAN, "[fusion-plan-folio]", "fusion-plan-folio\n[fusion-plan-folio]"),
        (PLAN, "[fusion-plan-folio]", "#[fusion-plan-folio] stage=s1"),
        (TREE, "[l2-dump-v2.ops]", "[l3-dump-v2.ops]"),
        (TREE, "ops=", "ops=9"),
        (GRAPH, "kind=l3.", "kind=#l3."),
        (PLACEMENT, "alternatives=inline", "alternatives=inline,inline"),
        (REMARKS, "depth=7", "depth=007"),
        (REMARKS, '"p" depth=7', '"p\t# why'),
        (REPRO, "fold,tally", "fold\ttally"),
        (REPRO, "[repro.artifact]", "#[repro.artifact]\n[Repro.Config]\n  "),
    ],
)
def test_what_may_have_been_meant_is_left_alone(text, right, wrong):
    text = text.replace(right, wrong, 1)
    assert page(text).rules()
    assert fixed(text) == text


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (PLAN, "fusability=barrier", "fusabilty=barrier"),
        (PLAN, "kind=optional", "Knid=Optional"),
        (PLAN, "pass=fold", "pass= fold"),
        (PLAN, "walk=0", "walk=4"),
        (PLAN, SECTION, "[passes]"),
        (PLAN, SECTION, "[fusion-plan-folio.pases]"),
        (PLAN, SECTION, "[ Fusion-Plan-Folio.passes"),
        (PLAN, SECTION + "\n", ""),
        (PLAN, "[fusion-plan-folio]\n", ""),
        (PLAN, "[fusion-plan-folio]\nstage", "[Fusion-plan-folio] \nStage"),
        (GRAPH, "kind=l3.", "kind=impeto."),
        (REMARKS, "depth=7", "depth=+7"),
        (REMARKS.replace("\n", "\r\n"), "[remarks.entries]\r\n", ""),
        (REPRO, "fold,tally", "fold, tally"),
    ],
)
def test_a_plain_slip_is_mended(text, right, wrong):
    assert right in text
    assert fixed(text.replace(right, wrong, 1)) == text


def test_a_record_that_is_switched_off_is_one_finding_and_no_pass():
    fixture = page(PLAN.replace("walk=0", "#walk=0"))
    [finding] = [each for each in fixture.findings() if each.rule.id != "walk-numbering"]
    assert "pages have no comments" in finding.message
    assert [walk.names for walk in fixture.analysis.plan.walks()] == [["fold", "tally"]]


def edited_by_hand(text, random):
    """Each line with the forms that it may take once it is fixed."""
    lines = [(line, {line}) for line in text.split("\n")]
    for _ in range(random.randint(1, 4)):
        at = random.choice([n for n, (line, _) in enumerate(lines) if line])
        line, forms = lines[at]
        off = random.choice(SWITCHES).format(line)
        match random.randrange(6):
            case 0:
                lines[at] = off, {off}
            case 1:
                lines.insert(at + random.randrange(2), (off, {off}))
            case 2:
                lines[at] = f"{line} # note", {f"{each} # note" for each in forms}
            case 3:
                above, below = random.choice(SURROUNDINGS)
                lines[at + 1 : at + 1] = [(each, {each}) for each in below.split("\n")]
                lines.insert(at, (above, {above}))
            case 4 if line[0].isalpha():
                lines[at] = line.capitalize(), {line.capitalize(), *forms}
            case 5:
                lines.insert(at, ("# note", {"# note"}))
    return lines


@pytest.mark.parametrize("name", SAMPLES)
def test_no_line_comes_to_life_changes_its_value_or_is_lost(name):
    random = Random(name)
    for _ in range(60):
        lines = edited_by_hand(SAMPLES[name], random)
        text = "\n".join(line for line, _ in lines)
        after = fixed(text).split("\n")
        assert len(after) == len(lines), text
        for result, (_, forms) in zip(after, lines, strict=True):
            assert result.lower() in {form.lower() for form in forms}, text
        with suppress(RefusedError):
            formatted = page(text).editor.formatted()
            assert sorted(formatted.replace("\n", "")) == sorted(text.replace("\n", "")), text


def with_crlf_tail(text, section):
    head, mark, tail = text.partition(section + "\n")
    return head + mark + tail.replace("\n", "\r\n")


MIXED_REPRO = with_crlf_tail(REPRO, "[repro.artifact]")
MIXED_EMIT = (
    "[emit-document]\nschema_version=1\n\n[emit-document.links]\n6:7 0:1 c true\n\n"
    "[emit-document.text]\na\r\nb\r\nc"
)


@pytest.mark.parametrize("text", [MIXED_REPRO, MIXED_EMIT])
def test_the_dump_of_a_crlf_component_is_sound_and_keeps_its_bytes(text):
    assert page(text).rules() == []
    assert fixed(text) == page(text).editor.formatted() == text
    assert fixed(text.replace("]\n", "]\r\n", 1)) == text


def test_ranges_show_that_a_text_had_crlf_before_the_file_was_converted():
    converted = MIXED_EMIT.replace("\r\n", "\n").replace("\n", "\r\n")
    assert page(converted).rules() == ["crlf-line-ends"]
    assert fixed(converted) == MIXED_EMIT
    assert fixed(EMIT.replace("\n", "\r\n")) == EMIT


def test_a_converted_repro_can_keep_the_crlf_of_its_artifact():
    converted = page(REPRO.replace("\n", "\r\n"))
    assert converted.fixed("crlf-line-ends") == REPRO
    assert converted.fixed("crlf-line-ends", choice=1) == MIXED_REPRO
