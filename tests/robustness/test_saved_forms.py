"""Files as people and Windows save them: the clean file's result, or one finding that says why."""

import pytest

from support.corpus import REPOSITORY
from support.product import MANIFEST, PLAN, findings, rules_found, walklens, write

REMARKS = '[remarks]\n\n[remarks.entries]\ns2.hoist-static applied static-subtree @0:9 tag="é"\n\n'
FILES = {
    "kernel.folio": (REPOSITORY / "examples/kernels/softmax-sum.folio").read_text(),
    "plan.folio": PLAN,
    "remarks.folio": REMARKS,
    "tick/program.toml": "# café\n" + MANIFEST,
}
STRICT = ["plan.folio", "remarks.folio", "tick/program.toml"]

# Each form, and the rule that it breaks in each file whose reader refuses it.
FORMS = {
    "crlf": (lambda text: text.replace("\n", "\r\n"), {"plan.folio": "crlf-line-ends"}),
    "crlf twice": (
        lambda text: text.replace("\n", "\r\r\n"),
        dict.fromkeys(STRICT[:2], "crlf-line-ends"),
    ),
    "cr": (
        lambda text: text.replace("\n", "\r"),
        dict.fromkeys(FILES, "content-before-header") | {"tick/program.toml": "missing-key"},
    ),
    "mark": (lambda text: "\ufeff" + text, dict.fromkeys(STRICT, "byte-order-mark")),
    "no final line end": (lambda text: text.rstrip("\n"), {}),
    "empty lines around": (lambda text: f"\n\n{text}\n\n", {}),
    "utf-16": (lambda text: text.encode("utf-16"), dict.fromkeys(FILES, "not-utf8")),
    "cp1252": (lambda text: text.encode("cp1252"), dict.fromkeys(STRICT[1:], "not-utf8")),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form(tmp_path, form):
    convert, refusals = FORMS[form]
    clean, saved = tmp_path / "clean", tmp_path / "Zoë's (old) #1 [copy] 100%"
    write(clean, FILES)
    write(saved, {name: convert(text) for name, text in FILES.items()})
    assert rules_found(saved) == sorted(refusals.items())

    walklens(saved, "check", "--fix")
    unfixed = [(name, rule) for name, rule in sorted(refusals.items()) if rule == "not-utf8"]
    assert rules_found(saved) == unfixed
    if not unfixed:
        shown = [walklens(each, "show", ".", "--format", "json").stdout for each in (clean, saved)]
        assert shown[0] == shown[1]


def test_an_extension_in_capitals_is_still_ours(tmp_path):
    write(tmp_path, {"PLAN.FOLIO": PLAN.replace("=2", "=3")})
    assert rules_found(tmp_path) == [("PLAN.FOLIO", "walks-count")]


def test_a_dump_with_cr_line_ends_is_told_so(tmp_path):
    write(tmp_path, {"plan.dump": PLAN.replace("\n", "\r"), "other.dump": "let a;\rlet b;\r"})
    (finding,) = findings(tmp_path)
    assert finding["path"] == "plan.dump" and "CR alone" in finding["message"]


def test_line_ends_that_were_converted_many_times_are_mended_at_once(tmp_path):
    write(tmp_path, {"plan.folio": PLAN.replace("\n", "\r" * 30 + "\n")})
    assert rules_found(tmp_path) == [("plan.folio", "crlf-line-ends")]
    walklens(tmp_path, "check", "--fix")
    assert (tmp_path / "plan.folio").read_bytes() == PLAN.encode()
