"""Prints the notices of all that the built extension bundles. build.sh runs it."""

import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors|thirdpartynotices", re.IGNORECASE)
# The last `node_modules` of a path, and the package in it.
_PACKAGE_FOLDER = re.compile(r".*node_modules/(@[^/]+/)?[^/]+")


class Package(NamedTuple):
    title: str
    licence_files: list[Path]


def _licence_files(files: Iterator[Path]) -> list[Path]:
    return sorted(file for file in files if file.is_file() and _LICENCE_FILE.match(file.name))


def npm_packages(extension: Path) -> list[Package]:
    """Those that esbuild read, and their dependencies, which some have compiled into them."""
    reports = [json.loads(file.read_bytes()) for file in extension.glob("dist/*.inputs.json")]
    inputs = (name for report in reports for name in report["inputs"])
    pending = {extension / match[0] for name in inputs if (match := _PACKAGE_FOLDER.match(name))}
    packages: dict[Path, Package] = {}
    while pending:
        folder = pending.pop()
        about = json.loads((folder / "package.json").read_bytes())
        title = f"{about['name']} {about['version']} (npm)"
        packages[folder] = Package(title, _licence_files(folder.iterdir()))
        pending |= {_installed(name, folder) for name in about.get("dependencies", ())}
        pending -= packages.keys()
    return sorted(packages.values())


def _installed(name: str, user: Path) -> Path:
    """Where Node finds the package `name` for the package in `user`."""
    places = (folder / "node_modules" / name for folder in (user, *user.parents))
    return next(place for place in places if place.is_dir())


def python_packages(extension: Path) -> Iterator[Package]:
    bundle = extension / "bundled"
    for package in sorted(distributions(path=[str(bundle)]), key=lambda each: each.name.lower()):
        if package.name != "walklens":
            files = _licence_files(bundle / file for file in package.files or ())
            yield Package(f"{package.name} {package.version} (Python)", files)


def notices(extension: Path) -> str:
    parts = ["This extension bundles the packages below. Each is under its own licence."]
    for title, files in [*npm_packages(extension), *python_packages(extension)]:
        if not files:
            sys.exit(f"{title} comes with no licence file, so it cannot be bundled")
        parts.append("\n".join(["=" * 79, title, "=" * 79]))
        parts += (file.read_text("utf-8").strip() for file in files)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(notices(Path(__file__).resolve().parent).encode())
