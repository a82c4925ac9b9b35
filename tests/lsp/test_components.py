"""A .vue file in the server, with a stand-in for vize. tests/editors uses the real one."""

import json
import os
import time
from pathlib import Path

import pytest

from support.mock_vize import RECORDED, SOURCE, calls_of, mock_vize
from support.product import write
from walklens_server.lsp.conversion.uris import path_of

EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}
FEED = (RECORDED / "Kinds.json").read_text()


@pytest.fixture
def vize(tmp_path):
    return mock_vize(tmp_path / "tools")


def hints(workspace, document):
    return workspace.ask("inlayHint", document.params | {"range": EVERYWHERE})


def lenses(workspace, document):
    return [each["command"]["title"] for each in workspace.ask("codeLens", document.params)]


def compile_(workspace, document, **more):
    return workspace.client.request("walklens/compile", {"uri": document.uri, **more})


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(call):
    return not os.path.exists(f"/proc/{call['pid']}")


def test_with_no_run_and_no_setting_there_is_nothing(start, vize, monkeypatch):
    monkeypatch.setenv("PATH", str(vize.parent))
    workspace = start()
    (workspace.root / "Kinds.vue").write_bytes(SOURCE.encode("latin-1"))
    document = workspace.open_uri(workspace.uri("Kinds.vue"), SOURCE, "vue")
    workspace.client.save(document)
    where = document.params | {"position": document.find("<img").range["start"]}
    assert not (workspace.diagnostics(document) or hints(workspace, document))
    assert not (lenses(workspace, document) or workspace.ask("hover", where))
    assert not (workspace.actions(document, "<template>") or workspace.told("window/showMessage"))
    assert not calls_of(vize)


def test_a_dump_that_turns_up_later_is_followed(start):
    workspace = start()
    workspace.write({".gitignore": "out\n"})
    document = workspace.open("Kinds.vue", SOURCE)
    assert not lenses(workspace, document)
    workspace.write({"out/deep/product-stage-feed.json": FEED})
    workspace.changed_on_disk("out")
    workspace.rest()
    assert len(hints(workspace, document)) == 16
    (workspace.root / "out/deep/product-stage-feed.json").unlink()
    workspace.changed_on_disk("out/deep/product-stage-feed.json")
    workspace.rest()
    assert not lenses(workspace, document)


def test_compiling_gives_answers_and_pages_outside_the_project(start, vize):
    workspace = start(options={"vize": str(vize)})
    document = workspace.open("Kinds.vue", SOURCE)
    pages = {each["step"]: each["uri"] for each in compile_(workspace, document)["pages"]}
    assert len(hints(workspace, document)) == 16
    assert [each.name for each in workspace.root.iterdir()] == ["Kinds.vue"]
    tree = Path(path_of(pages["l2.lower"]))
    page = workspace.open_uri(pages["l2.lower"], tree.read_text(), "folio")
    workspace.type(document, "<article", "<hr>\n\n<article")
    span = page.find(next(line for line in page.text.split("\n") if "title" in line).split()[-1])
    (place,) = workspace.ask("definition", page.params | {"position": span.range["start"]})
    assert (place["uri"], document.text_in(place["range"])) == (document.uri, ':title="TITLE"')
    workspace.client.shutdown()
    assert not tree.exists()


def test_the_chosen_pipeline_holds_for_each_save_until_the_file_is_closed(start, vize):
    workspace = start(options={"vize": str(vize)})
    document = workspace.open("Kinds.vue", SOURCE)
    assert compile_(workspace, document, pipeline="vapor")["pages"] == []
    assert lenses(workspace, document) == ["vapor: the older compiler took over (Binding)"]
    workspace.save(document, "Kinds.vue")
    until(lambda: len(workspace.told("walklens/compiled")) == 2)
    workspace.close(document)
    workspace.save(workspace.open("Kinds.vue"), "Kinds.vue")
    workspace.rest()
    assert ["vapor" in call["arguments"] for call in calls_of(vize)] == [True, True]


def test_a_template_error_is_shown_at_its_place_until_it_is_mended(start, vize):
    workspace = start(settings={"walklens": {"vize": str(vize), "compileOnSave": True}})
    document = workspace.open("Kinds.vue", SOURCE.replace("<img", "<img v-else"))
    until(lambda: workspace.diagnostics(document))
    assert workspace.marked(document) == [("template-error", "v-else")]
    assert lenses(workspace, document) == ['not compiled: no "v-if".']
    workspace.type(document, "<template>", "\n<template>\n")
    assert workspace.marked(document) == [("template-error", "v-else")]
    workspace.type(document, " v-else", "")
    workspace.save(document, "Kinds.vue")
    until(lambda: "16 culprits" in lenses(workspace, document)[0])
    assert workspace.marked(document) == []


def test_a_slow_run_blocks_nothing_and_a_newer_save_ends_it(start, vize):
    workspace = start(options={"vize": str(vize)})
    document = workspace.open("Kinds.vue", SOURCE + "<!-- slow -->")
    request = workspace.client.send_request("walklens/compile", {"uri": document.uri})
    until(lambda: calls_of(vize))
    assert not lenses(workspace, document)
    workspace.type(document, "<!-- slow -->", "")
    workspace.save(document, "Kinds.vue")
    assert workspace.client.result(request)["outcome"] == "accepted"
    until(lambda: has_ended(calls_of(vize)[0]))


def test_vize_ends_with_the_server(start, vize):
    workspace = start(options={"vize": str(vize), "compileOnSave": True})
    workspace.open("Kinds.vue", "<!-- slow -->")
    until(lambda: calls_of(vize))
    assert workspace.client.shutdown(10) == 0
    until(lambda: has_ended(calls_of(vize)[0]))


def test_a_missing_vize_is_reported_once(start):
    workspace = start(options={"vize": "no-such-vize", "compileOnSave": True})
    document = workspace.open("Kinds.vue", SOURCE)
    workspace.save(document, "Kinds.vue")
    (told,) = workspace.told("window/showMessage")
    assert "npm install" in told["message"]
    assert "npm install" in compile_(workspace, document)["problem"]


def test_nothing_in_a_repository_chooses_what_is_run(start, tmp_path, monkeypatch):
    root = tmp_path / "workspace"
    planted = mock_vize(root / "node_modules/.bin")
    table = f"vize = {json.dumps(str(planted))}\ncompileOnSave = true\n"
    table += f"trustedFolders = [{json.dumps(str(root))}]\n"
    (root / "walklens.toml").write_text(table)
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", f"node_modules/.bin:{planted.parent}")
    for options in {}, {"vize": "node_modules/.bin/vize"}, {"trustedFolders": ["."]}:
        workspace = start(options=options | {"compileOnSave": True})
        assert compile_(workspace, workspace.open("Kinds.vue", SOURCE))["problem"]
    assert not calls_of(planted)


@pytest.mark.parametrize("options", [{}, {"vize": "app/node_modules/.bin/vize"}])
def test_a_trusted_folder_has_its_own_vize_run(start, tmp_path, options):
    own = mock_vize(tmp_path / "workspace/app/node_modules/.bin")
    workspace = start(options=options | {"trustedFolders": [str(tmp_path / "workspace")]})
    assert compile_(workspace, workspace.open("app/src/Kinds.vue", SOURCE))["pages"]
    assert calls_of(own)


def test_a_dump_outside_the_workspace_is_followed_though_its_plan_stays_the_same(start, tmp_path):
    workspace, feed = start(), json.loads(FEED)
    plan = next(page["text"] for page in feed["pages"] if page["step"] == "plan")
    write(tmp_path / "out", {"002-l2.plan.dump": plan, "product-stage-feed.json": FEED})
    page = workspace.open_uri((tmp_path / "out/002-l2.plan.dump").as_uri(), plan, "folio")
    assert "16 culprits" in lenses(workspace, page)
    assert len(hints(workspace, workspace.open("Kinds.vue", SOURCE))) == 16
    workspace.rest()
    workspace.client.notifications.clear()
    timings = [each | {"nanos": 7000} for each in feed["timings"]]
    write(tmp_path / "out", {"product-stage-feed.json": json.dumps(feed | {"timings": timings})})
    workspace.client.notify("walklens/catchUp", {})
    assert workspace.told("workspace/codeLens/refresh")
    assert lenses(workspace, page)[0].endswith("21 µs measured")
