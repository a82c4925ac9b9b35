"""Each rule's examples, and how findings recover from one another."""

import pytest

from support.fixture import Fixture
from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.rules import (
    advice_rules,
    catalog_rules,
    pairing_rules,
    syntax_rules,
    value_rules,
    view_rules,
)
from walklens_core.manifest.rules.cases import HEAD, JOB, PLACED, VIEW

BOOKS = advice_rules, catalog_rules, pairing_rules, syntax_rules, value_rules, view_rules
RULES = [rule for module in BOOKS for rule in module.BOOK.rules]


def marked(lines):
    return Fixture(HEAD + lines, exact=True).marked()


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_the_bad_example_breaks_only_its_rule_and_the_good_one_none(rule):
    def rules(text):
        found = Fixture(text, exact=True).rules()
        return [each for each in found if each != "unknown-program" or rule.id == each]

    assert rules(rule.bad) == [rule.id]
    assert rules(rule.good) == []


def test_the_table_of_keys_is_whole():
    assert len(KEYS) == 54


def test_three_unrelated_mistakes_give_three_findings():
    assert marked('wraps = 2\nfanout = 99\nview_bytes = 8\nfields = ["a:u16:0"]\n') == [
        ("unknown-key", "wraps"),
        ("fanout-range", "99"),
        ("field-format", "u16"),
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "rule"),
    [
        ("name", "naem", "unknown-key"),
        ("name =", "name:", "expected-key-value"),
        ("abi = 6", "abi = six", "bad-value"),
        ("view_bytes", "view_size", "unknown-key"),
        ("view_bytes = 0x1000", "view_b", "expected-key-value"),
        ("0x1000", "4K", "bad-value"),
        ("0x1000", '"4096"', "wrong-type"),
        ("0x1000", "0x10000000", "view-bytes-range"),
        ("0x1000", "0x10", "outside-view"),
        ("view_bytes = 0x1000\n", "", "outside-view"),
        ("continuous", "continous", "unknown-choice"),
        ('"pin"', "pin", "bad-value"),
        ('place = "pin"\n', "", "needs-place"),
        ("place_out", "place_ouy", "unknown-key"),
        ("0x100:0x40", "0x100:0x4000", "outside-view"),
        ('["0x0:0x10"]', '[\n  "0x0:0x10", # state\n\n  # no more\n]', "unclosed-list"),
        ('"tick"', '"""\ntick\n"""', "junk-after-string"),
        ('"tick"\n', '"tick" ', "junk-after-string"),
        ('["0x0:0x10"]', '\n[\n  "0x0:0x10"\n]', "bad-value"),
        ('["0x0:0x10"]', '[\n  "0x0:0x10"\n];', "unclosed-list"),
        ('policy = "continuous"', "hz = 30", "hz-needs-periodic"),
    ],
)
def test_one_slip_gives_one_finding(right, wrong, rule):
    assert Fixture((HEAD + PLACED).replace(right, wrong, 1), exact=True).rules() == [rule]


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        ("cpu = 1\nmem_mb = 8\ntask_ms = 5", ["task-ms-needs-wasm"]),
        ("cpu = 1\nmem_mb = 8", ["mem-mb-needs-cpu-backend"]),
        ("cpu = 1\nnice = 1\ntask_ms = 5", ["needs-native", "task-ms-needs-wasm"]),
        ('hz = 5\nin_flight = "free"', ["hz-needs-periodic"]),
        (
            "hz = 5\njob_base = 0\ncpu = 1",
            ["hz-needs-periodic", "needs-job-policy", "cpu-needs-cpu-backend"],
        ),
        ('reads = ["*", "*"]', ["reads-wildcard"]),
    ],
)
def test_what_one_change_would_mend_is_one_finding(lines, rules):
    assert Fixture(HEAD + lines).rules() == rules


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        ("autostart = yes", "`autostart` takes `true` or `false`"),
        (VIEW + "snap_bytes = 0x800000", "past the limit of 0x700000"),
    ],
)
def test_a_message_says_what_would_be_right(lines, ending):
    assert Fixture(HEAD + lines).findings()[0].message.endswith(ending)


def test_a_view_that_is_too_small_for_many_regions_is_one_finding():
    fields = 'fields = ["a:u8:1", "b:u8:2", "c:u8:3"]\n'
    (finding,) = Fixture(HEAD + fields + "view_bytes = 1").findings()
    assert "it and 2 more need a view of 0x4 bytes" in finding.message
    assert len(Fixture(HEAD + fields + "view_bytes = 2").findings()) == 2


def test_an_unknown_key_does_not_hide_an_unrelated_missing_one():
    assert Fixture('name = "a"\ncolour = 1\n').rules() == ["missing-key", "unknown-key"]


def test_an_unclosed_list_does_not_swallow_the_next_mistake():
    assert [rule for rule, _ in marked('reads = ["a"\nnodes: 4\nwarps = 0\n')] == [
        "unclosed-list",
        "expected-key-value",
        "warps-range",
    ]


def test_each_faulty_item_is_marked_on_its_part():
    assert marked(VIEW + 'fields = ["A:u32:0", "b:u32:0x6", "c:u8:0x1000"]') == [
        ("field-name", "A"),
        ("field-align", "0x6"),
        ("outside-view", '"c:u8:0x1000"'),
    ]


def test_a_finding_on_two_keys_points_to_the_other():
    fixture = Fixture(HEAD + JOB + 'job_out = "0:8"\njob_payload = "0x100:8"\n')
    (finding,) = fixture.findings()
    assert "0x100..0x300" in finding.message
    assert fixture.source.text_at(finding.related[0].location.span) == '"0:8"'


@pytest.mark.parametrize(
    "lines",
    [
        "param = 0_x1_0",
        "param\u00a0=\u00a0+7",
        "priority = -+3",
        'backends = ["wasm",]\ncpu = .5',
        'counters = ["#1", "A B", "", ""]',
        'view_bytes = 0x700000\ninbox = "0:131072:4"\ninbox_type = "t"',
        PLACED + 'snap_bytes = 0x400\nfields = ["a:u32:0x100"]\narg = "view_u32:0x100"',
        'policy = "job"\nfanout = 8\nnodes = 2\nview_bytes = 100\nview_abi = 1',
    ],
)
def test_what_mesh_allows_on_purpose_has_no_finding(lines):
    assert marked(lines) == []


def test_sums_wrap_where_they_do_in_mesh():
    assert marked(VIEW + "input = 0xfffffff0") == [("input-power-of-two", "0xfffffff0")]


def test_a_huge_number_is_refused_without_being_converted():
    assert [rule for rule, _ in marked("param = " + "9" * 100_000)] == ["bad-value"]
    assert [rule for rule, _ in marked("param = " + "0" * 100_000)] == ["leading-zero"]


def test_a_byte_order_mark_is_one_finding_and_the_rest_is_still_checked():
    fixture = Fixture("\ufeff" + HEAD + "warps = 0\n", exact=True)
    assert fixture.rules() == ["byte-order-mark", "warps-range"]


def test_a_table_among_manifest_keys_is_an_error():
    assert Fixture("[program]\n" + HEAD).marked() == [("expected-key-value", "[program]")]


def test_another_tools_file_is_left_alone():
    fixture = Fixture("[tool]\nname='x'\nspeed=3")
    assert fixture.rules() == ["not-a-manifest"]
    assert fixture.editor.formatted() == fixture.source.text
