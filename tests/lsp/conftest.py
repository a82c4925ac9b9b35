"""`editor` is the usual way to test a request. `workspace` and `start` give a client that waits
for the server to come to rest, and can send what a typed client cannot. Both validate each message.
"""

from contextlib import ExitStack

import pytest
import pytest_lsp
from lsprotocol import types

from support.lsp_capabilities import editor_capabilities
from support.lsp_client import Client
from support.lsp_editor import CONVERTER, Editor, strict_client
from support.product import SERVER
from support.workspace import Workspace


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig(SERVER, strict_client),
    scope="session",
    loop_scope="session",
)
async def _shared_editor(lsp_client: pytest_lsp.LanguageClient, tmp_path_factory):
    lsp_client.root = tmp_path_factory.mktemp("editor").resolve()
    capabilities = CONVERTER.structure(editor_capabilities(), types.ClientCapabilities)
    params = types.InitializeParams(capabilities, root_uri=lsp_client.root.as_uri())
    await lsp_client.initialize_session(params)
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(_shared_editor, tmp_path):
    """pytest-lsp's client, in an empty folder of a workspace that many tests share."""
    editor = Editor(_shared_editor, _shared_editor.root / tmp_path.name)
    yield editor
    editor.close_all()
    invalid, _shared_editor.invalid = _shared_editor.invalid, []
    assert invalid == []


@pytest.fixture
def start(tmp_path):
    """Starts a server of the test's own. It must log nothing."""
    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "server.log").open("w+"))

        def start(
            capabilities=None, *, options=None, settings=None, command=SERVER, root="workspace"
        ):
            root = tmp_path / root
            root.mkdir(exist_ok=True)
            client = Client(command, root=root, settings=settings, timeout=60, stderr=log)
            client.root = root  # As spelled, links included.
            stack.enter_context(client)
            client.initialize(editor_capabilities() | (capabilities or {}), options=options)
            return Workspace(client, root)

        yield start
    assert (tmp_path / "server.log").read_text() == ""


@pytest.fixture(scope="session")
def _shared_client(tmp_path_factory):
    with Client(SERVER, root=tmp_path_factory.mktemp("workspace"), timeout=60) as client:
        client.initialize()
        yield client


@pytest.fixture
def workspace(_shared_client, tmp_path):
    """An empty folder in the workspace of a server that many tests share."""
    workspace = Workspace(_shared_client, _shared_client.root / tmp_path.name)
    _shared_client.notifications.clear()
    yield workspace
    workspace.close_all()
