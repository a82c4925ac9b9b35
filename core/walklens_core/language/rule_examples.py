"""The text format of rule examples: one file, or several that each start with `--- path`."""

import re

_DEFAULT_NAMES = {
    "manifest": "tick/program.toml",
    "folio": "page.folio",
    "kernel": "kernel.folio",
    "settings": "walklens.toml",
}


def example_files(text: str, language: str) -> dict[str, str]:
    """The files of an example, by relative path, in order."""
    if not text.startswith("--- "):
        return {_DEFAULT_NAMES[language]: text}
    parts = re.split(r"(?m)^--- (.*)\n", text)
    return dict(zip(parts[1::2], parts[2::2], strict=True))
