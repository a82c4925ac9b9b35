"""One tree, with links, excludes and ignore files, gets one answer through every entry point."""

import json
import os

import pytest

from support.product import findings, walklens, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links")


def faulty(name, more=""):
    """Has an error, a safe fix, and something to format."""
    return f'name="{name}"\nabi  = 06\nwarps = 99\n{more}'


FILES = {
    "walklens.toml": 'exclude = ["./c/old", "third/"]\n',
    ".gitignore": "*\n!*/\n!*.toml\n",
    "c/hub/program.toml": faulty("hub", 'reads = ["vendor", "old"]\n'),
    "c/vendor/program.toml": faulty("vendor"),
    "c/old/program.toml": faulty("old"),
    "third/walklens.toml": "",
    "third/lib/program.toml": faulty("lib"),
}
LINKS = {
    "a-current": "c/hub",
    "c/a-revived": "old",
    "borrowed": "third",
    "third/back": "../c/vendor",
}
OWN = ["leading-zero", "warps-range"]
# `vendor` is in the catalog, so only the excluded `old` is unknown.
ANSWER = {
    "c/hub/program.toml": [*OWN, "unknown-program"],
    "c/vendor/program.toml": OWN,
    "c/old/program.toml": [],
    "third/lib/program.toml": [],
}
ROUTES = {name: name for name in ANSWER} | {
    "a-current/program.toml": "c/hub/program.toml",
    "c/a-revived/program.toml": "c/old/program.toml",
    "borrowed/lib/program.toml": "third/lib/program.toml",
    "third/back/program.toml": "c/vendor/program.toml",
}


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "workspace", FILES)
    for link, target in LINKS.items():
        (tmp_path / "workspace" / link).symlink_to(target)
    return tmp_path / "workspace"


def test_every_reader_gives_the_same_findings(root, start):
    searched, workspace = findings(root), start()
    assert {each["path"] for each in searched} <= ANSWER.keys()
    for name, rules in ANSWER.items():
        assert [each["rule"] for each in searched if each["path"] == name] == rules
        assert (workspace.rules(name) or []) == rules
    for route, name in ROUTES.items():
        arguments = "check", "--format", "json", "--stdin-filename", route
        piped = json.loads(walklens(root, *arguments, stdin=FILES[name].encode()).stdout)
        assert [each["rule"] for each in findings(root, route)] == ANSWER[name], route
        assert [each["rule"] for each in piped] == ANSWER[name], route
        document = workspace.open(route)
        assert (workspace.rules(document) or []) == ANSWER[name], route
        workspace.close(document)


@pytest.mark.parametrize("command", [["fmt"], ["check", "--fix"]])
@pytest.mark.parametrize("paths", [[], list(ROUTES)], ids=["searched", "named"])
def test_every_command_writes_the_same_files(root, command, paths):
    walklens(root, *command, *paths)
    written = {name for name, text in FILES.items() if (root / name).read_text() != text}
    assert written == {name for name, rules in ANSWER.items() if rules}


def test_the_server_offers_to_write_the_same_files(root, start):
    workspace = start()
    for route, name in ROUTES.items():
        document = workspace.open(route)
        options = {"options": {"tabSize": 2, "insertSpaces": True}}
        assert bool(workspace.ask("formatting", document.params | options)) == bool(ANSWER[name])
        assert bool(workspace.actions(document, "06", ["source.fixAll"])) == bool(ANSWER[name])
        workspace.close(document)
