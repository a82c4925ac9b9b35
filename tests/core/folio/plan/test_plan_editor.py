import pytest

from walklens_core.language.answers import Show

RECORDS = "0 a F", "0 b F", "0 c F", "1 wall B", "2 d F"


def with_cursor(plan, old, new):
    return plan(3, *(record.replace(old, new) for record in RECORDS))


def titles(fixture, lines=None):
    return [
        (lens.span.line, lens.title) for lens in fixture.editor.lenses(lines or fixture.all_lines)
    ]


def labels(fixture):
    return [item.label for item in fixture.editor.completions(fixture.cursor)]


@pytest.mark.parametrize(
    ("name", "place"), [("a", "its lead"), ("b", "a member"), ("c", "its exit")]
)
def test_a_pass_tells_its_walk_place_and_company(plan, name, place):
    first, *rest = with_cursor(plan, f" {name} ", f" $0{name} ").hover().split("\n")
    assert "walk 0" in first and place in first
    assert "`a`, `b` and `c`" in "".join(rest) and "the barrier `wall`" in "".join(rest)


def test_a_lone_fusable_pass_says_why_it_is_alone(plan):
    assert "nothing to fuse with" in with_cursor(plan, " d ", " d$0 ").hover()


def test_a_known_pass_says_what_it_does(plan):
    assert "named and default slots" in plan(1, "0 v-$0slot M").hover()


@pytest.mark.parametrize(
    ("before", "after", "removed", "fused"),
    [
        ("F", "F", "2 walks", "2 walks"),
        ("F", "B", "1 walk", "1 walk"),
        ("B", "B", "1 walk", "none"),
    ],
)
def test_what_if(plan, before, after, removed, fused):
    hover = plan(3, f"0 a {before}", "1 $0wall B", f"2 b {after}").hover()
    assert f"removing it would save {removed}; making it fusable would save {fused}." in hover
    assert "mandatory" not in hover


def test_the_fusability_of_a_mandatory_barrier(plan):
    hover = plan(1, "walk=0 pass=a kind=mandatory-lowering fusability=bar$0rier").hover()
    assert hover.startswith("`barrier`: needs the whole tree") and "vize allows neither" in hover


def test_walk_and_walks_show_what_is_computed(plan):
    assert "says walk 7" in plan(1, "0 a F", "$07 b F").hover()
    hover = plan("$09", *RECORDS).hover()
    assert hover.startswith("**5 passes in 3 walks, 2 saved by fusion**")
    assert "The page says 9" in hover and "- walk 1: `wall` (barrier)" in hover


def test_lenses_show_computed_walks_where_the_numbers_are_wrong(plan):
    fixture = plan(1, *(f"5{record[1:]}" for record in RECORDS))
    assert titles(fixture) == [
        (0, "5 passes in 3 walks, 2 saved by fusion"),
        (5, "walk 0: a, b and c"),
        (8, "walk 1: wall (barrier)"),
        (9, "walk 2: d (fusable, alone)"),
    ]
    assert titles(fixture, range(6, 9)) == [(8, "walk 1: wall (barrier)")]
    lenses = list(fixture.editor.lenses(fixture.all_lines))
    assert lenses[0].action == Show("timeline")
    assert all(fixture.editor.view(lens.action.view).rows for lens in lenses)


def test_a_half_typed_plan_keeps_its_lenses_and_hovers(plan):
    fixture = plan(2, "0 $0a F", "walk=0 pass=hoist-static ki", "wa", "1 wall B")
    assert titles(fixture)[1:] == [
        (5, "walk 0: a and hoist-static"),
        (8, "walk 1: wall (barrier)"),
    ]
    assert "its lead" in fixture.hover()
    assert fixture.editor.summary() == {"walks": None}


def test_the_timeline_groups_passes_and_marks_barriers(plan):
    fixture = plan(3, *RECORDS[:-1], "8 d F")
    assert fixture.editor.view_names() == ["timeline"]
    rows = fixture.editor.view("timeline").rows
    assert [(row.label, row.depth, row.bars[0].style, row.target.span.line) for row in rows] == [
        ("walk 0", 0, "solid", 5),
        ("a", 1, "light", 5),
        ("b", 1, "light", 6),
        ("c", 1, "light", 7),
        ("walk 1: wall", 0, "striped", 8),
        ("walk 2: d", 0, "solid", 9),
    ]
    assert [row.fault for row in rows if row.fault] == ["written as walk 8"]
    assert fixture.editor.view("walk:3") is fixture.editor.view("diff:0:a") is None


def test_walks_are_numbered_through_a_long_plan(plan):
    fixture = plan(3000, *(f"{n // 3 * 2 + (n % 3 == 2)} p{n} {'FFB'[n % 3]}" for n in range(4500)))
    assert fixture.rules() == []
    assert [walk.number for walk in fixture.analysis.plan.walks()] == list(range(3000))
    assert titles(fixture, range(4504, 4505)) == [(4504, "walk 2999: p4499 (barrier)")]
    assert len(fixture.editor.view("timeline").rows) == 501


def test_outline_folds_and_highlights(plan):
    fixture = with_cursor(plan, "0 b", "$00 b")
    walks = list(fixture.editor.symbols())[1].children
    assert [[member.name for member in walk.children] for walk in walks] == [
        list("abc"),
        ["wall"],
        ["d"],
    ]
    assert (5, 7, False) in fixture.editor.folds()
    assert [span.line for span in fixture.editor.highlights(fixture.cursor)] == [5, 6, 7]


def test_completion_of_a_record(plan):
    assert labels(plan(1, "walk=0 pass=a $0")) == ["kind", "fusability"]
    assert labels(plan(1, "walk=0 pass=$0", stage="s3"))[0] == "annotate-placements"
    assert labels(plan(1, "walk=0 pass=v-model kind=$0"))[0] == "mandatory-diagnostic"
    assert labels(plan(1, "0 a F", "walk=$0")) == ["0", "1"]
    assert labels(plan(1, "0 a B", "walk=$0")) == ["1"]
    assert labels(plan("$0", "0 a B", "1 b B")) == ["2"]


def test_a_completed_record_is_numbered_for_its_place(plan):
    fixture = plan(1, "0 hoist-static F", "$0")
    texts = [item.text for item in fixture.editor.completions(fixture.cursor)]
    assert "walk=0 pass=template-complexity kind=optional fusability=fusable" in texts
    assert "walk=1 pass=v-slot kind=mandatory-lowering fusability=barrier" in texts


def test_all_that_is_not_known_of_a_pass_shares_one_paragraph(plan):
    last = plan(1, "0 my$0stery B").hover().split("\n\n")[-1]
    assert "does not know this pass" in last and "Not measured" in last


def test_a_hover_on_a_long_walk_does_not_describe_every_member(plan, monkeypatch):
    fixture = plan(1, "0 $0lead F", *(f"0 p{n} F" for n in range(500)))
    model, asked = fixture.analysis.plan, []
    describe = model.description
    monkeypatch.setattr(model, "description", lambda line: asked.append(line) or describe(line))
    hover = fixture.hover()
    assert "pass 1 of 501" in hover and "`p97` and 402 more" in hover
    assert len(asked) < 10
