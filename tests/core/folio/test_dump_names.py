"""Under some names vize writes nothing but pages, so a dump that is none is damaged."""

import pytest

from support.fixture import Fixture
from support.stage_samples import TREE


def findings(name, text):
    return Fixture(f"--- {name}\n{text}", "folio", exact=True).findings()


@pytest.mark.parametrize(
    "name",
    [
        "001-l2.lower.dump",
        "002-l2.plan.dump",
        "004-l2.hoist-static.dump",
        "006-l2.provenance.dump",
        "003-l3.lower.dump",
        "004-l3.partition.dump",
        "005-l3.values.dump",
        "Card.repro.dump",
    ],
)
@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "is empty"), ("\n", "is empty"), ("[l2-du", "has no header"), ("\0\0", "has no header")],
)
def test_a_damaged_dump_fails_with_its_cause(name, text, cause):
    [finding] = findings(name, text)
    assert finding.severity == "error"
    assert f"the file {cause}, but vize writes" in finding.message


@pytest.mark.parametrize("name", ["001-l2.lower.dump", "004-l2.new-pass.dump"])
def test_a_lost_header_is_named(name):
    [finding] = findings(name, TREE.removeprefix("[l2-dump-v2]\n"))
    assert "the header `[l2-dump-v2]` is missing" in finding.message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("000-l1.parse.dump", ""),
        ("000-l1.parse.dump", "<projection>\n</projection>\n"),
        ("000-l1.parse.dump", "[remarks]\nare welcome\n"),
        ("007-l2.facts.dump", ""),
        ("008-l2.liveness.dump", "Liveness {\n}\n"),
        ("008-l4.emit.dump", "export function render() {}\n"),
        ("008-l4.emit.dump", ""),
        ("backup.s3.dump", "-- PostgreSQL database dump\n"),
        ("page.dump", "<repro>\n</repro>\n"),
        ("empty.dump", ""),
    ],
)
def test_other_dumps_stay_quiet(name, text):
    assert findings(name, text) == []


def test_a_newer_page_is_only_a_hint():
    [finding] = findings("001-l2.lower.dump", "[op-tree]\nops=0\n")
    assert finding.rule.id == "unknown-page"
