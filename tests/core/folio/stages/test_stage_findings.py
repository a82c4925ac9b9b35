"""One slip in a sound page gives one finding, on the text that shows it."""

import pytest

from support import stage_samples as s
from support.fixture import Fixture
from walklens_core.language import limits

SLIPS = [
    (s.TREE, "ui.text", "ui.txt", "unknown-op", "ui.txt"),
    (s.TREE, "  ui.if", "  ui.iff", "unknown-op", "ui.iff"),
    (s.TREE, "  ui.if", "   ui.if", "odd-indent", "   "),
    (s.TREE, "  ui.if", "      ui.if", "over-indented", "      "),
    (s.TREE, "  ui.if @62:120\n", "  ui.element p @62:120\n", "misplaced-branch", "branch"),
    (s.TREE, '    branch js("n" @70:71) @62:90\n', "", "over-indented", "      "),
    (s.TREE, "@100:108", "@100:108 ", "invalid-span", " "),
    (s.TREE, "@100:108", "@100:130", "span-escapes-owner", "@100:130"),
    (s.TREE, "@150:161", "@150:191", "span-escapes-owner", "@150:191"),
    (s.TREE, "größer", "gr\\ößer", "invalid-escape", "\\ö"),
    (s.TREE, "@59:60) write", "@59:60 write", "invalid-span", "@59:60"),
    (s.TREE, ' host-left="const x" host-await', "", "misplaced-empty", "empty"),
    (s.TREE, "ops=12", "ops=3", "ops-count", "3"),
    (s.GRAPH, "id=2 kind", "id=x kind", "invalid-integer", "x"),
    (s.GRAPH, "l3.if", "impeto.if", "unknown-op", "impeto.if"),
    (s.GRAPH, "id=1 parent=0", "id=1 parent=2", "region-nesting", "2"),
    (s.GRAPH, "id=2 parent=1", "id=2 parent=-", "unresolved-region-link", "-"),
    (s.GRAPH, "id=2 parent=1", "id=2 parent=3", "region-nesting", "3"),
    (s.GRAPH, "span=10:40", "span=6:40", "region-nesting", "6:40"),
    (s.GRAPH, "id=2 owner=3", "id=2 owner=2", "effect-scope", "2"),
    (s.GRAPH, "dom-order effect=-", "dom-order effect=0", "effect-scope", "0"),
    (s.GRAPH, "from=2 to=3", "from=3 to=3", "edge-backwards", "3"),
    (s.PROVENANCE, "node=2", "node=two", "invalid-integer", "two"),
    (s.PROVENANCE, " node=2", "  node=2", "expected-field", " "),
    (s.PROVENANCE, ' after="ui.text"', "", "expected-field", "@12:30"),
    (s.VALUES, '"tag"', '"tug"', "unknown-value", '"tug"'),
    (s.VALUES, ",14,", ",014,", "invalid-operand", "014"),
    (s.VALUES, "\\u0001", "\\ud800", "invalid-operand", '"a\\n\\ud800"'),
    (s.VALUES, "null,2,null", "null,null,null", "operand-links", "null"),
    (s.VALUES, "ref=2", "ref=3", "operand-value", "2"),
    (s.VALUES, "ref=2", "ref=+2", "invalid-operand", " handler-ref=+2"),
    (s.VALUES, '"compound"', '""', "operand-value", '""'),
    (s.REACTIVITY, "allocate", "alocate", "unknown-value", "alocate"),
    (s.PLACEMENT, "cache,group", "cache,cache", "alternatives-order", "inline,cache,cache"),
    (s.EXTRACTION, "subsumed", "committed", "kind-reason-conflict", "missed"),
    (s.VIR, "scopes=7", "scopes=+7", "invalid-integer", "+7"),
    (s.VIR, "}> @10:60", "}>", "missing-span", "@defineProps<{"),
    (s.VIR, "}> @10:60", "} @10:60", "invalid-entry", "@defineProps<{"),
    (s.VIR, "~0 mod @0:99", "~0 mod @0", "invalid-entry", "0"),
    (s.VIR, "~0, !0", "~0, #0", "unresolved-scope", "#0"),
    (s.VIR, "Shape^i", "^i", "invalid-entry", "^i@70:90"),
    (s.TOKENS, "  gt 7:7:8\n", "", "unexpected-line", "interpolation"),
    (s.TOKENS, "  attr", "  atr", "unexpected-line", "atr"),
    (s.TOKENS, "    close 13:13:15\n", "", "unexpected-line", "close-tag"),
    (s.TOKENS, "text 18:18:20", "text 18:18:20\n  text 20:20:20", "over-indented", "  "),
    (s.TOKENS, "text 18:18:20", "text 18:18:20\nelement", "unexpected-line", "element"),
    (s.TOKENS, "eq 5:5:6", "eq 4:5:6", "token-gap", "4"),
    (s.TOKENS, "bytes=20", "bytes=20\nnote", "unknown-field", "note"),
    (s.PROJECTION, "row 1:8", "row 1:6", "range-outside-text", "1:6"),
    (s.PROJECTION, "30:33", "29:33", "sub-outside-row", "29:33"),
    (s.PROJECTION, "30:37", "37:30", "invalid-span", "37:30"),
    (s.EMIT, "- false", "-  false", "invalid-entry", "0:4 9:13 -  false"),
    (s.EMIT, "\ndraw()", "", "missing-section", "[emit-document.text]"),
    (s.FACTS, "group=expression-facts\n", "", "invalid-fact-header", "schema_version=1"),
    (s.FACTS, "2=true\n", "", "fact-keys-differ", "2"),
    (s.FACTS, "[expression-facts-alpha]", "[facts]", "wrong-first-section", "[facts]"),
    (s.SUMMARY, "params=T\n", "", "missing-field", "[sfc-summary.component-signature]"),
    (s.SUMMARY, "items=", "all items=", "invalid-entry", "all items"),
]


def page(text):
    return Fixture(text, "folio", exact=True)


@pytest.mark.parametrize(("text", "right", "wrong", "rule", "marked"), SLIPS, ids=range(len(SLIPS)))
def test_one_slip_gives_one_finding(text, right, wrong, rule, marked):
    assert right in text
    assert page(text.replace(right, wrong, 1)).marked() == [(rule, marked)]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ('mods="a" name="b"', "`name` is out of order; the order of fields is `name`, `mods`"),
        ('name="a" name="b"', "`name` is given twice"),
        ('name="a" mod="b"', "did you mean `mods`?"),
    ],
)
def test_a_stray_field_keeps_the_rule_of_vize_but_says_what_is_wrong(fields, said):
    (finding,) = page(s.TREE.replace('name="pick" mods="stop,once"', fields)).findings()
    assert finding.rule.id == "invalid-span" and said in finding.message


def test_independent_errors_are_all_reported():
    text = s.GRAPH.replace("l3.if", "l3.fi").replace("to=3", "to=9").replace("0:90", "0-90", 1)
    assert page(text).rules() == ["invalid-span", "unknown-op", "unresolved-edge-end"]
    text = s.TREE.replace("multi-", "many-").replace("@40:48", "@40").replace("@100:", "@110:")
    assert page(text).rules() == ["unknown-opaque-reason", "invalid-span", "span-backwards"]


@pytest.mark.parametrize("size", [2, limits.FINDINGS_PER_FILE + 10])
def test_the_display_form_is_named_once(size):
    text = "[l2-dump-v2]\nops=3\n\n[l2-dump-v2.ops]\nui.element p\n" + '  ui.text "a"\n' * size
    (finding,) = page(text).findings()
    assert finding.rule.id == "missing-span" and "Display" in finding.message


@pytest.mark.parametrize(
    "text",
    [
        s.FACTS.replace("version=1", "version=2") + "anything\n",
        s.SUMMARY.replace("slot-types=1", "slot-types=2\nnew=1") + "anything\n",
    ],
)
def test_another_version_gets_one_hint_and_is_left_as_it_is(text):
    assert page(text).rules() == ["unknown-page"]
    assert page(text).editor.formatted() == text


def test_a_prop_whose_type_spans_lines_is_only_warned_of_and_kept():
    text = s.VIR.replace("title!", "title!:{\n  a: 1\n}")
    assert {finding.severity for finding in page(text).findings()} == {"warning"}
    assert page(text).editor.formatted() == text


@pytest.mark.parametrize(
    ("header", "opener"), [("l2-dump-v2]\nops", "ui.element p @0:1"), ("s1]\nbytes", "element")]
)
def test_nesting_past_the_limit_is_one_error(header, opener):
    lines = []
    for depth in range(limits.NESTING_DEPTH + 5):
        lines.append("  " * depth + opener)
        if opener == "element":
            lines += ["  " * (depth + 1) + token for token in ("lt-name 0:0:0", "gt 0:0:0")]
    section = "s1.tree" if opener == "element" else "l2-dump-v2.ops"
    assert page(f"[{header}=0\n[{section}]\n" + "\n".join(lines)).rules() == ["nesting-too-deep"]


def test_a_long_chain_of_regions_is_sound_and_a_long_loop_is_one_finding():
    size = 3_000
    regions = [f"id={n} parent={n - 1} owner={n - 1} span=0:1" for n in range(1, size)]
    ops = [f"id={n} kind=l3.if region={n} effect=- span=0:1" for n in range(size)]
    effects = [f"id={n} owner={n} region=1 span=0:1" for n in range(1, size)]
    head = ["[l3-dump-v2]", "phase=built", "[l3-dump-v2.regions]", "id=0 parent=- owner=- span=0:1"]
    text = "\n".join([*head, *regions, "[l3-dump-v2.ops]", *ops, "[l3-dump-v2.effects]", *effects])
    assert page(text).rules() == []
    (finding,) = page(text.replace("parent=0", f"parent={size - 1}")).findings()
    assert "a loop of 2,999 regions" in finding.message


def test_a_section_of_vir_cannot_come_first():
    fixture = page(s.VIR[s.VIR.index("[scopes]") :])
    assert fixture.rules() == ["wrong-first-section"]
    assert fixture.fixed("wrong-first-section").startswith("[vir]\n[scopes]")


@pytest.mark.parametrize("name", s.SAMPLES)
def test_a_page_saved_on_windows_gets_one_finding_that_names_the_cause(name):
    text = s.SAMPLES[name]
    saved = {"crlf-line-ends": text.replace("\n", "\r\n"), "byte-order-mark": "\ufeff" + text}
    for rule, form in saved.items():
        assert page(form).rules() == [rule]
        assert page(form).fixed(rule) == text
