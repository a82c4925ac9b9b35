from typing import Annotated, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walklens_core.folio.syntax.grammar import Field, MapEntry
from walklens_core.folio.syntax.layout import Layout, Section
from walklens_core.folio.syntax.records import Record
from walklens_core.folio.syntax.scanner import scan_page
from walklens_core.folio.syntax.values import U32


class Point(NamedTuple):
    x: Annotated[int, Field("x", U32)]
    y: Annotated[int, Field("y", U32)]


POINTS = Section("points", Record(Point))
LAYOUT = Layout(
    "a page for tests",
    [Field("size", U32)],
    [
        POINTS,
        Section("names", MapEntry()),
        Section("text", None),
    ],
)
PAGE = ["[p]", "size=2", "", "[p.points]", "x=1 y=2", "x=3 y=4", "", "[p.names]", "a=b", ""]
LINES = st.lists(
    st.sampled_from([*PAGE, "[p.text]", "[p.ponts]", "[p.names] ", "x=", "?"]), max_size=3
)


def scanned(lines, previous=None):
    return scan_page(LAYOUT, "p", 1, lines, previous)


def content(scan):
    return scan.scalars, scan.blocks, scan.rows, scan.problems, scan.guessed


@given(st.lists(st.tuples(st.integers(1, 12), st.integers(0, 2), LINES), max_size=8))
def test_a_scan_after_edits_equals_a_fresh_one(edits):
    scan = scanned(PAGE)
    for at, removed, added in edits:
        lines = [*scan.lines[:at], *added, *scan.lines[at + removed :]]
        scan = scanned(lines, scan)
        assert content(scan) == content(scanned(lines))


@pytest.mark.parametrize(("at", "text"), [(1, "size=x"), (4, "x=9 y=9"), (7, "[p.nams]")])
def test_an_edit_elsewhere_keeps_a_row(at, text):
    old = scanned(PAGE)
    assert scanned([*PAGE[:at], text, *PAGE[at + 1 :]], old).rows[5] is old.rows[5]


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        (["[p.ponts]"], "unknown-section"),
        (["[p.points] "], "field-missing-equals"),
        (["[p.points]x=0 y=0"], "unknown-field"),
        ([], "unknown-field"),
    ],
)
def test_a_spoiled_section_line_is_one_fault_and_its_entries_are_still_read(written, rule):
    scan = scanned([*PAGE[:3], *written, *PAGE[4:]])
    assert [problem.rule.id for problems in scan.problems.values() for problem in problems] == [
        rule
    ]
    assert [row for _, row in scan.entries(POINTS)] == [(1, 2), (3, 4)]


def test_a_lost_space_in_a_record_is_one_fault():
    scan = scanned([*PAGE[:4], "x=1y=2"])
    assert [problem.rule.id for problem in scan.problems[4]] == ["invalid-integer"]
