"""Loading, derived values and the Debug rendering."""

import pytest

from support.fixture import Fixture, path_of
from walklens_core.manifest.loading import RefusedManifestError, image_path, load_manifest
from walklens_core.manifest.model.derived import mask
from walklens_core.manifest.rules.cases import HEAD, NATIVE, PLACED

FILES = f"--- staged/program.toml\n{HEAD}--- other.txt\n{HEAD}--- bad/program.toml\nabi = 6\n"


def summary(lines):
    return Fixture(HEAD + lines, exact=True).editor.summary()


@pytest.mark.parametrize(
    ("path", "image"),
    [
        ("staged", "staged/tick.ptx"),
        ("staged/program.toml", "staged/tick.ptx"),
        ("other.txt", "tick.ptx"),
    ],
)
def test_a_manifest_loads_from_its_folder_or_from_any_file(path, image):
    assert image_path(load_manifest(Fixture(FILES).project, path_of(path))) == path_of(image)


def test_loading_says_why_it_failed():
    project = Fixture(FILES).project
    with pytest.raises(RefusedManifestError, match=r"program\.toml:1: `name` is required"):
        load_manifest(project, path_of("bad"))
    project.files.contents[path_of("other.txt")] = b"\xff"
    with pytest.raises(OSError, match="UTF-8"):
        load_manifest(project, path_of("other.txt"))
    with pytest.raises(FileNotFoundError):
        load_manifest(project, path_of("absent"))


def test_a_frame_is_cut_into_parts():
    lines = PLACED.replace('"0x100:0x40"', '"0x100:0x40", "0x80:0x10"') + "fanout = 2\nwarps = 3"
    assert summary(lines)["derived"] == {
        "threads": 96,
        "smem": 512,
        "native": False,
        "place": {
            "state_bytes": 16,
            "out_bytes": 80,
            "part_bytes": 40,
            "mask": 3,
            "part": [[[256, 32], [128, 8]], [[288, 32], [136, 8]]],
            "part_in_buffer": [[[0, 32], [64, 8]], [[32, 32], [72, 8]]],
        },
    }
    assert (mask(1, 3), mask(0, 32), mask(3, 3)) == (6, 0xFFFFFFFF, 0)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (NATIVE + "cpu = 0.125\nmem_mb = 4096", "cpu_pct: 13, mem: 4294967296,"),
        ('backends = ["wasm"]\nnodes = "fit"', "cpu: 0.0, mem_mb: 2048,"),
        ("view_bytes = 0x108\ninput = 64", "input_off: 176, input_len: 64,"),
        ('counters = ["a\\\tb\u200b"]', 'counters: ["a\\\\\\tb\\u{200b}", "", "", ""]'),
        ('prefer = ["system:+03", "cuda"]', 'prefer: [System(3), Backend("cuda")]'),
        ("priority = -0\nsms = 2", "priority: 0,"),
    ],
)
def test_the_debug_rendering(lines, shown):
    assert shown in summary(lines)["debug"]
