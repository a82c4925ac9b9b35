"""A log's lines, pasted into a kernel page."""

import pytest

from support.corpus import REPOSITORY
from support.fixture import Fixture
from support.kernel_logs import bare_list, kernel, launch, named_list, without_colours
from walklens_core.analysis import analyse
from walklens_core.claims import read_if_page, read_page
from walklens_core.fixing import fix_all
from walklens_core.kernel.rules import page
from walklens_core.text.source import Source

AXES, OPT = "g128 G16 R12", "GROUPTOP(0, 16)"
LINES = kernel(AXES, OPT)
EMPTY = "[kernel-folio]\ntarget=metal\n\n[kernel-folio.axes]\n\n[kernel-folio.opts]\n"
FILLED = page(
    OPT,
    "",
    head="name=r_128_16_12 scheduler=tinygrad target=metal axes_guessed=true",
    axes=("global size=128", "reduce size=192"),
)


def example(name):
    return (REPOSITORY / "examples/kernels" / name).read_bytes().decode()


def opened(text):
    return Fixture(text, "kernel", exact=True)


def fixed(text):
    fixture = opened(text)
    return fix_all(fixture.analysis, read_if_page, fixture.project).text


@pytest.mark.parametrize(
    "text",
    [
        EMPTY + LINES,
        EMPTY + without_colours(LINES) + "\n",
        EMPTY + named_list(AXES, OPT),
        EMPTY + f"TC(0): [] [] [(0, 192)]\n{bare_list(OPT)}\n{launch(AXES)} ['sum']\n",
        f"[kernel-folio]\n{LINES}\n",
        f"[kernel-folio]\ntarget=metal\n\n[kernel-folio.axes]\n{LINES}\n\n[kernel-folio.opts]\n",
    ],
)
def test_an_empty_page_is_filled_in(text):
    assert opened(text).rules().count("bad-opt") == 1
    assert fixed(text) == FILLED


def test_line_ends_and_given_scalars_are_kept():
    text = (EMPTY.replace("metal", "cuda\ndtype=int8") + LINES).replace("\n", "\r\n")
    assert fixed(text) == FILLED.replace("metal", "cuda\ndtype=int8").replace("\n", "\r\n")


@pytest.mark.parametrize("name", ["matmul.log", "matmul-beam.log"])
def test_all_that_tinygrad_printed_for_one_kernel(name):
    after = opened(fixed(EMPTY.replace("metal", "cpu") + example(name)))
    assert after.editor.summary()["ok"] is True
    assert "name-mismatch" not in after.rules()
    assert "type=loop size=64\ntype=loop size=32\ntype=reduce size=128\n" in after.source.text


def test_a_page_with_axes_keeps_them_unless_the_user_says():
    fixture = opened(page(LINES, head="target=metal reduce=max"))
    assert opened(fixed(fixture.source.text)).rules() == ["name-mismatch", "not-checked"]
    replacing = fixture.fixes("bad-opt")[1]
    assert (replacing.title, replacing.safe) == (
        "Fill in the page for r_128_16_12, guessing its axes",
        False,
    )
    assert fixture.fixed("bad-opt", 1) == FILLED


@pytest.mark.parametrize(
    "text",
    [
        EMPTY + f"# {LINES}",
        EMPTY + f"{LINES}  # slow",
        EMPTY + f"{LINES}\nask about this one\n",
        EMPTY + f"UPCAST(0, 2)\n{LINES}",
        EMPTY.replace("metal", "metal\n# mine") + LINES.replace("\n", "\n-- "),
        EMPTY.replace("metal", "cpu") + LINES,
        EMPTY.replace("metal", "metal\nname=mine") + LINES,
    ],
)
def test_nothing_of_the_users_is_lost_unasked(text):
    assert fixed(text) == text


def test_a_whole_log_is_one_error_that_says_what_to_do():
    fixture = opened(page(example("mlp.log") * 30))
    [finding] = fixture.findings()
    assert "a log of 7 kernels" in finding.message
    assert "walklens show" in finding.message
    assert not fixture.fixes("bad-opt")


def without_header(text):
    return analyse(Source.of(text), read_page)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_wholly_empty_file_is_filled_in_only_if_the_user_says(newline):
    page = without_header(f"\n{LINES}\n".replace("\n", newline))
    [finding] = page.findings
    [fix] = finding.fixes
    assert (finding.rule.id, fix.safe) == ("content-before-header", False)
    [edit] = fix.edits
    assert page.source.text_at(edit.span) == page.source.text
    assert edit.text == FILLED.replace("\n", newline)


@pytest.mark.parametrize(
    ("text", "words"),
    [(example("mlp.log"), "a log of 7 kernels"), (launch(AXES), "DEBUG=3"), ("hello", "brackets")],
)
def test_a_file_with_no_header_that_cannot_be_filled_in_says_why(text, words):
    [finding] = without_header(text).findings
    assert words in finding.message
    assert not finding.fixes
