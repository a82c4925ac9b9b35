"""After any sequence of edits and changes on disk, the editor shows what `walklens check` finds."""

import json
import os
import shutil
from random import Random

import pytest

from support.corpus import REPOSITORY
from support.lsp_text import Edit
from support.product import PLAN, write
from walklens_server.cli.main import main

SEEDS = range(int(os.environ.get("WALKLENS_MODEL_SEEDS", 3)))
STEPS = 60
SOURCES = REPOSITORY / "examples/sources"
PROGRAMS = ["pump", "drain", "drains", "tank"]
FOLDERS = [f"{catalog}/{name}" for catalog in ("a", "b") for name in PROGRAMS]
SETTINGS = ["", 'exclude = ["tank/"]', '[rules]\nwarps-range = "hint"', "exclud = []"]
LINES = [
    'feeds = ["drain:drop"]',
    'feeds = ["drain:drip", "tank:drop"]',
    'view_bytes = 0x1000\ninbox = "0:8:16"\ninbox_type = "drop"',
    'view_bytes = 0x1000\ninbox = "0:8:16"\ninbox_type = "drip"',
    "warps = 99",
    "autostart = true",
    'autostart = true\npeer = "lockstep"',
    'colocate_with = "drain"',
    'colocate_with = "pump"',
    "replicas = 2",
]


def random_file(random):
    folder = random.choice(FOLDERS)
    others = ["variants/small.toml", "sexc.json", "plan.folio", "../walklens.toml", "../.gitignore"]
    return os.path.normpath(f"{folder}/{random.choice(['program.toml'] * 5 + others)}")


def random_text(random, name):
    if name.endswith("walklens.toml"):
        return random.choice(SETTINGS)
    if name.endswith(".gitignore"):
        return random.choice(["", "pump/", "*.folio"])
    if name.endswith(".json"):
        return random.choice(["{}", '{"name": "x", "kind": "ptx"}'])
    if name.endswith(".folio"):
        return PLAN.replace("=2", random.choice(["=2", "=3"]))
    program = random.choice([name.split("/")[1]] * 3 + PROGRAMS)
    return "\n".join(
        [f'name = "{program}"', "abi = 6", *random.sample(LINES, random.randint(0, 2)), ""]
    )


class User:
    """Each action returns the names that it changed on disk, as a watcher would report them."""

    def __init__(self, workspace, random):
        self.workspace, self.root, self.random, self.open = workspace, workspace.root, random, {}

    def existing(self, pattern):
        names = sorted(str(path.relative_to(self.root)) for path in self.root.glob(pattern))
        names = [name for name in names if "latest" not in name]
        return self.random.sample(names, min(len(names), 1))

    def some_open(self):
        return self.random.sample(sorted(self.open), min(len(self.open), 1))

    def retype(self, name, text):
        self.workspace.client.edit(self.open[name], Edit(0, 0, 10**6, 0, text))

    def open_a_file(self):
        for name in self.existing("*/*/**/*.toml"):
            if name not in self.open:
                self.open[name] = self.workspace.open(name)

    def close_a_file(self):
        for name in self.some_open():
            self.workspace.close(self.open.pop(name))

    def edit(self):
        for name in self.some_open():
            self.retype(name, random_text(self.random, name))

    def save(self):
        names = self.some_open()
        for name in names:
            self.workspace.save(self.open[name], name)
        return names

    def check_out(self):
        names = sorted({random_file(self.random) for _ in range(4)})
        for name in names:
            text = random_text(self.random, name)
            self.workspace.write({name: text})
            if name in self.open:
                self.retype(name, text)
        return names

    def delete(self):
        names = self.existing(self.random.choice(["*/*", "*/*/*"]))
        for name in names:
            self.close_beneath(name)
            path = self.root / name
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        return names

    def move(self):
        new = self.random.choice(FOLDERS)
        for old in self.existing("*/*/"):
            if not (self.root / new).exists() and (self.root / old).is_dir():
                self.close_beneath(old)
                (self.root / new).parent.mkdir(exist_ok=True)
                (self.root / old).rename(self.root / new)
                return [old, new]
        return []

    def change_c(self):
        """Write a source tree whose header, in another package, agrees with its manifest or not."""
        changed = []
        for path in sorted(SOURCES.rglob("*.*")):
            name, text = f"s/{path.relative_to(SOURCES)}", path.read_text("utf-8")
            if path.suffix == ".h":
                text = text.replace("0x", self.random.choice(["0x", "0x1", "0x2"]))
            if path.suffix == ".h" or not (self.root / name).exists():
                changed.append(name)
                self.workspace.write({name: text})
        return changed

    def link(self):
        for target in self.existing("*/*"):
            name = self.random.choice(["a/latest", "b/latest"])
            (self.root / name).parent.mkdir(exist_ok=True)
            (self.root / name).unlink(missing_ok=True)
            (self.root / name).symlink_to(f"../{target}")
            return [name]
        return []

    def close_beneath(self, folder):
        for name in [each for each in self.open if f"{each}/".startswith(f"{folder}/")]:
            self.workspace.close(self.open.pop(name))


def checked(user, copy, capsys, monkeypatch):
    """What `check` finds if the open buffers are saved. An open file counts as a named one."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(user.root, copy, symlinks=True)
    write(copy, {name: document.text for name, document in user.open.items()})
    with monkeypatch.context() as patch:
        patch.chdir(copy)
        main(["check", "--format", "json", "--only-claimed", ".", *user.open])
    return sorted(
        (
            each["path"],
            each["line"],
            each["column"],
            each["rule"],
            each["severity"],
            each["message"],
        )
        for each in json.loads(capsys.readouterr().out)
    )


def shown(workspace, latest):
    workspace.rest()
    # The client forgets a publication when it edits, but an editor goes on showing it.
    latest |= workspace.client.published
    return sorted(
        (
            uri.removeprefix(workspace.root.as_uri() + "/"),
            each["range"]["start"]["line"] + 1,
            each["range"]["start"]["character"] + 1,
            each["code"],
            ["error", "warning", "info", "hint"][each["severity"] - 1],
            each["message"],
        )
        for uri, published in latest.items()
        for each in published["diagnostics"]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("has_watcher", [True, False])
def test_the_editor_agrees_with_check(start, tmp_path, capsys, monkeypatch, has_watcher, seed):
    workspace = start(None if has_watcher else {"workspace": {}})
    user, latest, history = User(workspace, Random(f"{seed} {has_watcher}")), {}, []
    actions = [user.open_a_file, user.edit, user.check_out, user.change_c] * 2
    actions += [user.close_a_file, user.save, user.delete, user.move, user.link]
    kinds_seen = set()
    for _ in range(STEPS):
        changed = []
        for action in user.random.choices(actions, k=user.random.randint(1, 3)):
            changed += action() or []
            history.append(action.__name__)
        if changed and has_watcher:
            workspace.changed_on_disk(*changed)
        elif changed:
            workspace.client.notify("walklens/catchUp")
        expected = checked(user, tmp_path / "copy", capsys, monkeypatch)
        assert shown(workspace, latest) == expected, history[-3:]
        kinds_seen.update(rule for _, _, _, rule, _, _ in expected)
    assert len(kinds_seen) >= 5
