"""Jumps and symbols of the pages that stand in no dump folder."""

import pytest

from support import stage_samples as s
from support.fixture import Fixture

VUE = "<template>größe</template>\n"


def jumps(page):
    fixture = Fixture(f"--- Shelf.vue\n{VUE}--- Shelf.any.folio\n{page}")
    found = fixture.editor.definitions(fixture.cursor)
    return [fixture.project.source(path).text_at(span) for path, span in found]


@pytest.mark.parametrize(
    "page",
    [
        s.EMIT.replace("9:13", "$010:17"),
        s.PROJECTION.replace("30:37", "$010:17"),
        s.REACTIVITY.replace("2:7", "$00:7"),
    ],
    ids=["emit", "projection", "reactivity"],
)
def test_a_source_span_leads_to_the_component_beside_the_page(page):
    assert jumps(page) == ["größe"]


def test_the_offsets_of_vir_lead_nowhere():
    assert jumps(s.VIR.replace("@4:9", "@$04:9")) == []


def test_a_generated_range_leads_into_the_text_of_its_page():
    assert jumps(s.PROJECTION.replace("row 1:8", "row $01:8")) == ["größe"]
    assert jumps(s.EMIT.replace("0:4", "$00:400")) == []


@pytest.mark.parametrize("key", ["", " ", "\t", "\xa0", "\x1c"])
def test_a_blank_key_gives_no_blank_symbol(key):
    symbols = list(Fixture(s.FACTS.replace("10=a", f"{key}=a"), "folio").editor.symbols())
    for symbol in symbols:
        assert symbol.name.strip()
        symbols += symbol.children
    assert len(symbols) == 10
