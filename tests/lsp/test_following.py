"""Whatever is shown follows the files that it was made from."""

import shutil

import pytest

from support.corpus import REPOSITORY
from support.lsp_text import Edit
from support.product import CONSUMER, MANIFEST, PLAN, PRODUCER, findings, patched_server, write

PUMP, DRAIN = "pump/program.toml", "drain/program.toml"
PIPE = {PUMP: PRODUCER, DRAIN: CONSUMER}
WRONG_PRODUCER = PRODUCER.replace("drop", "drips")
MISMATCH, BAD = ["feed-type-mismatch"], MANIFEST.replace("30", "0")
NO_WATCHER = {"workspace": {"codeLens": {"refreshSupport": True}}}


def started(start, files, *capabilities, **options):
    workspace = start(*capabilities, **options)
    workspace.write(files)
    workspace.client.notify("walklens/catchUp")
    workspace.rest()
    return workspace


def retype(workspace, document, text):
    workspace.client.edit(document, Edit(0, 0, 10**6, 0, text))


def test_an_unopened_file_has_its_findings_and_keeps_them_after_a_close(start, tmp_path):
    write(tmp_path / "workspace", {"tick/program.toml": BAD})
    workspace = start()
    assert workspace.rules("tick/program.toml") == ["hz-range"]
    document = workspace.open("tick/program.toml")
    retype(workspace, document, MANIFEST)
    assert workspace.rules(document) == []
    workspace.close(document)
    assert workspace.rules(document) == ["hz-range"]


@pytest.mark.parametrize("mode", ["type", "save"])
@pytest.mark.parametrize("is_reported", [True, False])
def test_a_checkout_under_open_files(start, mode, is_reported):
    workspace = started(start, PIPE, options={"validateOn": mode})
    pump, drain = workspace.open(PUMP), workspace.open(DRAIN)
    workspace.rest()
    workspace.write({PUMP: WRONG_PRODUCER})
    if is_reported:
        workspace.changed_on_disk(PUMP)
    retype(workspace, pump, WRONG_PRODUCER)
    assert workspace.rules(pump) == workspace.rules(drain) == MISMATCH


@pytest.mark.parametrize("mode", ["type", "save"])
def test_typing_and_undoing_keeps_a_finding(start, mode):
    workspace = started(start, PIPE | {PUMP: WRONG_PRODUCER}, options={"validateOn": mode})
    pump = workspace.open(PUMP)
    retype(workspace, pump, PRODUCER)
    assert workspace.rules(DRAIN) == ([] if mode == "type" else MISMATCH)
    retype(workspace, pump, WRONG_PRODUCER)
    assert workspace.rules(pump) == workspace.rules(DRAIN) == MISMATCH


@pytest.mark.parametrize("by", ["save", "focus"])
def test_without_a_watcher_a_save_or_the_focus_catches_up(start, by):
    workspace = started(start, PIPE | {PUMP: MANIFEST}, NO_WATCHER)
    drain = workspace.open(DRAIN)
    workspace.rest()
    workspace.write({PUMP: WRONG_PRODUCER, "far/away/tick/program.toml": BAD})
    workspace.save(drain, DRAIN) if by == "save" else workspace.client.notify("walklens/catchUp")
    assert workspace.rules(drain) == MISMATCH
    assert workspace.rules("far/away/tick/program.toml") == ["hz-range"]


def test_a_file_in_new_folders_is_found_though_only_the_file_is_reported(start):
    workspace = started(start, PIPE)
    workspace.write({"far/away/tick/program.toml": BAD})
    workspace.changed_on_disk("far/away/tick/program.toml")
    assert workspace.rules("far/away/tick/program.toml") == ["hz-range"]


@pytest.mark.parametrize("count", [64, 65, 66])
def test_no_closed_file_keeps_an_old_total(start, count):
    text = 'name = "p{}"\nabi = 6\nview_bytes = 0x100000\nautostart = true\n'
    workspace = started(start, {f"p{n}/program.toml": text.format(n) for n in range(count)})
    workspace.write({"p1/program.toml": text.format(1).replace("true", "false")})
    workspace.changed_on_disk("p1/program.toml")
    shown = [each["message"] for each in workspace.diagnostics("p9/program.toml")]
    checked = [each["message"] for each in findings(workspace.root, "p9/program.toml")]
    assert len(shown) == 2 and shown == checked


def test_a_variant_is_checked_only_while_its_program_exists(start):
    variant = "tick/variants/slow.toml"
    workspace = started(
        start, {"tick/program.toml": MANIFEST, variant: BAD.replace("tick", "slow")}
    )
    assert "hz-range" in workspace.rules(variant)
    (workspace.root / "tick/program.toml").unlink()
    workspace.changed_on_disk("tick/program.toml")
    assert workspace.rules(variant) == []


def test_a_root_given_by_a_link_is_the_same_workspace(start, tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    workspace = started(start, {PUMP: PRODUCER}, root="link")
    assert workspace.rules(PUMP) == ["unknown-program"]
    by_link, by_itself = workspace.open(PUMP), workspace.open(f"{tmp_path}/real/{PUMP}")
    assert workspace.rules(by_link) == workspace.rules(by_itself) == ["unknown-program"]
    workspace.write({DRAIN: CONSUMER})
    workspace.changed_on_disk("drain")
    assert workspace.rules(by_link) == workspace.rules(by_itself) == []


def test_a_workspace_folder_comes_and_goes(start, tmp_path):
    workspace, name = start(), f"{tmp_path}/later/tick/program.toml"
    workspace.write({name: BAD})
    folders = [{"uri": (tmp_path / "later").as_uri(), "name": "later"}]
    for added, removed, rules in (folders, [], ["hz-range"]), ([], folders, []):
        event = {"event": {"added": added, "removed": removed}}
        workspace.client.notify("workspace/didChangeWorkspaceFolders", event)
        assert workspace.rules(name) == rules


def test_names_are_right_where_the_file_system_encoding_is_not_utf8(start, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    workspace = started(start, {f"café/{PUMP}": WRONG_PRODUCER, f"café/{DRAIN}": CONSUMER})
    assert workspace.rules(workspace.open(f"café/{PUMP}")) == MISMATCH
    assert workspace.rules(f"café/{DRAIN}") == MISMATCH


def test_open_files_mode_narrows_what_is_pushed_but_not_what_is_asked_for(start):
    files = PIPE | {PUMP: WRONG_PRODUCER}
    workspace = started(start, files, options={"diagnosticMode": "openFiles"})
    assert workspace.rules(workspace.open(PUMP)) == MISMATCH
    assert workspace.rules(DRAIN) is None
    reports = workspace.client.request("walklens/check", {})
    assert [each["uri"] for each in reports] == [workspace.uri(DRAIN), workspace.uri(PUMP)]


def test_nothing_is_shown_before_the_editors_settings_are_known(start, tmp_path):
    write(tmp_path / "workspace", {"tick/program.toml": BAD})
    workspace = start(settings={"walklens": {"exclude": ["tick/"]}})
    assert workspace.rules("tick/program.toml") is None


def test_a_closed_manifest_follows_a_file_that_is_not_ours(start):
    package = "tick/sexc.json"
    workspace = started(start, {"tick/program.toml": MANIFEST, package: "{}"})
    assert workspace.rules("tick/program.toml") == ["package-unnamed"]
    workspace.write({package: '{"name": "tick", "kind": "ptx"}'})
    workspace.changed_on_disk(package)
    assert workspace.rules("tick/program.toml") == []


@pytest.mark.parametrize("is_open", [True, False])
def test_a_manifest_follows_a_header_in_another_package(start, tmp_path, is_open):
    shutil.copytree(REPOSITORY / "examples/sources", tmp_path / "workspace")
    workspace, manifest = start(), "programs/lantern/program.toml"
    if is_open:
        workspace.open(manifest)
    assert not workspace.rules(manifest)
    (header,) = workspace.root.glob("packages/**/*.h")
    sound = header.read_text("utf-8")
    for text, is_faulty in (sound.replace("0x", "0x1"), True), (sound, False):
        workspace.write({header: text})
        workspace.changed_on_disk(header)
        assert bool(workspace.rules(manifest)) == is_faulty


@pytest.mark.parametrize("capabilities", [None, NO_WATCHER])
def test_a_file_is_formatted_only_while_no_exclude_covers_it(start, capabilities):
    workspace = start(capabilities)
    document = workspace.open("tick/program.toml", MANIFEST + "warps=2\n")
    for settings, is_formatted in ("", True), ('exclude = ["tick/"]', False), ("#", True):
        workspace.write({"walklens.toml": settings})
        if capabilities is None:
            workspace.changed_on_disk("walklens.toml")
        workspace.rest()
        assert bool(workspace.ask("formatting", document.params)) == is_formatted


def test_a_long_file_is_checked_too(start):
    passes = "walk=1 pass=fold kind=optional fusability=fusable\n" * 500
    workspace = started(start, {"long.folio": PLAN.replace("=2", "=3").rstrip() + "\n" + passes})
    assert "walks-count" in workspace.rules("long.folio")


def test_unrelated_events_read_no_file_and_refresh_nothing(start):
    counting = (
        "import sys, walklens_server.disk as disk\n"
        "stamp = disk.Disk.stamp\n"
        "disk.Disk.stamp = lambda disk, path: sys.exit(1) if 'junk' in path else stamp(disk, path)"
    )
    workspace = started(start, PIPE, command=patched_server(counting))
    pump = workspace.open(PUMP)
    workspace.rest()
    workspace.client.notifications.clear()
    workspace.changed_on_disk(*(f"build/{n % 50}/junk{n}.json" for n in range(20_000)))
    assert workspace.rules(pump) == []
    assert workspace.client.notifications == []


def test_lenses_are_refreshed_when_another_buffer_changes_them(start):
    workspace = started(start, PIPE | {"p.folio": PLAN})
    pump, drain, plan = map(workspace.open, (PUMP, DRAIN, "p.folio"))
    workspace.rest()
    before = workspace.ask("codeLens", drain.params)
    workspace.client.notifications.clear()
    workspace.type(drain, "abi", "abi ")
    assert not workspace.told("workspace/codeLens/refresh")
    workspace.type(pump, "drain", "other")
    assert workspace.told("workspace/codeLens/refresh") and workspace.rules(plan) == []
    assert workspace.ask("codeLens", drain.params) != before


def test_a_view_follows_a_folder_outside_the_workspace(start, tmp_path):
    workspace, run = start(), tmp_path / "run"
    shutil.copytree(REPOSITORY / "examples/dump", run)
    (plan,) = run.glob("*plan.dump")
    named = {"uri": plan.as_uri(), "view": "timeline"}
    before = workspace.client.request("walklens/view", named | {"follow": True})
    assert before["name"] == plan.name
    assert run.as_uri() in str(workspace.told("client/registerCapability"))

    (feed,) = run.glob("*feed.json")
    feed.unlink()
    for _ in range(2):
        workspace.changed_on_disk(feed)
        assert workspace.told("walklens/viewChanged") == [named]
    assert workspace.client.request("walklens/view", named)["text"] != before["text"]


@pytest.mark.parametrize("mode", ["type", "save"])
def test_a_view_follows_typing_in_a_file_and_in_an_unsaved_buffer(start, mode):
    workspace = start(options={"validateOn": mode})
    for document in workspace.open("p.folio", PLAN), workspace.open_uri("untitled:1", PLAN):
        named = {"uri": document.uri, "view": "timeline"}
        workspace.rest()
        workspace.client.request("walklens/view", named | {"follow": True})
        assert named not in workspace.told("walklens/viewChanged")
        workspace.type(document, "v-slot", "v-for")
        assert named in workspace.told("walklens/viewChanged")
