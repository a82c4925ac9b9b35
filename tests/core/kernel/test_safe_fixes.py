"""`check --fix` and `fmt` keep what the author of a kernel page meant."""

import pytest

from support.fixture import Fixture
from walklens_core.claims import read_if_page
from walklens_core.fixing import fix_all
from walklens_core.kernel.rules import page
from walklens_core.language.answers import RefusedError

LIST = "(Opt(op=OptOps.UPCAST, axis=0, arg=4),)"
OTHER_LIST = "(Opt(op=OptOps.UNROLL, axis=0, arg=4),)"
SWITCHES = [
    "#",
    "# ",
    "//",
    "// ",
    ";",
    "; ",
    "-- ",
    "-",
    "%",
    "!",
    "_",
    "~",
    "x ",
    "old: ",
    "REM ",
]
REMARKS = ["  # fastest", " // slow", " ; why", " -- old", " <- best", " (try again)", " was 8"]


def kernel(text):
    return Fixture(text, "kernel", exact=True)


def fixed(text):
    fixture = kernel(text)
    return fix_all(fixture.analysis, read_if_page, fixture.project).text


def formatted(text):
    try:
        return kernel(text).editor.formatted()
    except RefusedError:
        return text


@pytest.mark.parametrize(
    "lines",
    [
        [f"r_1024_128_4 opts: {OTHER_LIST}", f"E_256_4 opts: {LIST}"],
        [LIST, "", OTHER_LIST],
        [LIST + OTHER_LIST],
        ["UPCAST(0, 4), UNROLL(0, 2)", "UPCAST(0, 2), LOCAL(0, 2)"],
        ["UPCAST(0, 2)", LIST],
        [LIST, "UPCAST(0, 2)"],
        ["/*", LIST, "*/"],
        [f"/* {LIST} */"],
        [f"old opts: {LIST}"],
        [f"test                      opts: {LIST}"],
        [f"DEBUG -- {LIST}"],
        [f"{LIST} UPCAST(0, 2)"],
        ['{"applied_opts": [], "note": "keep"}'],
        ["local (the old way)"],
        ["UPCAST (not yet)"],
        ["unroll next"],
        *([switch + LIST] for switch in SWITCHES),
        *([f"{switch}r_256_4_512 opts: {LIST}"] for switch in SWITCHES),
        *([LIST + remark] for remark in REMARKS),
    ],
)
def test_what_may_mean_something_else_is_left_alone(lines):
    assert fixed(page(*lines)) == page(*lines)


@pytest.mark.parametrize("untidy", ["upcast(0, 4)", "UPCAST (0, 4)", "UPCAST(0, 4);"])
def test_an_untidy_opt_is_mended(untidy):
    assert fixed(page(untidy)) == page("UPCAST(0, 4)")


@pytest.mark.parametrize(
    ("prefix", "name", "rules"),
    [
        ("r_256_4_512               ", "r_256_4_512", []),
        ("r_128_16_12               ", "r_128_16_12", ["name-mismatch"]),
        ("compiling E_4:  7%| | 1/15 [00:00<00:01, 11.43it/s]r_256_4_512 ", "r_256_4_512", []),
        ("my_kernel                 ", "my_kernel", []),
    ],
)
def test_a_pasted_name_is_kept_and_checked(prefix, name, rules):
    text = fixed(page(f"{prefix}opts: {LIST}"))
    assert f"\nname={name}\n" in text
    assert kernel(text).rules() == rules


def test_a_pasted_name_does_not_replace_another_unasked():
    text = page(f"r_256_4_512 opts: {LIST}", head="name=mine target=cuda")
    assert fixed(text) == text
