import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from editors.drivers import samples, tools, vscode
from editors.drivers.neovim import Neovim
from support.corpus import REPOSITORY

EXTENSION = REPOSITORY / "editors" / "vscode"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    for name, text in samples.FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def home():
    """Both editors put a socket here, and the path of a socket must be short."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@pytest.fixture(scope="session", params=["0.11", "0.12"])
def nvim_program(request):
    return tools.from_conda_forge("nvim", request.param)


@pytest.fixture
def start_nvim(nvim_program, home, project):
    started = []

    def start(**options):
        started.append(Neovim(nvim_program, home, project, **options))
        return started[0]

    yield start
    for editor in started:
        try:
            assert editor.value("vim.v.errmsg") == ""
        finally:
            editor.close()


@pytest.fixture
def nvim(start_nvim):
    return start_nvim()


@pytest.fixture(scope="session")
def code_server():
    return tools.from_conda_forge("code-server", "4")


@pytest.fixture(scope="session")
def extensions(code_server, tmp_path_factory):
    """The freshly built extension, beside one that formats TOML as a general formatter would."""
    folder = tmp_path_factory.mktemp("vscode")
    tools.run(EXTENSION / "build.sh", env=os.environ | {"PYTHON": sys.executable})
    tools.run(
        EXTENSION / "node_modules" / ".bin" / "vsce",
        *("package", "--no-dependencies", "--allow-missing-repository", "--skip-license"),
        *("-o", folder / "formatter.vsix"),
        cwd=Path(__file__).parent / "toml-formatter",
    )
    # code-server's launcher splits a path at spaces, which the checkout's may have.
    packages = [shutil.copy(EXTENSION / "walklens.vsix", folder), folder / "formatter.vsix"]
    return vscode.install(code_server, folder, packages)


@pytest.fixture(scope="session")
def browser():
    flags = "--disable-gpu --disable-quic --disable-background-networking --disable-sync"
    with tools.playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=tools.chromium(), args=[*flags.split(), "--disable-component-update"]
        )


@pytest.fixture
def code(code_server, extensions, browser, home, project):
    """Not started yet. A picture of how the test ended is left beside its project."""
    editor = vscode.VSCode(code_server, extensions, browser, home, project)
    yield editor
    try:
        print(editor.log())
        editor.page.screenshot(path=project.parent / "end.png")
    finally:
        editor.close()
