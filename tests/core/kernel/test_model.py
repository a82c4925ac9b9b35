import json

import pytest

from walklens_core.kernel.replay.names import function_name
from walklens_core.kernel.replay.opts import (
    Int,
    Opt,
    Swap,
    TensorCore,
)
from walklens_core.kernel.replay.targets import TARGETS


@pytest.mark.parametrize(
    ("opt", "display", "debug", "value", "tinygrad"),
    [
        (
            Opt("LOCAL", 2, Int(8)),
            "LOCAL(2, 8)",
            "Opt { op: LOCAL, axis: Some(2), arg: Int(8) }",
            {"op": "LOCAL", "axis": 2, "arg": {"Int": 8}},
            "Opt(op=OptOps.LOCAL, axis=2, arg=8)",
        ),
        (
            Opt("NOLOCALS", None, Int(0)),
            "NOLOCALS(0)",
            "Opt { op: NOLOCALS, axis: None, arg: Int(0) }",
            {"op": "NOLOCALS", "axis": None, "arg": {"Int": 0}},
            "Opt(op=OptOps.NOLOCALS, axis=None, arg=None)",
        ),
        (
            Opt("SWAP", 1, Swap(2)),
            "SWAP(1, swap=2)",
            "Opt { op: SWAP, axis: Some(1), arg: Swap { other_axis: 2 } }",
            {"op": "SWAP", "axis": 1, "arg": {"Swap": {"other_axis": 2}}},
            "Opt(op=OptOps.SWAP, axis=1, arg=2)",
        ),
        (
            Opt("TC", None, TensorCore(-1, 0, 2)),
            "TC(tc_sel=-1, opt=0, use=2)",
            "Opt { op: TC, axis: None, arg: "
            "TensorCore { tc_select: -1, opt_level: 0, use_tc: 2 } }",
            {
                "op": "TC",
                "axis": None,
                "arg": {"TensorCore": {"tc_select": -1, "opt_level": 0, "use_tc": 2}},
            },
            "Opt(op=OptOps.TC, axis=0, arg=(-1, 0, 2))",
        ),
    ],
)
def test_spellings(opt, display, debug, value, tinygrad):
    assert (str(opt), opt.debug(), opt.tinygrad()) == (display, debug, tinygrad)
    assert opt.json() == json.dumps(value, separators=(",", ":"))


def test_arguments_of_different_kinds_differ():
    assert Opt("SWAP", 0, Int(1)) != Opt("SWAP", 0, Swap(1))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("test-kernel+v2", "test2Dkernel2Bv2"),
        ("E_g?", "E_g3F"),
        ("r\x1b[34mg16\x1b[0m", "r1B5B34mg161B5B0m"),
        ("a\té€", "a09E920AC"),
    ],
)
def test_function_name(name, expected):
    assert function_name(name) == expected


def test_each_core_halves_n_and_m_away():
    for target in TARGETS.values():
        for shape, *_ in target.cores:
            assert (2 ** shape.steps.count("N"), 2 ** shape.steps.count("M")) == shape[:2]
            assert 2 ** shape.unrolls[1] == shape.k
