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


@given(
    items=st.lists(st.text(max_size=3) | st.integers(), max_size=3),
    times=st.sampled_from([1, 200, 201]),
)
def test_a_list_is_the_same_however_it_is_cut(items, times):
    assert decoded(json_text.encoded_list(items * times)) == items * times


@pytest.mark.parametrize("count", [0, 1, 200, 401])
def test_each_token_is_five_numbers(count):
    assert decoded(json_text.encoded_tokens([(1, 2, 3, 4)] * count)) == {
        "data": [1, 2, 3, 4, 0] * count
    }


@given(id=st.integers() | st.text())
def test_a_reply_has_its_id_and_its_result(id):
    for result in [1], json_text.Encoded("[1]"):
        assert json.loads(json_text.encoded_reply(id, result)) == {
            "jsonrpc": "2.0",
            "id": id,
            "result": [1],
        }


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

    root = [("root", tree)]
    assert shape([decoded(json_text.encoded_symbol(rows(root, 0)))]) == root
