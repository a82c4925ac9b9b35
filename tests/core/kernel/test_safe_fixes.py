"""`check --fix` and `fmt` keep what the author of a kernel page meant."""

import random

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


def rough_page(chance):
    """A page's text, its lines that are switched off or have a remark, and its sound lines."""
    opts = ["UPCAST(0, 2)", "LOCAL(0, 4)", "UNROLL(0, 2)", LIST, f"r_1024_128_4 opts: {OTHER_LIST}"]
    lines = ["target=metal", "dtype=float32", "cores=4", "", "[kernel-folio.axes]"]
    lines += ["type=global size=1024 role=m", "type=reduce size=512", "", "[kernel-folio.opts]"]
    lines += chance.sample(opts, chance.randint(1, 3))
    written, precious, sound = ["[kernel-folio]"], [], []
    for line in lines:
        roll = chance.random() if line else 1
        if roll < 0.1:
            line = chance.choice(SWITCHES) + line
            precious.append(line)
        elif roll < 0.15:
            remark = chance.choice(REMARKS)
            line += remark
            precious.append(remark)
        elif roll < 0.2:
            line = line.replace(" role", " " + chance.choice("#;!-") + "role")
            precious += [line] if "role" in line and " role" not in line else []
        elif roll < 0.3:
            line = line.replace("float32", "float").replace("UPCAST(", "upcast (")
        elif "Opt(" not in line:
            sound.append(line)
        written.append(line)
    return chance.choice(["\n", "\r\n"]).join([*written, ""]), precious, sound


def test_no_line_comes_to_life_and_no_value_or_remark_is_lost():
    chance, changed = random.Random(12), 0
    for _ in range(400):
        text, precious, sound = rough_page(chance)
        after = formatted(fixed(text))
        changed += after != text
        assert all(part in after for part in precious), (text, after)
        assert set(sound) - {""} <= set(after.splitlines()), (text, after)
        if text.count("Opt(") > 1:
            assert after.count("Opt(") == text.count("Opt("), (text, after)
    assert changed > 50
