from random import Random

import pytest

from support.lsp_capabilities import editor_capabilities
from support.lsp_client import Client
from support.lsp_text import Edit
from support.mutations import seeds_by_language
from support.product import server_with

MESSAGES = 10_000
TELL_TEXT = """
@server.document_feature("test/text")
def text(request, params: types.CodeLensParams):
    return request.document.source.text
"""
METHODS = [
    "hover",
    "completion",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "documentLink",
    "inlayHint",
    "semanticTokens/full",
    "semanticTokens/range",
    "foldingRange",
    "formatting",
    "codeLens",
    "codeAction",
]
TYPED = ["", "", "x", "7", " ", "=", '"', "é", "😀", "\n", "\r\n", "\r", "\f", "\u2028", "[", ":"]
REFUSED_OR_OVERTAKEN = -32803, -32800, -32801


def random_edit(document, random):
    def position(line):
        text = document.lines[line].rstrip("\r\n")
        return line, document.units(text[: random.randint(0, len(text))])

    line = random.randrange(len(document.lines))
    start = position(line)
    end = (
        start
        if random.random() < 0.7
        else position(min(line + random.randint(0, 1), len(document.lines) - 1))
    )
    start, end = sorted([start, end])
    return Edit(*start, *end, random.choice(TYPED))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_no_reply_is_lost_and_the_text_does_not_drift(tmp_path, encoding):
    random, groups = Random(encoding), list(seeds_by_language().values())
    log = tmp_path / "server.log"
    with (
        log.open("w") as errors,
        Client(server_with(TELL_TEXT), root=tmp_path, timeout=120, stderr=errors) as client,
    ):
        client.initialize(editor_capabilities(encoding=encoding))
        documents, asked, texts = {}, [], {}
        for _ in range(MESSAGES):
            slot, roll = random.randrange(6), random.random()
            document = documents.get(slot)
            if document is None:
                name, text = random.choice(random.choice(groups))
                uri = (
                    tmp_path / name.replace("tick", f"p{slot}").replace("page", str(slot))
                ).as_uri()
                documents[slot] = client.open(uri, text, "plaintext")
            elif roll < 0.4:
                client.edit(document, random_edit(document, random))
            elif roll < 0.85:
                where = random_edit(document, random).range
                params = {"position": where["start"], "range": where, "newName": "fresh"}
                method = f"textDocument/{random.choice(METHODS)}"
                asked.append(client.send_request(method, document.params | params))
            elif roll < 0.9:
                texts[client.send_request("test/text", document.params)] = document.text
            elif roll < 0.93:
                client.notify("$/cancelRequest", {"id": random.choice(asked[-3:] or [0])})
            elif roll < 0.97:
                client.save(document)
            else:
                client.close(documents.pop(slot))
        assert {id: client.result(id) for id in texts} == texts
        client.wait(lambda: all(id in client.responses for id in asked), None, "every reply")
        failures = [reply["error"] for reply in client.responses.values() if "error" in reply]
        assert [each for each in failures if each["code"] not in REFUSED_OR_OVERTAKEN] == []
        for document in documents.values():
            assert "internal-error" not in [each["code"] for each in client.diagnostics(document)]
    assert log.read_text() == ""
