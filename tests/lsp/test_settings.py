from support.lsp_client import frame
from support.product import MANIFEST

NAME = "tick/program.toml"


def configure(workspace, **settings):
    params = {"settings": {"walklens": settings}}
    workspace.client.notify("workspace/didChangeConfiguration", params)


def test_save_mode_holds_findings_back_and_can_be_left_without_a_restart(start):
    workspace = start(options={"validateOn": "save"})
    document = workspace.open(NAME, MANIFEST)
    assert workspace.rules(document) == []
    workspace.type(document, "30", "0")
    assert workspace.ask("hover", document.at("hz"))
    assert workspace.rules(document) is None
    workspace.save(document, NAME)
    assert workspace.rules(document) == ["hz-range"]

    workspace.type(document, "6", "7")
    assert workspace.rules(document) is None
    configure(workspace, validateOn="type")
    assert workspace.rules(document) == ["abi-unsupported", "hz-range"]


def test_save_mode_checks_the_saved_text_even_if_typing_follows_at_once(start):
    workspace = start(settings={"walklens": {"validateOn": "save"}})
    document = workspace.open(NAME, MANIFEST)
    workspace.rest()
    workspace.type(document, "30", "0")
    change = {"textDocument": {"uri": document.uri, "version": 3}, "contentChanges": [{"text": ""}]}
    workspace.client.send_bytes(
        frame({"method": "textDocument/didSave", "params": document.params})
        + frame({"method": "textDocument/didChange", "params": change})
    )
    assert workspace.rules(document) == ["hz-range"]


def test_editor_settings_override_the_file_and_a_bad_one_spoils_no_other(start):
    workspace = start()
    workspace.write({"walklens.toml": 'codeLens = false\n[rules]\nhz-range = "hint"\n'})
    document = workspace.open(NAME, MANIFEST.replace("30", "0"))
    assert workspace.diagnostics(document)[0]["severity"] == 4
    assert workspace.ask("codeLens", document.params) == []

    configure(workspace, rules={"hz-range": "warning"}, codeLens=True, validateOn="never")
    assert workspace.diagnostics(document)[0]["severity"] == 2
    assert workspace.ask("codeLens", document.params)
    (warning,) = workspace.told("window/showMessage")
    assert "`validateOn` must be" in warning["message"]

    configure(workspace, exclude=["tick/"], rules=None)
    assert workspace.rules(document) == []


def test_a_changed_settings_file_applies_and_shows_its_own_problems(workspace):
    document = workspace.open(NAME, MANIFEST.replace("30", "0"))
    assert workspace.rules(document) == ["hz-range"]
    workspace.write({"walklens.toml": 'exclud = []\n[rules]\nhz-range = "off"\n'})
    workspace.changed_on_disk("walklens.toml")
    assert (workspace.rules(document), workspace.rules("walklens.toml")) == ([], ["bad-setting"])

    (workspace.root / "walklens.toml").unlink()
    workspace.save(document, NAME)
    assert (workspace.rules(document), workspace.rules("walklens.toml")) == (["hz-range"], [])
