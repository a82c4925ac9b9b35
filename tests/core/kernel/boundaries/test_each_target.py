"""Each target's limits, from both sides, and the launch figures that are held against them."""

import pytest

from support.kernels import kernel_page, outcome
from walklens_core.kernel.replay.targets import TARGETS

LARGE_GRID = (2147483647, 65535, 65535)
CUDA_IDS = ["cuda", "cuda-sm75", "cuda-sm80", "cuda-sm80-tf32", "cuda-sm89", "cuda-sm89-tf32"]
AMD_IDS = ["amd-rdna3", "amd-rdna4", "amd-cdna3", "amd-cdna4"]

# The widest upcast, then the most threads in a workgroup, shared bytes, and grid sizes.
GPUS = {
    **dict.fromkeys(CUDA_IDS, (8, 1024, 49152, LARGE_GRID)),
    **dict.fromkeys(AMD_IDS, (8, 1024, 65536, LARGE_GRID)),
    "metal": (4, 1024, 32768, None),
    "intel-xe": (8, 512, 65536, LARGE_GRID),
    "webgpu": (4, 256, 16384, (65535, 65535, 65535)),
}
CPUS = ["cpu", "apple-amx"]


def rules(axes, opts="", **scalars):
    return kernel_page(axes, opts, **scalars).rules()


def launch(axes, **scalars):
    return kernel_page(axes, **scalars).editor.summary()["launch"]


def test_every_target_has_limits_here():
    assert {*GPUS, *CPUS} == set(TARGETS)


@pytest.mark.parametrize("target", GPUS)
def test_the_limits_of_a_gpu(target):
    upcast, threads, shared, _ = GPUS[target]
    assert outcome(f"g{upcast}", f"UPCAST(0, {upcast})", target=target) == f"E_u{upcast}"
    assert outcome("g99", f"UPCAST(0, {upcast + 1})", target=target) == "upcast-too-wide"
    assert rules(f"l{threads}", target=target) == []
    assert "workgroup-too-large" in rules(f"l{threads + 1}", target=target)
    assert outcome("g4", "THREAD(0, 2)", target=target) == "target-no-threads"

    one_byte = {"target": target, "dtype": "int8"}
    at_the_limit = rules(f"R{shared}", f"GROUP(0, {shared})", **one_byte)
    assert at_the_limit == ["workgroup-too-large", "beam-limit"]
    assert rules(f"R{shared + 1}", f"GROUP(0, {shared + 1})", **one_byte) == ["group-shared-limit"]
    assert "shared-too-large" in rules(f"G{shared + 1}", **one_byte)


@pytest.mark.parametrize("target", GPUS)
def test_the_largest_grid(target):
    *_, largest = GPUS[target]
    x, y, z = largest or (2**40, 2**40, 2**40)
    assert launch(f"g{z} g{y} g{x}", target=target)["grid"] == [x, y, z]
    for axes in f"g{z + 1} g2 g2", f"g{y + 1} g2", f"g{x + 1}":
        assert rules(axes, target=target) == (["not-checked"] if largest else [])


@pytest.mark.parametrize("target", CPUS)
def test_the_limits_of_a_cpu(target):
    assert outcome("L16", "UPCAST(0, 16)", target=target) == "E_u16"
    assert outcome("L17", "UPCAST(0, 17)", target=target) == "upcast-too-wide"
    assert outcome("L4", "LOCAL(0, 2)", target=target) == "target-no-local"
    figures = launch("L9 t4", target=target)
    assert (figures["grid"], figures["block"]) == ([4, 1, 1], [1, 1, 1])


@pytest.mark.parametrize(
    ("size", "dtypes"),
    [
        (1, "bool int8 uint8 fp8e4m3 fp8e5m2"),
        (2, "int16 uint16 float16 bfloat16"),
        (4, "int32 uint32 float32"),
        (8, "int64 uint64 float64"),
    ],
)
def test_shared_memory_goes_by_the_size_of_the_dtype(size, dtypes):
    for dtype in dtypes.split():
        assert launch("G3", dtype=dtype)["shared_bytes"] == 3 * size, dtype


def test_the_launch_figures():
    assert launch("L9 g2 g3 g5 w4 G7 l2 u3 R8 r2") == {
        "grid": [5, 3, 2],
        "block": [4, 7, 2],
        "workgroups": 30,
        "workgroup_threads": 56,
        "total_threads": 1680,
        "shared_bytes": 56 * 3 * 4,
        "unrolled_work": 6,
    }
    assert launch("l8 u2")["shared_bytes"] == 0


@pytest.mark.parametrize(
    ("letter", "extents", "product"),
    [("g", "grid", "workgroups"), ("l", "block", "workgroup_threads")],
)
def test_a_fourth_size_hides_the_extents_but_not_their_product(letter, extents, product):
    axes = " ".join([f"{letter}2"] * 4)
    assert (launch(axes)[extents], launch(axes)[product]) == (None, 16)
    assert rules(axes) == ["not-checked"]


@pytest.mark.parametrize(
    ("axes", "opts", "scalars", "marked"),
    [
        ("u16 r16", "", {}, []),
        ("u257", "", {}, [("beam-limit", "[kernel-folio.axes]")]),
        ("l1024", "", {"target": "intel-xe"}, [("workgroup-too-large", "[kernel-folio.axes]")]),
        (
            "l1025",
            "",
            {},
            [(rule, "[kernel-folio.axes]") for rule in ("workgroup-too-large", "beam-limit")],
        ),
        (
            "g8 u128",
            "UPCAST(0, 2); UPCAST(0, 2); LOCAL(0, 2)",
            {},
            [("beam-limit", "UPCAST(0, 2)")],
        ),
        ("g6 G256 u48", "UPCAST(0, 2); LOCAL(0, 3)", {}, [("shared-too-large", "UPCAST(0, 2)")]),
        ("G4", "", {"dtype": None}, [("not-checked", "[kernel-folio.axes]")]),
        ("g4 G4", "LOCAL(0, 2)", {"dtype": None}, [("not-checked", "[kernel-folio.axes]")]),
        ("l4", "", {"dtype": None}, []),
    ],
)
def test_a_warning_on_the_result_marks_what_brought_it_about(axes, opts, scalars, marked):
    assert kernel_page(axes, opts, **scalars).marked() == marked
