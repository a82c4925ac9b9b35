"""Starting axes: from the log where it has them, and otherwise by undoing the opts."""

from random import Random

import pytest

from support.fixture import Fixture
from support.kernel_logs import beam_line, kernel, launch, named_list, read, without_colours
from walklens_core.kernel import limits
from walklens_core.kernel.editor.legal_opts import next_steps
from walklens_core.kernel.logs import start as start_module
from walklens_core.kernel.logs.views import page_text, written_start
from walklens_core.kernel.replay.axes import Axis, shape
from walklens_core.kernel.replay.schedulers import TINYGRAD
from walklens_core.kernel.replay.state import Kernel

TC = "TC(tc_sel=-1, opt=0, use=1)"


def only(*lines, target=None):
    [entry] = read(*lines, target=target).kernels
    return entry


@pytest.mark.parametrize(
    ("axes", "opts", "start"),
    [
        ("g8 l32", "LOCAL(0, 32)", "g256 (a guess)"),
        ("l16 r10", "UNROLL(0, 0); LOCAL(0, 16)", "g16 R10"),
        ("g3 g5", "SWAP(0, swap=1)", "g5 g3"),
        ("u4 Rn", "UPCAST(0, 4)", "g4 R?"),
        ("t8 u4", "UPCAST(0, 0); NOLOCALS(0)", "g4 g8"),
        ("g32", "PADTO(0, 32)", "g32 (a guess)"),
        ("l32", "LOCAL(0, 12); PADTO(0, 32)", "g12 (a guess)"),
        ("l2 u4", "LOCAL(0, 8); UPCAST(0, 4)", "g8"),
        # The heuristics take each axis once, and would have taken 16 of a g48.
        ("g2 l4 l16", "LOCAL(0, 4); LOCAL(0, 16)", "g4 g32 (a guess)"),
        ("g16 l3", "LOCAL(0, 3)", "g3 g16 (a guess)"),
    ],
)
def test_undoing_the_opts(axes, opts, start):
    assert written_start(only(kernel(axes, opts))) == start


def test_a_beam_search_gives_the_start_even_before_padding():
    lines = beam_line("g30 R7"), beam_line("g32 R7", "5.00us"), kernel("g32 R7", "PADTO(0, 32)")
    assert written_start(only(*lines)) == "g30 R7"
    assert shape(only(*map(without_colours, lines)).start.replay.kernel.axes) == "g30 R7"


def test_the_matvec_line_gives_the_start():
    line = "MATVEC: k.full_shape=[4, 8, 64] r0 MV_BLOCKSIZE=4"
    assert written_start(only(line, kernel("g8 l4 R64", "LOCAL(0, 4)"))) == "g4 g8 R64"


def test_a_failed_attempt_at_tc_makes_a_guess_better_but_not_exact():
    lines = "TC(0): [(1, 32)] [(2, 1001)] [(0, 9)]", kernel("g1001 l32 R9", "LOCAL(0, 32)")
    assert written_start(only(*lines)) == "g32 g1001 R9 (a guess)"


def test_without_its_list_a_kernel_may_have_been_swapped():
    assert written_start(only(launch("g3 g5"))) == "g3 g5 (a guess)"


@pytest.mark.parametrize(
    ("ranges", "axes", "opt", "start", "target"),
    [
        ("[(1, 64)] [(2, 8)] [(0, 32)]", "g8 w32 u2 R4", TC, "g64 g8 R32", "metal"),
        ("[(1, 64)] [(2, 8)] [(0, 32)]", "g4 w32 u2 u2 R2 r2", TC, "g64 g8 R32", "cuda-sm80"),
        ("[(1, 64)] [(2, 8)] [(0, 32)]", "g4 w32 u2 u2 R4", TC, "g64 g8 R32", "cuda-sm80-tf32"),
        ("[(2, 32)] [(1, 16)] [(0, 16)]", "g2 w32 u2 u2 u2 r2", TC, "g16 g32 R16", "amd-rdna3"),
        (
            "[(1, 30)] [(2, 17)] [(0, 9)]",
            "g4 g3 w32 u2 R2",
            TC.replace("opt=0", "opt=2"),
            "g30 g17 R9",
            "metal",
        ),
        (
            "[(3, 5), (1, 16)] [(2, 24)] [(0, 8)]",
            "g2 g3 g5 w32 u2",
            TC.replace("(", "(1, "),
            "g16 g24 g5 R8",
            "metal",
        ),
        ("[(2, 16)] [(3, 8)] [(0, 16)]", "g2 w32 u2 R2 R5", TC, "g16 g8 R16 R5", "metal"),
    ],
)
def test_the_tc_line_gives_the_matmul_and_the_core_the_target(ranges, axes, opt, start, target):
    text = f"TC(0): {ranges}\n" + kernel(axes, opt, device="PYTHON").replace("E_", "r_")
    entry = only(text.replace(" E\x1b", " r\x1b"))
    assert (written_start(entry), entry.target) == (start, target)
    page = Fixture(page_text(entry), "kernel", exact=True)
    assert (page.editor.summary()["name"], page.editor.formatted()) == (
        entry.name,
        page.source.text,
    )
    assert set(page.rules()) <= {"not-checked"}


def test_a_late_choice_of_tc_axes_is_undone_without_the_tc_line():
    opts = "TC(8, tc_sel=-1, opt=2, use=1); UPCAST(1, 3)"
    entry = only(kernel("g2 g2 g32 g32 w32 u2 u3 R2 R3 R3", opts))
    assert shape(entry.start.replay.kernel.axes).endswith(" R16 R3 R3")


def test_a_list_alone_does_not_say_whether_its_kernel_ran_on_a_gpu():
    line = named_list("L24 r32", "UNROLL(1, 0)")
    assert only(line, target="cpu").start.is_exact
    assert not only(line).start.is_exact


def test_a_given_target_is_the_only_one_tried():
    lines = kernel("g8 g2 w32 u2 R4", TC, device="PYTHON")
    assert only(lines).target == "metal"
    assert only(lines, target="cuda").problem.endswith("on `cuda`")


def test_a_guess_is_marked_on_its_page():
    page = Fixture(page_text(only(kernel("g8 l32", "LOCAL(0, 32)"))), "kernel", exact=True)
    assert "\naxes_guessed=true\n" in page.source.text
    assert next(page.editor.hints(page.all_lines)).label == "g256 (a guess)"


@pytest.mark.parametrize("tidy", [str, without_colours])
def test_on_random_schedules_the_truth_is_possible_and_exact_means_true(tidy):
    chance, exact = Random(7), 0
    for _ in range(150):
        target = TINYGRAD.targets[chance.choice(["metal", "cpu"])]
        types = ["global" if target.has_local else "loop"] * chance.randint(1, 3)
        types += ["reduce"] * chance.randint(0, 2)
        start = tuple(Axis(type, chance.choice([2, 4, 6, 16])) for type in types)
        declared = Kernel(target, start, scheduler=TINYGRAD)
        state, opts = declared.start, []
        for _ in range(chance.randint(1, 4)):
            steps = [each for each in next_steps(declared, state) if each.opt.op != "PADTO"]
            if steps:
                step = chance.choice(steps)
                state, opts = step.after, [*opts, str(step.opt)]
        entry = only(tidy(kernel(shape(state.axes), "; ".join(opts))), target=target.id)
        assert start in entry.start.possible, (start, opts)
        if entry.start.is_exact:
            exact += 1
            assert entry.start.replay.kernel.axes == start
    assert exact > 10


@pytest.mark.parametrize("tidy", [str, without_colours])
def test_no_list_makes_the_search_blow_up(tidy, monkeypatch):
    replays, real = [], start_module.replay
    monkeypatch.setattr(start_module, "replay", lambda *given: replays.append(1) or real(*given))
    opts = "; ".join(f"UPCAST({n % 8}, 2)" for n in range(22))
    entry = only(tidy(kernel(" ".join(["g2"] * 10 + ["u2"] * 22), opts)))
    assert not entry.start.is_exact
    assert len(entry.start.possible) <= limits.CANDIDATE_STARTS
    assert len(replays) <= limits.CANDIDATE_REPLAYS
