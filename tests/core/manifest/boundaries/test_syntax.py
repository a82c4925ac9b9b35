"""Where mesh's syntax ends, which is not where TOML's does."""

import pytest

from support.fixture import Fixture
from support.manifests import NATIVE, Verbatim, reported, summary

HEAD = 'name = "tick"\nabi = 6\n'


def marked_after_head(lines):
    return Fixture(HEAD + lines, exact=True).marked()


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("+7", 7),
        ("007", 7),
        ("_1__0_", 10),
        ("0xfF", 255),
        ("0_x_10", 16),
        ("0x+10", 16),
        ("4294967295", 4294967295),
        ("0x0ffffffff", 4294967295),
        ("7# a comment", 7),
        ("\u00a0\t7\u3000", 7),
    ],
)
def test_integers(written, value):
    assert f" param: {value}," in summary({"param": Verbatim(written)})["debug"]


@pytest.mark.parametrize(
    ("written", "percent"), [(".5", 50), ("5.", 500), ("1.e2", 10000), ("+2.5E-1", 25)]
)
def test_floats(written, percent):
    assert f" cpu_pct: {percent}," in summary(NATIVE | {"cpu": Verbatim(written)})["debug"]


@pytest.mark.parametrize(("written", "value"), [("-0x3", -3), ("-+3", -3), ("-1_0", -10)])
def test_negative_numbers(written, value):
    assert f" priority: {value}," in summary({"priority": Verbatim(written)})["debug"]


@pytest.mark.parametrize("written", ['["a","#"]', '[ "a" , "#" , ]', '["a", "#"] # "'])
def test_lists(written):
    assert ' counters: ["a", "#", "", ""],' in summary({"counters": Verbatim(written)})["debug"]


REFUSED_VALUES = {
    "bad-value": [
        *["", "_", "0x", "0X10", "+0x10", "0o17", "0b1", "0x100000000", "-4294967296", "--1", "٣"],
        *["1 0", "7\x1f", "7\u200b", "7 // a", ".", "1e3", "1_0.5", "1.e999", "inf", "'a'", "{}"],
    ],
    "unterminated-string": ['"', '"a', '"a # b'],
    "junk-after-string": ['"a"b', '"a" "b"', '"a\\"b"'],
    "unclosed-list": ["[", '["a"', '["a"] b', "[1"],
    "list-item-not-string": ["[1]", "[,]", '["a",,]', '["a]', '[["a"]]'],
    "list-missing-comma": ['["a" "b"]', '["a"]]'],
}


@pytest.mark.parametrize("rule", REFUSED_VALUES)
def test_values_that_cannot_be_read(rule):
    for written in REFUSED_VALUES[rule]:
        assert reported({"counters": Verbatim(written)}) == [f"{rule} on counters"], written


@pytest.mark.parametrize(
    ("lines", "marked"),
    [
        ("  warps=2\r\n\r\n# warps = 3", []),
        ("warps", [("expected-key-value", "warps")]),
        ("warps # = 2", [("expected-key-value", "warps")]),
        ("[table]", [("expected-key-value", "[table]")]),
        ("// a note", [("expected-key-value", "// a note")]),
        ("; warps = 2", [("unknown-key", "; warps")]),
        (
            'reads\n["a", "b"]',
            [("expected-key-value", "reads"), ("expected-key-value", '["a", "b"]')],
        ),
        ("= 2", [("unknown-key", "=")]),
        ("Warps = 2", [("unknown-key", "Warps")]),
        ('"warps" = 2', [("unknown-key", '"warps"')]),
        ("colour = ?", [("unknown-key", "colour")]),
        ("abi = 6", [("duplicate-key", "abi")]),
        ("abi = ?", [("duplicate-key", "abi")]),
        ("warps = 2\u2028fanout = 2", [("bad-value", "2\u2028fanout = 2")]),
    ],
)
def test_each_line_is_refused_at_its_first_failing_step(lines, marked):
    assert marked_after_head(lines) == marked
