"""Opens a file that may hold settings. Most `pyproject.toml` files do not, and cost no parse."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from walklens_core.language import limits
from walklens_core.project.files import Files

if TYPE_CHECKING:
    from walklens_core.project.settings.file import SettingsFile
    from walklens_core.project.settings.table import RuleIds


def load_settings(files: Files, path: str, rule_ids: RuleIds) -> SettingsFile | None:
    """None for a `pyproject.toml` that has no `[tool.walklens]`."""
    try:
        data = files.read(path, limits.SETTINGS_BYTES + 1)
    except OSError as error:
        from walklens_core.project.settings.file import unreadable_settings

        return unreadable_settings(path, error)
    if os.path.basename(path) == "pyproject.toml" and b"walklens" not in data.replace(b"\0", b""):
        return None
    from walklens_core.project.settings.file import read_settings

    return read_settings(data, path, rule_ids)
