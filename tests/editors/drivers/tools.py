"""Finds the real editors, and installs any that is missing."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(os.environ.get("WALKLENS_TOOLS") or "~/.cache/walklens-tools").expanduser().resolve()
PLAYWRIGHT = "playwright>=1.60,<2"


def run(*command, **options):
    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
        **options,
    )
    if done.returncode:
        pytest.fail(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def _installed(name, install):
    """The folder of a tool. An install that was cut short is done again."""
    folder = TOOLS / name
    stamp = folder / ".installed"
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        TOOLS.mkdir(parents=True, exist_ok=True)
        install(folder)
        stamp.touch()
    return folder


def from_conda_forge(package, version):
    def install(folder):
        if not shutil.which("micromamba"):
            pytest.fail(f"micromamba must be on PATH to install {package}")
        run("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", f"{package}={version}")

    return _installed(f"{package}-{version}", install) / "bin" / package


def chromium():
    if not shutil.which("chromium"):
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        run("apt-get", "update", env=env)
        packages = ("chromium", "fonts-dejavu-core")
        run("apt-get", "install", "-y", "--no-install-recommends", *packages, env=env)
    return shutil.which("chromium")


def playwright():
    """Kept out of the development environment, since no other test needs it."""

    def install(folder):
        run(sys.executable, "-m", "pip", "install", "--target", folder, PLAYWRIGHT)

    site.addsitedir(str(_installed(f"playwright-{sys.implementation.cache_tag}", install)))
    from playwright.sync_api import sync_playwright

    return sync_playwright()
