"""The table of a log's kernels, and the page that a row opens."""

import pytest

from support.kernel_logs import kernel
from support.lsp_client import ResponseError, frame

pytestmark = pytest.mark.asyncio(loop_scope="session")

SUM = kernel("g128 G16 R12", "GROUPTOP(0, 16)")


async def test_a_closed_log_is_read_again_when_it_has_grown(editor):
    path = editor.root / "run.log"
    path.parent.mkdir(exist_ok=True)
    path.write_text(SUM)
    assert "1 kernel," in (await editor.view(uri=path.as_uri(), view="kernel-log")).text
    path.write_text(f"{SUM}\n{kernel('g4 u4', 'UPCAST(0, 4)', count=2)}")
    assert "2 kernels," in (await editor.view(uri=path.as_uri(), view="kernel-log")).text
    path.unlink()
    assert "cannot be read" in (await editor.view(uri=path.as_uri(), view="kernel-log")).text


async def test_a_row_of_a_selection_opens_its_page(editor):
    table = await editor.view(uri="untitled:log", view="kernel-log", text=SUM)
    [row] = filter(None, table.lineTargets)
    page = await editor.view(uri=row.uri, view=row.view, text=SUM)
    assert (page.syntax, "type=reduce size=192" in page.text) == ("folio", True)
    assert page.text.endswith("GROUPTOP(0, 16)\n\n")
    assert await editor.view(uri=row.uri, view=row.view, text="") is None


async def test_other_requests_are_answered_while_a_log_is_read(workspace):
    view = {"uri": "untitled:log", "view": "kernel-log", "text": SUM}
    rule = {"uri": "untitled:log", "view": "rule:wrong-type"}
    client = workspace.client
    client.send_bytes(
        frame({"id": "log", "method": "walklens/view", "params": view})
        + frame({"id": "rule", "method": "walklens/view", "params": rule})
        + frame({"method": "$/cancelRequest", "params": {"id": "log"}})
    )
    assert client.result("rule")["title"] == "wrong-type"
    with pytest.raises(ResponseError, match="cancelled"):
        client.result("log")
