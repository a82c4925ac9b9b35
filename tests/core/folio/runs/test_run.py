from support.fixture import path_of
from walklens_core.folio.component.run_views import run_views

ADDITIONS = "provenance", "facts"
HOIST, LAST = "dump/005-l2.hoist-static.dump", "dump/006-l2.template-complexity.dump"


def views_by_title(run):
    return {view.title: view for view in run_views(run.project, path_of("dump"))}


def forget_additions(run):
    run.feed(pages=[page for page in run.feed()["pages"] if page["step"] not in ADDITIONS])
    run.write("dump/007-l2.provenance.dump", "")
    run.write("dump/008-l2.facts.dump", "")


def test_a_pass_leads_to_its_dump(run):
    assert run.at("hoist").jumps() == [(path_of(HOIST), "")]


def test_a_pass_says_what_it_added_and_leads_there(run):
    assert "It rated 12 elements: " in run.at("hoist").hover()
    leads = {}
    for lens in run.lenses("added") + run.lenses("rated") + run.lenses("found"):
        (place,) = lens.action.locations
        leads[lens.span.line] = run.files.contents[place.path].split("\n")[place.span.line].strip()
    assert leads[5].startswith(("rule=pass.v-slot.", "rule=normalize.v-slot."))
    assert leads[6].startswith("model_faults:") and leads[8].startswith("complexity:")
    assert leads[7].startswith("rule=pass.hoist-static.fact")


def test_without_provenance_and_facts_a_pass_has_only_its_tree(run):
    forget_additions(run)
    assert "Tree unchanged: `005-l2.hoist-static.dump` equals" in run.at("hoist").hover()
    assert run.lenses("open the dump")[2].action.locations[0].path == path_of(HOIST)


def test_culprits_are_named_wherever_a_remark_appears(run):
    (lens,) = run.lenses("culprits")
    first = run.editor.view(lens.action.view).rows[0]
    text = run.project.source(path_of("Card.vue")).text_at(first.target.span)
    assert first.note.startswith(text) and first.label.startswith("Card.vue:")
    assert text in run.at("hoist").hover()
    assert any(text in row.note for row in run.editor.view("remarks:0:hoist-static").rows)
    spans = [each["span"] for each in run.feed()["remarks"] if each["kind"] == "missed"]
    entry = "s2.hoist-static missed static-subtree @{start}:{end}".format(**spans[-1])
    run.write(run.REMARKS, f"[remarks]\n[remarks.entries]\n{entry}\n")
    assert "is **missed**: `" in run.at("missed", run.REMARKS).hover()


def test_the_timeline_has_parse_lower_and_the_options(run):
    chart = run.at("hoist").editor.view("timeline")
    assert [row.label for row in chart.rows[:3]] == ["parse", "lower", "walk 0: v-slot"]
    assert chart.rows[1].bars[0].end == chart.rows[2].bars[0].start > 0
    assert "hoist-static" in dict(chart.facts)["options"]


def test_a_changed_tree_has_a_diff(run):
    for name in HOIST, LAST:
        run.edit(name, "ui.element h2", "ui.element h3")
    (lens,) = run.lenses("tree changed")
    note = run.editor.view(lens.action.view)
    marked = [line.split(" @")[0] for line in note.text.split("\n") if line.startswith(("-", "+"))]
    assert (lens.span.line, note.syntax) == (7, "diff")
    assert marked == [
        "--- 004-l2.v-model.dump",
        "+++ 005-l2.hoist-static.dump",
        "-  ui.element h2",
        "+  ui.element h3",
    ]
    assert views_by_title(run)["What each pass did"].facts == (("tree changed by", "hoist-static"),)


def test_a_file_skipped_for_being_unchanged_leads_to_the_one_before(run):
    forget_additions(run)
    for name in "dump/004-l2.v-model.dump", HOIST, LAST:
        run.write(name, None)
    for _ in "with the feed", "and without":
        assert run.at("hoist").jumps() == [(path_of("dump/003-l2.v-slot.dump"), "")]
        assert "Tree unchanged: `--dump-after-change`" in run.hover()
        run.files.contents.pop(path_of(run.FEED), None)


def test_a_lost_file_of_a_changed_tree_is_not_called_unchanged(run):
    pages = run.feed()["pages"]
    pages[5]["text"] += "more"
    run.feed(pages=pages)
    run.write(HOIST, None)
    assert run.at("hoist").jumps() == []
    assert "The feed says: tree changed. The folder has no dump" in run.hover()


def test_a_pass_that_was_added_by_hand_has_no_dump(run):
    run.edit(run.PLAN, "v-model", "fold")
    assert run.at("fold").jumps() == [] and "no dump of this pass" in run.hover()


def test_the_collectors_names_are_understood(run):
    run.write("own/plan.folio", run.read(run.PLAN))
    run.write("own/000-s2.v-slot.folio", "one")
    run.write("own/001-s2.hoist-static.folio", "two")
    assert run.at("hoist", "own/plan.folio").jumps() == [
        (path_of("own/001-s2.hoist-static.folio"), "")
    ]
    assert "Tree changed" in run.hover()


def test_a_pass_leads_to_its_remarks(run):
    (lens,) = run.lenses("remarks")
    assert (lens.span.line, lens.title) == (7, "17 remarks")
    assert "4 applied (hoistable), 13 missed" in run.at("hoist").hover()
    source = run.project.source(path_of("Card.vue"))
    rows = [row for row in run.editor.view(lens.action.view).rows if row.depth]
    assert len(rows) == 17
    for row in rows:
        assert source.text_at(row.target.span).startswith(row.label.split(" of ")[1][:-1])
    places = set(run.at("hoist").editor.references(run.cursor))
    assert places > {row.target for row in rows}


def test_the_older_remarks_document(run):
    run.write(run.FEED, None)
    assert "Remarks are not known" in run.at("hoist").hover()
    run.write(
        "remarks.json",
        '{"schema_version": 1, "remarks": [{"stage": "s2", "pass": "hoist-static",'
        '"kind": "missed", "name": "n", "span": {"start": 0, "end": 1},'
        '"args": [{"key": "blocker", "value": "child"}]}]}',
    )
    assert "1 remark: 1 missed. Missed: 1 by `child`" in run.hover()


def test_the_views_of_a_run(run):
    views = views_by_title(run)
    assert list(views) == [
        "Run in dump",
        "Walks of stage s2",
        "What each pass did",
        "What keeps elements from being hoisted",
        "Remarks by blocker",
    ]
    assert views["Run in dump"].facts == (("source", "Card.vue"), ("target", "dom"))
    assert sum("%" in row.note for row in views["Walks of stage s2"].rows) == 3
    assert views["Remarks by blocker"].rows[0].label == "missed: binding ui.bind non-constant"
    assert run_views(run.project, path_of(".")) is None


def test_the_views_of_a_run_that_fell_back_to_the_older_compiler(run):
    run.feed(outcome={"kind": "legacy", "reason": "ControlFlow"}, pages=[], target="vapor")
    for name in run.project.names(path_of("dump")):
        if name.endswith(".dump"):
            run.write(f"dump/{name}", None)
    (view,) = views_by_title(run).values()
    assert "legacy (ControlFlow)" in dict(view.facts)["feed"]
