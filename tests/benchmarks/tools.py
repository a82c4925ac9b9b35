"""The programs that we measure against, installed on first use, and timing a whole process."""

import os
import statistics
import subprocess
import sys
import tarfile
from pathlib import Path
from time import perf_counter

PEERS = Path(os.environ.get("WALKLENS_PEERS") or Path.home() / ".cache" / "toml-peers")
PEER_FILES = Path(__file__).parent / "peers"
WALKLENS = str(Path(sys.executable).with_name("walklens"))
REAL_PROJECT = "primevue@5.0.6", "vitepress@1.6.4", "@vue/theme@2.4.0"
_VIZE_PACKAGE = "@vizejs/native-linux-x64-gnu"


def _installed(program, *commands):
    if not program.exists():
        for command in commands:
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return str(program)


def tombi():
    home = PEERS / "tombi"
    create = [sys.executable, "-m", "venv", home]
    return _installed(home / "bin/tombi", create, [home / "bin/pip", "install", "tombi==1.11.3"])


def taplo():
    home = PEERS / "taplo"
    create = ["micromamba", "create", "-y", "-p", home, "-c", "conda-forge", "taplo=0.10.0"]
    return _installed(home / "bin/taplo", create)


def vize(version="0.859.0"):
    home = PEERS / f"vize-{version}"
    install = ["npm", "install", "--prefix", home, f"{_VIZE_PACKAGE}@{version}"]
    return _installed(home / "node_modules" / _VIZE_PACKAGE / "vize", install)


def vue_libraries(folder, packages):
    """Unpacks the components of public Vue libraries, each into a folder of its own."""
    for package in packages:
        archive = PEERS / "vue" / (package.lstrip("@").replace("/", "-").replace("@", "-") + ".tgz")
        archive.parent.mkdir(parents=True, exist_ok=True)
        _installed(
            archive, ["npm", "pack", "--silent", "--pack-destination", archive.parent, package]
        )
        with tarfile.open(archive) as packed:
            components = [each for each in packed if each.isfile() and each.name.endswith(".vue")]
            packed.extractall(folder / archive.stem, components, filter="data")
    return folder


def run_once(command, folder=None, worst_status=0):
    """Milliseconds for a process that has to succeed."""
    began = perf_counter()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    spent = 1000 * (perf_counter() - began)
    if not 0 <= done.returncode <= worst_status:
        raise RuntimeError(f"{command[:3]} exited with {done.returncode}: {done.stderr[-400:]}")
    return spent


def peak_memory(command):
    """MiB. A small launcher stands between, as a child starts with its parent's peak."""
    launcher = (
        "import os, sys; out = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)];"
        "print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=out), 0)"
        "[2].ru_maxrss / 1024)"
    )
    done = subprocess.run([sys.executable, "-S", "-c", launcher, *command], capture_output=True)
    return float(done.stdout)


def in_turns(rounds, *measures):
    """The median of each measure. They take turns, so that background load hits them alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*samples[1:], strict=True)]
