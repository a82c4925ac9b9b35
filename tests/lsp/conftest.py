from contextlib import ExitStack

import pytest

from support.lsp_capabilities import editor_capabilities
from support.lsp_client import Client
from support.product import SERVER
from support.workspace import Workspace


@pytest.fixture
def start(tmp_path):
    """Starts a server of the test's own. It must log nothing."""
    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "server.log").open("w+"))

        def start(capabilities=None, *, options=None, settings=None, command=SERVER):
            root = tmp_path / "workspace"
            root.mkdir(exist_ok=True)
            client = Client(command, root=root, settings=settings, timeout=60, stderr=log)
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
