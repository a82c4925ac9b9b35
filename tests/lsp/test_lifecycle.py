import os
import signal
import subprocess
import sys

import pytest

from support.lsp_client import Client, ResponseError, frame
from support.product import MANIFEST, PLAN, SERVER, patched_server, server_with

LONG_PLAN = PLAN + "walk=1 pass=fold kind=optional fusability=fusable\n" * 30_000


def error_code(client, method, params=None):
    with pytest.raises(ResponseError) as raised:
        client.request(method, params)
    return raised.value.code


def test_requests_are_refused_before_initialize_and_after_shutdown():
    with Client([*SERVER, "--stdio"], timeout=60) as client:
        assert error_code(client, "textDocument/hover", {}) == -32002
        client.initialize({"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [99]}}}})
        assert error_code(client, "initialize", {}) == -32600
        assert client.request("shutdown") is None
        assert error_code(client, "textDocument/hover", {}) == -32600
        client.notify("exit")
        assert client.process.wait(30) == 0


def test_exit_without_shutdown_is_a_failure(start):
    client = start().client
    client.notify("exit")
    assert client.process.wait(30) == 1


def test_an_interrupt_ends_the_server_quietly(start):
    workspace = start()
    workspace.rest()
    workspace.client.process.send_signal(signal.SIGINT)
    assert workspace.client.process.wait(30) == 130


def test_the_server_ends_with_its_input():
    assert subprocess.run(SERVER, input=b"", timeout=60).returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems rely on the end of the input")
@pytest.mark.parametrize("python", ["", "vars(os).pop('pidfd_open', None)"])
def test_the_server_ends_with_the_editor_even_while_busy(python):
    stuck = f"import os, time, walklens_core.manifest.analysis as m\n{python}\n"
    stuck += "m.ManifestAnalysis.steps = lambda *_: time.sleep(600)"
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with editor, Client(patched_server(stuck), timeout=60) as client:
        client.request("initialize", {"processId": editor.pid, "capabilities": {}})
        client.open("file:///tick/program.toml", MANIFEST, "toml")
        editor.communicate(b"\n")
        assert client.process.wait(30) == 1


@pytest.mark.parametrize(
    "params",
    [
        {"position": {"line": -1, "character": 0}},
        {"position": {"line": 0}},
        {"position": None},
        {"textDocument": 7},
    ],
)
def test_unfit_parameters_get_a_reply(workspace, params):
    document = workspace.open("tick/program.toml", MANIFEST)
    assert error_code(workspace.client, "textDocument/hover", document.params | params) == -32602
    assert error_code(workspace.client, "textDocument/hover", [1]) == -32602


def test_an_unknown_method_gets_a_reply(workspace):
    assert error_code(workspace.client, "textDocument/levitate", {}) == -32601


@pytest.mark.parametrize(
    ("body", "code"),
    [(b"{nope", -32700), (b"\xff\xfe\xfd", -32700), (b"[1]", -32600), (b"{}", -32600)],
)
def test_a_malformed_message_gets_an_error_and_the_server_goes_on(workspace, body, code):
    workspace.client.send_bytes(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    assert workspace.rules(workspace.open("plan.folio", PLAN)) == []
    assert workspace.client.responses.pop(0)["error"]["code"] == code


def test_a_closed_document_is_not_read_from_disk_and_edits_to_it_are_ignored(workspace):
    document = workspace.open("plan.folio", PLAN)
    workspace.close(document)
    workspace.type(document, "walks", "talks")
    assert workspace.ask("hover", document.at("v-slot")) is None
    assert workspace.told("window/showMessage") == []


def test_a_long_request_can_be_cancelled(workspace):
    document = workspace.open("plan.folio", LONG_PLAN)
    request = {"id": 9001, "method": "textDocument/semanticTokens/full", "params": document.params}
    cancel = {"method": "$/cancelRequest", "params": {"id": 9001}}
    workspace.rest()
    workspace.client.send_bytes(frame(request) + frame(cancel))
    with pytest.raises(ResponseError) as raised:
        workspace.client.result(9001)
    assert raised.value.code == -32800


def test_an_edit_is_checked_while_a_long_request_is_still_running(workspace):
    document, client = workspace.open("plan.folio", LONG_PLAN), workspace.client
    workspace.rest()
    pending = client.send_request("textDocument/semanticTokens/full", document.params)
    workspace.type(document, "walks=2", "walks=x")
    assert client.diagnostics(document)
    assert pending not in client.responses
    assert client.result(pending)["data"]


def test_a_bug_costs_one_finding_or_one_reply(tmp_path):
    bugs = "from walklens_core.folio.pages.plan.page import PlanPage\n"
    bugs += "PlanPage.advise = lambda self: print('noise') or 1 / 0\n"
    bugs += "server.protocol.fm.features['textDocument/hover'] = lambda params: 1 / 0\n"
    bugs += "server.protocol.fm.features['textDocument/foldingRange'] = lambda params: {1, 2}"
    with Client(server_with(bugs), timeout=60) as client:
        client.initialize()
        document = client.open((tmp_path / "p.folio").as_uri(), PLAN.replace("=2", "=3"), "folio")
        codes = [each["code"] for each in client.diagnostics(document)]
        assert codes == ["internal-error", "walks-count"]
        assert error_code(client, "textDocument/hover", document.at("walks")) == -32603
        assert error_code(client, "textDocument/foldingRange", document.params) == -32603
        assert client.request("textDocument/codeLens", document.params)


def test_input_works_where_pipes_cannot_be_waited_on():
    from walklens_server.lsp.transport.pipes import Input

    reading, writing = os.pipe()
    idled = []

    def idle():
        if not idled:
            idled.append(os.write(writing, b"head\nbody"))
            os.close(writing)
        return False

    reader = Input(reading, idle, can_select=False).buffered()
    assert [reader.readline(), reader.read(4), reader.readline()] == [b"head\n", b"body", b""]
    os.close(reading)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems rely on the end of the input")
def test_the_editors_process_can_be_named_on_the_command_line():
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with editor, Client([*SERVER, f"--clientProcessId={editor.pid}"], timeout=60) as client:
        client.request("initialize", {"processId": None, "capabilities": {}})
        editor.communicate(b"\n")
        assert client.process.wait(30) == 1
