"""Handlers are ordinary pygls code, and their types are checked."""

import pytest
from lsprotocol import types

from support.corpus import REPOSITORY
from support.lsp_client import ResponseError
from support.lsp_validation import validate
from support.product import CONSUMER, PLAN, PRODUCER, server_with
from walklens_server.lsp.main import create_server

HANDLERS = """
@server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(["("]))
def signature_help(ls, params):
    formats = ls.client_capabilities.text_document.hover.content_format
    ls.window_show_message(types.ShowMessageParams(types.MessageType.Info, formats[0]))
    return types.SignatureHelp([types.SignatureInformation(f"line {params.position.line}")])

import threading
released = threading.Event()

@server.thread()
@server.feature("test/wait")
def wait(params):
    return released.wait(60)

@server.feature("test/release")
def release(params):
    threading.Timer(0.05, released.set).start()
"""


def test_a_plain_pygls_handler_is_advertised_and_answers(start):
    workspace = start(command=server_with(HANDLERS))
    assert workspace.client.capabilities["signatureHelpProvider"] == {"triggerCharacters": ["("]}
    answer = workspace.ask("signatureHelp", workspace.open("plan.folio", PLAN).at("walks"))
    assert answer["signatures"][0]["label"] == "line 2"
    assert workspace.told("window/showMessage") == [{"type": 3, "message": "markdown"}]


def test_a_thread_holds_nothing_up_and_wakes_the_sleeping_server(start):
    workspace = start(command=server_with(HANDLERS))
    client = workspace.client
    waiting, cancelled = client.send_request("test/wait"), client.send_request("test/wait")
    client.notify("$/cancelRequest", {"id": cancelled})
    with pytest.raises(ResponseError, match="cancelled"):
        client.result(cancelled)
    assert workspace.rules(workspace.open("plan.folio", PLAN)) == []
    assert waiting not in client.responses
    client.notify("test/release")
    assert client.result(waiting) is True


def test_each_handler_takes_the_parameter_type_of_its_method():
    for method, kind in create_server(None).protocol.parameter_types.items():
        if method in types.METHOD_TO_TYPES and kind.__module__ == types.__name__:
            assert kind is types.METHOD_TO_TYPES[method][2], method


@pytest.mark.parametrize("edit", [{"newText": "", "newTxt": ""}, {"newText": 7}])
def test_the_test_clients_refuse_an_unknown_key_or_a_wrong_type(edit):
    start = {"line": 0, "character": 0}
    reply = {
        "jsonrpc": "2.0",
        "id": 1,
        "result": [{"range": {"start": start, "end": start}} | edit],
    }
    with pytest.raises((AssertionError, TypeError)):
        validate(reply, types.TEXT_DOCUMENT_FORMATTING)


def test_the_recipe_for_adding_a_request_works(start):
    page = (REPOSITORY / "docs/architecture.md").read_text("utf-8")
    recipe = page.partition("## Adding a request")[2].split("```")[1].removeprefix("py")
    imports = "from walklens_server.lsp.handlers.language import DocumentRequest, shapes"
    workspace = start(command=server_with(imports + recipe))
    workspace.write({"drain/program.toml": CONSUMER})
    document = workspace.open("pump/program.toml", PRODUCER)
    assert workspace.client.capabilities["declarationProvider"] is True
    (found,) = workspace.ask("declaration", document.at("drain"))
    assert found["uri"] == workspace.uri("drain/program.toml")
