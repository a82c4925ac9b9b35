"""A pattern reads a usual line in one step, and must agree with the full reader on every line."""

import re
from random import Random

import pytest

from support import flat_samples, stage_samples
from support.fixture import Fixture
from walklens_core.folio.pages.operands import page as operands
from walklens_core.folio.pages.plan import model
from walklens_core.folio.pages.tree import lines as tree_lines
from walklens_core.folio.pages.tree.keywords import EMPTY, KEYWORDS
from walklens_core.folio.syntax.patterns import RowPattern
from walklens_core.folio.syntax.records import Record

SAMPLES = flat_samples.SAMPLES | stage_samples.SAMPLES
WITH_PATTERNS = [
    *("PLAN", "TREE", "GRAPH", "PROVENANCE", "PARTITION", "VALUES"),
    *("REACTIVITY", "PLACEMENT", "EXTRACTION"),
]
SCRAPS = [*' "\\=@:,()[]-+0x\t\r\x1c\xa0\u0663\ud800', "", "", "\\n", "\\u0041", "9" * 10, "null"]


def entries(name):
    scan = Fixture(SAMPLES[name], "folio", exact=True).analysis.scan
    sections = scan.layout.sections
    return [(each.grammar, scan.lines[line]) for each in sections for line, _ in scan.entries(each)]


def damaged(line, random):
    words = line.split(" ")
    if random.random() < 0.2:
        at = random.randrange(len(words))
        words[at : at + 1] = random.choices(words, k=random.randrange(3))
        return " ".join(words) or "?"
    at = random.randrange(len(line) + 1)
    return line[:at] + random.choice(SCRAPS) + line[at + random.randrange(3) :] or "?"


def reading(grammar, line):
    problems = []
    row = grammar.parse(line, problems)
    assert not (problems and grammar.is_surely_sound and grammar.is_surely_sound(line)), line
    if isinstance(row, tree_lines.Line):
        row = row.indent, row.keyword, row.span
    return row, problems


@pytest.mark.parametrize("name", WITH_PATTERNS)
def test_a_pattern_changes_no_reading(name, monkeypatch):
    random = Random(name)
    cases = entries(name)
    cases += [(grammar, damaged(line, random)) for grammar, line in random.choices(cases, k=3000)]
    with_patterns = [reading(*case) for case in cases]
    never = re.compile("(?!)")
    monkeypatch.setattr(RowPattern, "read", lambda self, line: None)
    monkeypatch.setattr(operands, "_USUAL_LINE", never)
    monkeypatch.setattr(tree_lines, "_usual_line", lambda keyword: never.match)
    for case, quick in zip(cases, with_patterns, strict=True):
        assert quick == reading(*case), case


@pytest.mark.parametrize("name", ["PLAN", "GRAPH", "PARTITION", "REACTIVITY", "EXTRACTION"])
def test_a_sound_record_needs_no_full_reading(name, monkeypatch):
    monkeypatch.delattr(Record, "_read_words")
    assert Fixture(SAMPLES[name], "folio", exact=True).rules() == []


def test_every_keyword_with_a_span_has_a_pattern():
    keywords = [keyword for keyword in KEYWORDS.values() if keyword.category != EMPTY]
    assert {re.compile(keyword.usual_pattern()).groups for keyword in keywords} == {2}
    line = 'ui.on name="click" mods="stop" handler=js("f(\\"a\\")" @5:9) @2:9'
    assert re.fullmatch(KEYWORDS["ui.on"].usual_pattern(), line).groups() == ("2", "9")


def test_a_plan_reads_the_same_however_it_is_cut_into_stretches(monkeypatch):
    random = Random(19)
    kinds = "kind=optional fusability=fusable", "kind=optional fusability=barrier", "?"
    records = [f"walk={n // 2} pass=p{n} {random.choice(kinds)}" for n in range(60)]
    text = flat_samples.PLAN + "\n".join(random.choice([each, each, ""]) for each in records)

    def result():
        page = Fixture(text, "folio", exact=True).analysis
        return page.findings, list(page.plan.walks())

    whole = result()
    monkeypatch.setattr(model, "_STRETCH", 3)
    assert result() == whole
