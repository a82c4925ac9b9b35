"""A key that the source names in a string exists. mypy cannot tell, and a wrong one is silent."""

import re

from support.corpus import REPOSITORY
from walklens_core.claims import known_pages
from walklens_core.manifest.model.keys import KEYS

MANIFEST_KEY = re.compile(
    r"""manifest\.(?:lacks|forget|value|span|location|mentions)\(["']([^"']+)["']"""
    r"""|key_lines(?:\[|\.get\()["']([^"']+)["']"""
    r"""|["']([^"']+)["'] (?:not )?in [\w.]*(?:key_lines|manifest\.unknown)\b"""
)
PAGE_SCALAR = re.compile(
    r"""(?:scan\.value\(|scalar_span\(|scan\.scalars(?:\[|\.get\())["']([^"']+)["']"""
    r"""|["']([^"']+)["'] (?:not )?in [\w.]*scan\.scalars\b"""
)


def named_in_source(pattern):
    texts = (path.read_text("utf-8") for path in (REPOSITORY / "core").rglob("*.py"))
    return {found[found.lastindex] for text in texts for found in pattern.finditer(text)}


def test_each_manifest_key_that_is_named_exists():
    named = named_in_source(MANIFEST_KEY)
    assert "hz" in named
    assert named - KEYS.keys() == set()


def test_each_scalar_of_a_page_that_is_named_exists():
    named = named_in_source(PAGE_SCALAR)
    declared = {key for load in known_pages().values() for key in load().analysis.layout.scalars}
    assert "walks" in named
    assert named - declared == set()
