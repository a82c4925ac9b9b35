import shutil

import pytest

from support.product import CONSUMER, MANIFEST, PLAN, PRODUCER, findings

PIPE = {"pump/program.toml": PRODUCER, "drain/program.toml": CONSUMER}
PIPE |= dict.fromkeys(("pump/sexc.json", "drain/sexc.json"), '{"name": "pipe", "kind": "ptx"}')
MISMATCH = ["feed-type-mismatch"]


def test_findings_follow_typing_and_carry_the_version(workspace):
    document = workspace.open("tick/program.toml", MANIFEST)
    assert workspace.rules(document) == []
    workspace.type(document, '"periodic"', '"job"')
    (diagnostic,) = workspace.diagnostics(document)
    assert diagnostic["code"] == "hz-needs-periodic"
    assert diagnostic["relatedInformation"][0]["location"]["range"]["start"]["line"] == 2
    assert workspace.client.published[document.uri]["version"] == 2
    assert "diagnosticProvider" not in workspace.client.capabilities
    workspace.close(document)
    assert workspace.rules(document) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Cargo.toml", '[package]\nname = "x"\n'),
        ("variants/dark.toml", "shade = 3\n"),
        ("backup.dump", "-- PostgreSQL database dump\n"),
        ("007-l4.emit.dump", "export function render() {}\n"),
    ],
)
def test_other_files_get_nothing(workspace, name, text):
    document = workspace.open(name, text, language="toml" if name.endswith("toml") else "folio")
    assert workspace.rules(document) == []
    assert workspace.ask("codeLens", document.params) is None


@pytest.mark.parametrize(
    ("language", "text", "rule"),
    [
        ("mesh-manifest", PRODUCER + "warps = 0\n", "warps-range"),
        ("folio", "stage=s2\n", "content-before-header"),
        ("plaintext", PLAN.replace("=2", "=3"), "walks-count"),
    ],
)
def test_an_unsaved_buffer_goes_by_language_then_header(workspace, language, text, rule):
    assert workspace.rules(workspace.open_uri("untitled:Untitled-1", text, language)) == [rule]


def test_a_file_outside_the_workspace_has_no_complaint_about_unseen_programs(workspace, tmp_path):
    document = workspace.open_uri((tmp_path / "pump/program.toml").as_uri(), PRODUCER)
    assert workspace.rules(document) == []
    assert workspace.ask("hover", document.at("feeds"))


def test_editing_one_end_of_a_pipe_rechecks_the_closed_other_end(workspace):
    workspace.write(PIPE)
    consumer = workspace.open("drain/program.toml")
    workspace.rest()
    workspace.type(consumer, '"drop"', '"drip"')
    assert workspace.rules(consumer) == workspace.rules("pump/program.toml") == MISMATCH
    (related,) = workspace.diagnostics(consumer)[0]["relatedInformation"]
    assert related["location"]["uri"] == workspace.uri("pump/program.toml")

    workspace.type(consumer, '"drip"', '"drop"')
    assert workspace.rules(consumer) == workspace.rules("pump/program.toml") == []


def test_an_open_buffer_wins_over_the_disk_until_it_is_closed(workspace):
    workspace.write(PIPE)
    producer, consumer = workspace.open("pump/program.toml"), workspace.open("drain/program.toml")
    workspace.type(consumer, '"drop"', '"drip"')
    workspace.save(producer, "pump/program.toml")
    assert workspace.rules(producer) == MISMATCH
    workspace.close(consumer)
    assert workspace.rules(producer) == workspace.rules(consumer) == []


def test_a_finding_across_files_moves_with_its_line(workspace):
    workspace.write(PIPE | {"drain/program.toml": CONSUMER.replace("drop", "drip")})
    producer = workspace.open("pump/program.toml")
    before = workspace.marked(producer)
    workspace.type(producer, "abi", "# two\n# more\nabi")
    assert workspace.marked(producer) == before != []
    workspace.type(producer, "drop", "drip")
    assert workspace.rules(producer) == []


def test_nothing_stale_remains_after_a_delete(workspace):
    workspace.write(PIPE | {"drain/program.toml": CONSUMER.replace("drop", "drip")})
    producer = workspace.open("pump/program.toml")
    assert workspace.rules("drain/program.toml") == MISMATCH
    shutil.rmtree(workspace.root / "drain")
    workspace.client.notify(
        "workspace/didDeleteFiles", {"files": [{"uri": workspace.uri("drain")}]}
    )
    assert workspace.rules("drain/program.toml") == []
    assert workspace.rules(producer) == ["unknown-program"]


def test_a_renamed_folder_takes_its_findings_along(workspace):
    workspace.write(PIPE | {"drain/program.toml": CONSUMER.replace("drop", "drip")})
    workspace.open("pump/program.toml")
    assert workspace.rules("drain/program.toml") == MISMATCH
    (workspace.root / "drain").rename(workspace.root / "drain-wasm")
    move = {"oldUri": workspace.uri("drain"), "newUri": workspace.uri("drain-wasm")}
    workspace.client.notify("workspace/didRenameFiles", {"files": [move]})
    assert workspace.rules("drain/program.toml") == []
    assert workspace.rules("drain-wasm/program.toml") == MISMATCH


def test_a_watched_change_rechecks_and_refreshes_lenses(workspace):
    workspace.write(PIPE)
    producer = workspace.open("pump/program.toml")
    assert workspace.rules(producer) == []
    workspace.write({"drain/program.toml": CONSUMER.replace("drop", "dripping")})
    workspace.changed_on_disk("drain/program.toml")
    assert workspace.rules(producer) == MISMATCH
    assert workspace.told("workspace/codeLens/refresh")


def test_without_watching_a_save_notices_what_changed_on_disk(workspace):
    workspace.write(PIPE)
    producer = workspace.open("pump/program.toml")
    assert workspace.rules(producer) == []
    workspace.write({"drain/program.toml": CONSUMER.replace("drop", "dripping")})
    workspace.save(producer, "pump/program.toml")
    assert workspace.rules(producer) == MISMATCH


def test_a_long_scan_reports_progress_and_does_not_delay_the_open_file(workspace):
    text = "# padding\n" * 150 + MANIFEST
    workspace.write({f"p{n}/program.toml": text.replace("tick", f"p{n}") for n in range(4000)})
    document, client = (
        workspace.open("pump/program.toml", PRODUCER + "warps = 0\n"),
        workspace.client,
    )
    assert [each["code"] for each in client.diagnostics(document)] == ["warps-range"]
    assert client.diagnostics(document, lambda found: len(found) == 2)
    kinds = [each["value"]["kind"] for each in workspace.told("$/progress")]
    assert (kinds[0], kinds[-1]) == ("begin", "end")


def test_the_server_and_the_command_line_agree(workspace):
    files = PIPE | {
        "walklens.toml": '[rules]\nleading-zero = "error"\nwalks-count = "hint"\ntypo = "off"\n',
        "pump/program.toml": PRODUCER.replace("drop", "drip") + "warps = 01\nnodes = 0\n",
        "drain/program.toml": CONSUMER + "sms = 2  # walklens: ignore[sms-unsupported, hz-range]\n",
        "plan.folio": PLAN.replace("=2", "=3"),
    }
    workspace.write(files)
    names = sorted(name for name in files if not name.endswith(".json"))
    for name in names[:-1]:
        workspace.open(name)
    from_server = [
        {
            "path": name,
            "line": each["range"]["start"]["line"] + 1,
            "column": each["range"]["start"]["character"] + 1,
            "end_line": each["range"]["end"]["line"] + 1,
            "end_column": each["range"]["end"]["character"] + 1,
            "rule": each["code"],
            "severity": ["error", "warning", "info", "hint"][each["severity"] - 1],
            "message": each["message"],
        }
        for name in names
        for each in workspace.diagnostics(name)
    ]
    assert len(from_server) == 7
    assert from_server == findings(workspace.root)
