"""A refusal underlines the part of a value that has to change, and no more."""

import pytest

from support.fixture import Fixture
from support.manifests import CONTINUOUS, INBOX, JOB, PLACED, VIEW, marked

# fmt: off
CASES = [
    ({"warps": 33}, "33"),
    ({"name": "A"}, '"A"'),
    ({"policy": "never"}, "never"),
    ({"policy": ""}, '""'),
    ({"nice": 1}, "nice"),
    (VIEW | CONTINUOUS | {"arg": "view_u32:x"}, "x"),
    (VIEW | CONTINUOUS | {"arg": "view_u32:6"}, "6"),
    (CONTINUOUS | {"arg": "view_u32:8"}, '"view_u32:8"'),
    ({"reads": ["a", "B"]}, '"B"'),
    ({"reads": ["a", "tick"]}, "tick"),
    ({"name": "http", "reads": ["a", "*"]}, '"*"'),
    (VIEW | {"input": "16:3"}, "3"),
    (VIEW | {"input": "8:4"}, "8"),
    (VIEW | {"input": 3}, "3"),
    (VIEW | {"request": "1:2,8:3"}, "1"),
    (VIEW | {"request": "4:0,8:3"}, "0"),
    (VIEW | {"request": "4:2,9:3"}, "9"),
    (VIEW | {"request": "4:2,8:0"}, "0"),
    (VIEW | {"request": "0:8,4:5"}, "4:5"),
    ({"view_bytes": 16, "request": "12:5,0:4"}, "12:5"),
    ({"counters": ["a", "b", "c", "d", "e", "f"]}, '"e"'),
    ({"counters": ["a", "b" * 16]}, '"bbbbbbbbbbbbbbbb"'),
    (VIEW | {"fields": ["a:u8:0", "b:u8"]}, '"b:u8"'),
    (VIEW | {"fields": ["a:u8:0", "B:u8:1"]}, "B"),
    (VIEW | {"fields": ["a:u8:0", "b:u9:1"]}, "u9"),
    (VIEW | {"fields": ["a:u8:0", "b:u8:x"]}, "x"),
    (VIEW | {"fields": ["a:u8:0", "b:u64:4"]}, "4"),
    ({"view_bytes": 4, "fields": ["a:u8:0", "b:u8:4"]}, '"b:u8:4"'),
    (PLACED | {"place_state": ["0x100:4", "2:8"]}, "2"),
    (PLACED | {"place_state": ["0x100:4", "0:6"]}, "6"),
    (PLACED | {"fanout": 2, "place_out": ["0:8", "16:12"]}, "12"),
    (PLACED | {"place_out": ["0:8", "0x104:4"]}, '"0x104:4"'),
    ({"backends": ["cuda", "rocm"]}, "rocm"),
    ({"backends": ["cuda", "native"]}, '"native"'),
    (INBOX | {"inbox": "64:8:16"}, "64"),
    (INBOX | {"inbox": "0:6:16"}, "6"),
    (INBOX | {"inbox": "0:8:18"}, "18"),
    ({"feeds": ["a:t", "B:u"]}, "B"),
    ({"feeds": ["a:t", "b:U"]}, "U"),
    ({"feeds": ["a:t", "a:u"]}, '"a:u"'),
    ({"feeds": ["a:t", "tick:u"]}, "tick"),
    ({"prefer": ["cuda", "gpu"]}, '"gpu"'),
    (JOB | {"job_out": "2:8"}, "2"),
    (JOB | {"job_payload": "4:6"}, "6"),
]
# fmt: on


@pytest.mark.parametrize(("keys", "text"), CASES, ids=[text for _, text in CASES])
def test_the_marked_text(keys, text):
    assert marked(keys) == [text]


@pytest.mark.parametrize("value", ['[$0"other" ]', '["other"$0 ]'])
def test_a_cursor_just_outside_either_quote_is_on_the_item(value):
    fixture = Fixture(f'name = "tick"\nabi = 6\nreads = {value}\n')
    highlighted = fixture.editor.highlights(fixture.cursor)
    assert [fixture.source.text_at(span) for span in highlighted] == ["other"]
