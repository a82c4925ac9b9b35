import pytest

from walklens_core.folio.pages.tree.op_index import OpIndex


@pytest.mark.parametrize(
    "fields",
    [
        'name="id" value=js("a" @5:6)',
        'name="a(b" mods="camel,prop" value=js("\\"x\\" @1:2\\n" @5:6)',
        'name=js("key" @2:5) value=opaque(parse-rejected "a b" @5:6)',
        'value=js("attrs" @5:6)',
        'name="bare"',
        'name="" value=js("" @5:5)',
    ],
)
def test_a_usual_binding_reads_as_the_full_reader_reads_it(fields):
    (op,) = OpIndex(f"  ui.bind {fields} @1:9").roots
    assert op.fields() == op.parsed_fields() != {}
    assert op.span == (1, 9)
