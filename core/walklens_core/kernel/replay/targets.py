"""Devices: their limits and their tensor cores."""

from typing import NamedTuple

from walklens_core.kernel.replay.axes import Axis

DTYPE_BYTES = {
    "bool": 1, "int8": 1, "uint8": 1, "fp8e4m3": 1, "fp8e5m2": 1,
    "int16": 2, "uint16": 2, "float16": 2, "bfloat16": 2,
    "int32": 4, "uint32": 4, "float32": 4,
    "int64": 8, "uint64": 8, "float64": 8,
}  # fmt: skip


class CoreShape(NamedTuple):
    """The sizes of a tensor core, and the axes that it makes.

    `unrolls` counts the axes of size 2 left by `use=1` and by `use=2`. Each of `steps` halves N or
    M, into an upcast axis (`u`) or into a bit of the warp (`l`).
    """

    n: int
    m: int
    k: int
    unrolls: tuple[int, int]
    tile_a: int
    tile_b: int
    steps: str

    @property
    def sides(self) -> tuple[int, int, int]:
        return self.n, self.m, self.k

    def new_axes(self, use: int) -> list[Axis]:
        """The axes that a TC with this `use` adds to the list."""
        warp = Axis("warp", 2 ** self.steps.count("l"))
        upcasts = [Axis("upcast", 2)] * self.steps.count("u")
        return [warp, *upcasts, *[Axis("unroll", 2)] * self.unrolls[use - 1]]


class Core(NamedTuple):
    shape: CoreShape
    dtype_in: str
    dtype: str
    # tinygrad's differences: it lists TF32 even where it is off, and 0.14.0 dropped some cores.
    is_switched_off: bool = False
    is_retired: bool = False

    def __str__(self) -> str:
        shape = self.shape
        return f"{shape.n}×{shape.m}×{shape.k} {self.dtype_in}→{self.dtype}"


class Target(NamedTuple):
    """A device's limits. It has either workgroups with shared memory, or CPU threads.

    `global_max` is empty where there is no limit, and on `cpu`, where the page's `cores` is it.
    """

    id: str
    device: str
    local_max: int | None
    upcast_max: int
    shared_max: int
    global_max: tuple[int, ...]
    cores: tuple[Core, ...] = ()

    @property
    def has_local(self) -> bool:
        return self.local_max is not None


_CUDA_STEPS = "uN lN lN lM lM lM uM"
_CDNA_STEPS = "lN lN lN lN uM uM lM lM"
_C8 = CoreShape(8, 16, 8, (0, 3), 4, 2, _CUDA_STEPS)
_C16 = CoreShape(8, 16, 16, (1, 4), 8, 4, _CUDA_STEPS)
_C32 = CoreShape(8, 16, 32, (2, 5), 16, 8, _CUDA_STEPS)
_M8 = CoreShape(8, 8, 8, (0, 3), 2, 2, "uN lN lM lM lN lM")
_R3 = CoreShape(16, 16, 16, (1, 4), 16, 16, "lN lN lN lN lM uM uM uM")
_R4 = CoreShape(16, 16, 16, (0, 4), 8, 8, "lN lN lN lN uM uM uM lM")
_A16 = CoreShape(16, 16, 16, (0, 4), 4, 4, _CDNA_STEPS)
_A32 = CoreShape(16, 16, 32, (1, 5), 8, 8, _CDNA_STEPS)
_A128 = CoreShape(16, 16, 128, (3, 7), 32, 32, _CDNA_STEPS)
_I16 = CoreShape(8, 8, 16, (1, 4), 16, 16, "lN lN lN uM uM uM")


def _amx(halvings: int) -> CoreShape:
    side = 1 << halvings
    steps = " ".join(["uN"] * halvings + ["uM"] * halvings)
    return CoreShape(side, side, 1, (0, 0), side, side, steps)


def _cores(shape: CoreShape, *dtypes: tuple[str, str]) -> tuple[Core, ...]:
    return tuple(Core(shape, *pair) for pair in dtypes)


_HALF, _HALF_ONLY = ("float16", "float32"), ("float16", "float16")
_BRAIN, _BRAIN_ONLY = ("bfloat16", "float32"), ("bfloat16", "bfloat16")
_SINGLE, _E4M3, _E5M2 = ("float32", "float32"), ("fp8e4m3", "float32"), ("fp8e5m2", "float32")

_AMX = (
    _cores(_amx(4), _SINGLE)
    + _cores(_amx(5), _HALF_ONLY, _HALF)
    + _cores(_amx(3), ("float64", "float64"))
    + _cores(_amx(5), ("int16", "int16"))
)
_SM75 = _cores(_C8, _HALF, _HALF_ONLY)
_SM80 = _cores(_C16, _HALF, _BRAIN, _HALF_ONLY) + _SM75
_TF32 = _cores(_C8, _SINGLE)
_FP8 = _cores(_C32, _E4M3, _E5M2)
_METAL = _cores(_M8, _SINGLE, _HALF, _HALF_ONLY, _BRAIN, _BRAIN_ONLY)
_CDNA_FP8, _CDNA_HALF = _cores(_A32, _E5M2, _E4M3), _cores(_A16, _HALF, _BRAIN)
_BIG = (2**31 - 1, 65535, 65535)


def _cuda(id: str, device: str, cores: tuple[Core, ...]) -> Target:
    return Target(id, f"NVIDIA {device}", 1024, 8, 49152, _BIG, cores)


def _amd(id: str, device: str, cores: tuple[Core, ...]) -> Target:
    return Target(id, f"AMD {device}", 1024, 8, 65536, _BIG, cores)


TARGETS = {
    target.id: target
    for target in (
        Target("cpu", "a CPU", None, 16, 0, ()),
        Target("apple-amx", "Apple silicon with AMX", None, 16, 0, (256,), _AMX),
        _cuda("cuda", "sm80", _SM80),
        _cuda("cuda-sm75", "sm75", _SM75),
        _cuda("cuda-sm80", "sm80", _SM80),
        _cuda("cuda-sm80-tf32", "sm80 with TF32", _SM80 + _TF32),
        _cuda("cuda-sm89", "sm89", _SM80 + _FP8),
        _cuda("cuda-sm89-tf32", "sm89 with TF32", _SM80 + _TF32 + _FP8),
        Target("metal", "an Apple GPU", 1024, 4, 32768, (), _METAL),
        _amd("amd-rdna3", "RDNA 3", _cores(_R3, _HALF, _HALF_ONLY, _BRAIN)),
        _amd("amd-rdna4", "RDNA 4", _cores(_R4, _HALF, _HALF_ONLY, _BRAIN, _BRAIN_ONLY)),
        _amd("amd-cdna3", "CDNA 3", _CDNA_FP8 + _CDNA_HALF),
        _amd("amd-cdna4", "CDNA 4", _CDNA_FP8 + _cores(_A32, _HALF, _BRAIN) + _CDNA_HALF),
        Target("intel-xe", "Intel Xe", 512, 8, 65536, _BIG, _cores(_I16, _HALF)),
        Target("webgpu", "WebGPU", 256, 4, 16384, (65535, 65535, 65535)),
    )
}

_TF32_OFF = (Core(_C8, *_SINGLE, is_switched_off=True),)
_TINYGRAD_CORES = {
    "apple-amx": (Core(_amx(4), *_SINGLE, is_retired=True),),
    "intel-xe": (Core(_I16, *_HALF, is_retired=True),),
    "cuda": _SM80 + _TF32_OFF,
    "cuda-sm80": _SM80 + _TF32_OFF,
    "cuda-sm89": _SM80 + _TF32_OFF + _FP8,
    "amd-rdna3": TARGETS["amd-rdna3"].cores + _cores(_R3, ("int8", "int32")),
    "amd-cdna4": _cores(_A128, _E5M2, _E4M3) + TARGETS["amd-cdna4"].cores,
}
TINYGRAD_TARGETS = {
    id: target._replace(upcast_max=16, cores=_TINYGRAD_CORES.get(id, target.cores))
    for id, target in TARGETS.items()
}
