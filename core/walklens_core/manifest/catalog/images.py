"""The compiled forms of a program, which a built catalog keeps beside its manifest."""

import os
from collections.abc import Iterator, Mapping

from walklens_core.project.project import Project

_NAMES = {"cuda": "{}.ptx", "wasm": "{}.wasm", "metal": "program.metal", "native": "TARGET/{}"}


def image_name(name: str, backend: str) -> str:
    return _NAMES[backend].format(name)


def holds_any_image(names: Mapping[str, bool]) -> bool:
    """Going by a folder's listing, whichever program the image is for."""
    return any(
        _is_target(name)
        if is_folder
        else name.endswith((".ptx", ".wasm")) or name in ("program.metal", "source.hash")
        for name, is_folder in names.items()
    )


def _is_target(folder_name: str) -> bool:
    """Whether it reads like `x86_64-unknown-linux-gnu`."""
    return folder_name.startswith(("x86_64-", "aarch64-", "arm64-"))


def image_paths(project: Project, folder: str, name: str, backend: str) -> Iterator[str]:
    """Those that exist. A native program has one for each target."""
    if backend == "native":
        targets = sorted(each for each, is_folder in project.names(folder).items() if is_folder)
        paths = [os.path.join(folder, target, name) for target in targets]
    else:
        paths = [os.path.join(folder, image_name(name, backend))]
    return filter(project.is_file, paths)
