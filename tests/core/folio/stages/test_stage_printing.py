import pytest

from support import stage_samples as s
from support.fixture import Fixture

RENAMES = [
    (s.TREE, {"l2-dump-v2": "disegno"}),
    (s.PROVENANCE, {"l2-provenance-dump-v2": "s2-provenance-folio"}),
    (s.GRAPH, {"l3-dump-v2": "s3-folio", "l3.": "impeto."}),
    *[
        (text, {"-folio": "-dump"})
        for text in (s.PARTITION, s.VALUES, s.REACTIVITY, s.PLACEMENT, s.EXTRACTION)
    ],
]
# Each is the canonical text, and another spelling of it.
SPELLINGS = [
    (s.TREE, "ops=12", "ops=+0"),
    (s.TREE, "Shelf @0:200", '"Shelf" @+0:0200'),
    (s.TREE, '"stop,once"', '["stop","once"]'),
    (s.TREE, "    empty", "    empty "),
    (s.GRAPH, "id=0 kind", " id=00\tkind"),
    (s.PROVENANCE, "node=2", "node=+2"),
    (
        s.VALUES,
        '[1,"condition",null,2,null,"js","grö',
        '[ 1 , "condition",null,2,null,"js","gr\\u00f6',
    ),
    (s.REACTIVITY, "capture,allocate", "allocate,capture,allocate"),
    (s.VIR, "{Kind,Size}", "{Size,Kind}"),
    (s.VIR, "~1 setup", "~8 setup"),
    (s.VIR, "@10:60", "@010:60"),
    (s.TOKENS, "bytes=20", "bytes=3"),
    (s.PROJECTION, "rows=1", "rows=9"),
    (s.PROJECTION, "hover,rename", "rename,hover"),
    (s.EMIT, "=1\n\n", "=1\n"),
    (s.FACTS, "10=a,b\n2=\n", "2=\n010=a,b\n"),
    (s.SUMMARY, "name=Shelf\nparams=T", "params=T\nname=Shelf"),
]


def page(text):
    return Fixture(text, "folio", exact=True)


@pytest.mark.parametrize("name", s.SAMPLES)
def test_a_canonical_page_is_sound_and_prints_as_it_is(name):
    fixture = page(s.SAMPLES[name])
    assert fixture.marked() == []
    assert fixture.editor.formatted() == s.SAMPLES[name]


def test_each_page_has_its_own_kind():
    kinds = {page(text).analysis.kind for text in s.SAMPLES.values()}
    assert len(kinds - {"unknown"}) == len(s.SAMPLES)


@pytest.mark.parametrize(("text", "renames"), RENAMES, ids=range(len(RENAMES)))
def test_the_other_generation_of_a_header_is_read_and_kept(text, renames):
    for old, new in renames.items():
        text = text.replace(old, new)
    assert page(text).marked() == []
    assert page(text).editor.formatted() == text


@pytest.mark.parametrize(("text", "right", "other"), SPELLINGS, ids=range(len(SPELLINGS)))
def test_printing_repairs_a_spelling(text, right, other):
    assert right in text
    assert page(text.replace(right, other, 1)).editor.formatted() == text


def test_empty_moves_behind_the_other_children_and_takes_its_ids_along():
    lines = s.TREE.split("\n")
    at = lines.index("    empty")
    lines[at - 1 : at + 2] = [*lines[at : at + 2], lines[at - 1]]
    fixture = page("\n".join(lines))
    assert fixture.editor.formatted() == s.TREE
    assert [hint.label for hint in fixture.editor.hints(range(at, at + 2))] == ["%10", "%9"]


def test_the_parents_of_a_scope_follow_its_new_number():
    assert page(s.VIR.replace("~0", "~5")).editor.formatted() == s.VIR


@pytest.mark.parametrize("tail", ["", "a\r\n\r\nb\r", "\n\n[emit-document]\n  \n\n"])
def test_a_verbatim_tail_is_never_touched(tail):
    text = f"[emit-document]\n[emit-document.links]\n[emit-document.text]\n{tail}"
    head = "[emit-document]\nschema_version=1\n\n[emit-document.links]\n\n[emit-document.text]\n"
    assert page(text).editor.formatted() == head + tail
