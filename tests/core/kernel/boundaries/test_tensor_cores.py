"""TC: its checks in order, and what each target's cores do to a matmul."""

import pytest

from support.kernels import kernel_page, outcome

DTYPES = {
    "f16": "float16", "bf16": "bfloat16", "f32": "float32", "f64": "float64", "i16": "int16",
    "e4m3": "fp8e4m3", "e5m2": "fp8e5m2",
}  # fmt: skip

SM80 = ["C16 f16 f32", "C16 bf16 f32", "C16 f16 f16", "C8 f16 f32", "C8 f16 f16"]
TF32, FP8 = ["C8 f32 f32"], ["C32 e4m3 f32", "C32 e5m2 f32"]
CDNA_FP8, CDNA_HALF = ["A32 e5m2 f32", "A32 e4m3 f32"], ["A16 f16 f32", "A16 bf16 f32"]
CORES = {
    "cpu": [],
    "webgpu": [],
    "apple-amx": ["X16 f32 f32", "X32 f16 f16", "X32 f16 f32", "X8 f64 f64", "X32 i16 i16"],
    "cuda-sm75": ["C8 f16 f32", "C8 f16 f16"],
    "cuda": SM80,
    "cuda-sm80": SM80,
    "cuda-sm80-tf32": SM80 + TF32,
    "cuda-sm89": SM80 + FP8,
    "cuda-sm89-tf32": SM80 + TF32 + FP8,
    "metal": ["M8 f32 f32", "M8 f16 f32", "M8 f16 f16", "M8 bf16 f32", "M8 bf16 bf16"],
    "amd-rdna3": ["R3 f16 f32", "R3 f16 f16", "R3 bf16 f32"],
    "amd-rdna4": ["R4 f16 f32", "R4 f16 f16", "R4 bf16 f32", "R4 bf16 bf16"],
    "amd-cdna3": CDNA_FP8 + CDNA_HALF,
    "amd-cdna4": [*CDNA_FP8, "A32 f16 f32", "A32 bf16 f32", *CDNA_HALF],
    "intel-xe": ["I16 f16 f32"],
}

# The names that `g64m g128n R96` ends with on each shape, with `use=2` and with `use=1`.
NAMES = {
    "C8": ("r_g4g16w32u2u2R12r2r2r2", "E_g4g16w32u2u2R12"),
    "C16": ("r_g4g16w32u2u2R6r2r2r2r2", "E_g4g16w32u2u2R6r2"),
    "C32": ("r_g4g16w32u2u2R3r2r2r2r2r2", "E_g4g16w32u2u2R3r2r2"),
    "M8": ("r_g8g16w32u2R12r2r2r2", "E_g8g16w32u2R12"),
    "R3": ("r_g4g8w32u2u2u2R6r2r2r2r2", "E_g4g8w32u2u2u2R6r2"),
    "R4": ("r_g4g8w32u2u2u2R6r2r2r2r2", "E_g4g8w32u2u2u2R6"),
    "A16": ("r_g4g8w64u2u2R6r2r2r2r2", "E_g4g8w64u2u2R6"),
    "A32": ("r_g4g8w64u2u2R3r2r2r2r2r2", "E_g4g8w64u2u2R3r2"),
    "I16": ("r_g8g16w8u2u2u2R6r2r2r2r2", "E_g8g16w8u2u2u2R6r2"),
    "X8": (f"r_g8g16{'u2' * 6}R96", f"r_L96L8g8g16{'u2' * 6}R96"),
    "X16": (f"r_g4g8{'u2' * 8}R96", f"r_L96L16g4g8{'u2' * 8}R96"),
    "X32": (f"r_g2g4{'u2' * 10}R96", f"r_L96L32g2g4{'u2' * 10}R96"),
}
SECOND_TILES = {
    "C8": 2, "C16": 4, "C32": 8, "M8": 2, "R3": 16, "R4": 8, "A16": 4, "A32": 8, "I16": 16,
    "X8": 8, "X16": 16, "X32": 32,
}  # fmt: skip


def tc(select=-1, opt=0, use=2):
    return f"TC(tc_sel={select}, opt={opt}, use={use})"


@pytest.mark.parametrize("target", CORES)
def test_each_core_of_a_target(target):
    for index, core in enumerate(CORES[target]):
        shape, dtype_in, dtype = core.split()
        scalars = {"target": target, "dtype_in": DTYPES[dtype_in], "dtype": DTYPES[dtype]}
        for use, name in zip((2, 1), NAMES[shape], strict=True):
            page = kernel_page("g64m g128n R96", tc(index, use=use), **scalars)
            assert page.editor.summary()["name"] == name, core
        padded = kernel_page("g63m g128n R96", tc(index, opt=2, use=1), **scalars)
        loops = [size for kind, size in padded.editor.summary()["axes"] if kind == "loop"]
        assert loops[-1] == SECOND_TILES[shape], core
    past_the_end = tc(len(CORES[target]))
    assert outcome("g64m g64n R64", past_the_end, target=target, dtype_in="float16") == "tc-no-core"


# On cuda, these dtypes choose a core with N = 8, M = 16 and K = 16.
HALF = {"dtype_in": "float16"}
SAFE = HALF | {"pad_safe": "true"}
SEVERAL = HALF | {"scheduler": "tinygrad", "reduce": "several"}
FITS = "g32m g24n R64"
RESHAPED = "r_g2g3w32u2u2R4r2r2r2r2"

# fmt: off
CASES = [
    (FITS, tc(), HALF, RESHAPED),
    (FITS, tc(), {"dtype": "float16"}, RESHAPED),
    (FITS, tc(opt=2), HALF, RESHAPED),
    (FITS, "NOLOCALS(0); " + tc(use=3), HALF, "tc-not-first"),
    (FITS, "PADTO(0, 2); " + tc(), HALF, "no-effect tc-not-first"),
    ("g4", tc(use=0), HALF, "tc-bad-arg"),
    ("g4", tc(use=3), HALF, "tc-bad-arg"),
    ("g4", tc(opt=3), HALF, "tc-bad-arg"),
    ("g4", tc(-2), HALF, "tc-bad-arg"),
    ("g32m g24n", tc(), HALF, "tc-no-matmul"),
    ("g32m g24 R64", tc(), HALF, "tc-no-matmul"),
    ("g1m g24n R64", tc(), HALF, "tc-no-matmul"),
    (FITS, tc(), {"reduce": "mul"}, "tc-no-matmul"),
    (FITS, tc(), {"reduce": "max"}, "tc-no-matmul"),
    (FITS, tc(), {"reduce": "min"}, "tc-no-matmul"),
    (FITS, tc(), {}, "tc-no-core"),
    (FITS, tc(1), HALF, "tc-no-core"),
    (FITS, tc(0), {"dtype_in": "bfloat16"}, "tc-no-core"),
    (FITS, tc(), {"dtype_in": "bfloat16"}, RESHAPED),

    ("g32 g24 R64", tc(), HALF, "not-checked"),
    (FITS, tc(), HALF | {"dtype": None}, "not-checked"),
    (FITS, tc(), HALF | {"reduce": "several"}, "not-checked"),
    ("g32m g?n R64", tc(), HALF, "not-checked"),
    (FITS + " u2", tc(), HALF, "not-checked"),

    ("L5m L7n g32m g24n R9 R64", tc(), HALF, "r_L5L7g2g3w32u2u2R9R4r2r2r2r2"),
    ("g31m g24n R64", tc(opt=1), HALF, "tc-not-divisible"),
    ("g32m g25n R64", tc(opt=1), HALF, "tc-not-divisible"),
    ("g32m g24n R56", tc(opt=0), HALF, "tc-not-divisible"),
    ("g17m g17n R64", tc(opt=2), HALF, RESHAPED),
    ("g32m g24n R49", tc(opt=2), SAFE, RESHAPED),
    ("g32m g24n R49", tc(opt=2), HALF | {"pad_safe": "false"}, "tc-pad-failed"),
    ("g17m g24n R49", tc(opt=2), SAFE, "tc-pad-failed"),
    ("g5m g24n R64", tc(opt=2), HALF, "r_g3w32u2u2R4r2r2r2r2"),
    ("g4m g24n R64", tc(opt=2), HALF, "tc-pad-failed"),

    (FITS, tc(use=1), HALF, "E_g2g3w32u2u2R4r2 tc-drops-reduce"),
    ("g32m g24n R9 R64", tc(use=1), HALF, "r_g2g3w32u2u2R9R4r2"),
    ("g32m g24n R5 R80", tc(use=1), HALF, "r_g2g3w32u2u2R5R5r2"),
    ("g17m g24n R80", tc(opt=2, use=1), HALF, "E_L5L4g2g3w32u2u2R5r2 tc-drops-reduce"),
    (FITS, "TC(0, tc_sel=-1, opt=0, use=2)", HALF, RESHAPED),
    (FITS, "TC(1, tc_sel=-1, opt=0, use=2)", HALF, RESHAPED + " tc-axis-ignored"),
    (FITS, tc() + "; GROUP(0, 2)", HALF, "group-after-tc"),
    (FITS, tc() + "; PADTO(5, 5)", SAFE, "r_g2g3w32u2u2R5r2r2r2r2 not-checked"),

    # With several reductions, tinygrad goes by the roles.
    (FITS, tc(use=1), SEVERAL, "r_2_3_32_2_2_4_2"),
    ("g32m g24n R9 R64", tc(use=1), SEVERAL, "r_2_3_32_2_2_9_4_2 not-checked"),
    ("g32 g24n R64", tc(use=1), SEVERAL, "tc-no-matmul"),
]
# fmt: on


@pytest.mark.parametrize(("axes", "opts", "scalars", "expected"), CASES, ids=str)
def test_the_outcome(axes, opts, scalars, expected):
    assert outcome(axes, opts, **scalars) == expected
