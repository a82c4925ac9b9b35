import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walklens_server.lsp.transport import json_text

TREES = st.recursive(st.just([]), lambda below: st.lists(st.tuples(st.text(), below), max_size=4))


def decoded(job):
    with pytest.raises(StopIteration) as stop:
        while True:
            next(job)
    return json.loads(stop.value.value)


@given(items=st.lists(st.text() | st.lists(st.integers())), step=st.integers(1, 4))
def test_a_list_is_the_same_however_it_is_cut(items, step):
    assert decoded(json_text.encoded_list(items, step)) == items


@given(members=st.dictionaries(st.text('ab"{'), st.text()))
def test_a_member_joins_any_object(members):
    joined = json_text.with_member(members, "items", json_text.joined_list(["1", "[]"]))
    assert json.loads(joined) == members | {"items": [1, []]}


@given(tree=TREES)
def test_an_outline_has_the_shape_of_its_tree(tree):
    def rows(nodes, depth):
        for name, children in nodes:
            yield depth, name, 5, name, (1, 2, 3, 4), (1, 2, 1, 3)
            yield from rows(children, depth + 1)

    def shape(symbols):
        assert all(each.get("detail", "") == each["name"] for each in symbols)
        return [(each["name"], shape(each.get("children", []))) for each in symbols]

    assert shape(decoded(json_text.encoded_outline(rows(tree, 0)))) == tree
