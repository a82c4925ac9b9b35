"""Which language reads a file."""

import os
from collections.abc import Callable

from walklens_core.language.analysis import Analysis
from walklens_core.manifest import MANIFEST_NAME
from walklens_core.project.files import split
from walklens_core.text.source import Source

# What our editor plugins call the languages. They matter only where the path does not decide.
MANIFEST_ID = "mesh-manifest"
FOLIO_ID = "folio"

# Gives the analysis to run on a text, or None if the text turns out not to be ours.
Reader = Callable[[Source], Analysis | None]


def reader_for_path(path: str, is_file: Callable[[str], bool]) -> Reader | None:
    """The reader that a path calls for when nobody has said what the file is."""
    folder, name = split(path)
    if name == MANIFEST_NAME:
        return read_manifest
    suffix = os.path.splitext(name)[1].lower()
    if suffix == ".toml":
        parent, folder_name = os.path.split(folder)
        is_variant = folder_name == "variants" and is_file(os.path.join(parent, MANIFEST_NAME))
        return read_manifest if is_variant else None
    return {".folio": read_page, ".dump": read_if_page}.get(suffix)


def reader_for_buffer(path: str, language_id: str, is_file: Callable[[str], bool]) -> Reader | None:
    """For a text open in an editor: by its path, else by its language id, else by its header."""
    if reader := reader_for_path(path, is_file):
        return reader
    if language_id == MANIFEST_ID or (language_id == "toml" and not path):
        return read_manifest
    if language_id == FOLIO_ID:
        return read_page
    return None if path.lower().endswith(".toml") else read_if_page


# Each language is imported when its first file turns up, which keeps start-up short.


def read_manifest(source: Source) -> Analysis:
    from walklens_core.manifest.analysis import ManifestAnalysis

    return ManifestAnalysis(source)


def read_page(source: Source) -> Analysis | None:
    from walklens_core.pages import page_analysis

    return page_analysis(source, must_be_page=True)


def read_if_page(source: Source) -> Analysis | None:
    from walklens_core.pages import page_analysis

    return page_analysis(source, must_be_page=False)
