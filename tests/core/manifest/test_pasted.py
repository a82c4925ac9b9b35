"""What is pasted from C, or from our own hovers, and words from other tools."""

import pytest

from support.fixture import Fixture
from walklens_core.claims import read_manifest
from walklens_core.fixing import fix_all
from walklens_core.manifest.rules.cases import HEAD, JOB, PLACED, VIEW, WASM

OUT = PLACED.replace('place_out = ["0x100:0x40"]\n', "")


def fixed(text):
    fixture = Fixture(text, exact=True)
    return fix_all(fixture.analysis, read_manifest, fixture.project).text


@pytest.mark.parametrize(
    ("given", "before", "after"),
    [
        ("", "view_bytes = 0x4000u", "view_bytes = 0x4000"),
        ("", "param = 1u // one\nnodes = 2 /* two */", "param = 1  # one\nnodes = 2  # two"),
        ("", "param = 2*3 /* a */\nnodes = 2u /* b */", "param = 6  # 2*3: a\nnodes = 2  # b"),
        ("", "param = 12UL;", "param = 12"),
        (WASM, "cpu = 0.5f", "cpu = 0.5"),
        ("", "view_bytes = 640*400*4", "view_bytes = 0xfa000  # 640*400*4"),
        ("", "shared_bytes = 1 << 12 # a tile", "shared_bytes = 0x1000 # a tile"),
        ("", "nodes = (2u + 2u)", "nodes = 4  # (2u + 2u)"),
        ("", "param = UINT32_C(7)", "param = 7"),
        (VIEW, 'fields = ["a:uint32_t:0x20u", "b:float:4*9"]',
         'fields = ["a:u32:0x20", "b:f32:0x24"]'),
        (VIEW, 'fields = ["a:U8:1"]', 'fields = ["a:u8:1"]'),
        (VIEW, 'request = "0x0..0x40,0x40u:1<<6"', 'request = "0x0:0x40,0x40:0x40"'),
        (OUT, 'place_out = ["0x100..0x140"]', 'place_out = ["0x100:0x40"]'),
        (OUT, "place_out = 0x100..0x140", 'place_out = ["0x100:0x40"]'),
        (JOB, 'job_out = "0x100u:8u"', 'job_out = "0x100:8"'),
    ],
)  # fmt: skip
def test_mended_unasked(given, before, after):
    assert fixed(f"{HEAD}{given}{before}\n") == f"{HEAD}{given}{after}\n"


@pytest.mark.parametrize(
    ("given", "before", "after"),
    [
        ("", "param = 010u", "param = 8"),
        ("", "param = 2^3", "param = 1"),
        ("", "nodes = 8-4", "nodes = 4  # 8-4"),
        (VIEW, 'input = "0x100..0x150"', 'input = "0x100:0x40"'),
        (JOB, 'job_out = "0x100..0x300"', 'job_out = "0x100:0x8"'),
        (JOB, "job_base = 0x8..0x10", "job_base = 0x8"),
        ("", "threads = 256", "warps = 8"),
        ("", "threads = 33", "warps = 2"),
        ("", "smem = 0x400", "shared_bytes = 0x400"),
        ("", "fps = 30", 'hz = 30\npolicy = "periodic"'),
        ('policy = "periodic"\n', "fps = 30", "hz = 30"),
        (VIEW, 'fields = ["a:u8:0"]\nfields = ["b:u8:1"] # b',
         'fields = ["a:u8:0", "b:u8:1"]\n# b'),
    ],
)  # fmt: skip
def test_only_offered(given, before, after):
    text = f"{HEAD}{given}{before}\n"
    fixture = Fixture(text, exact=True)
    (rule,) = fixture.rules()
    assert fixture.fixed(rule) == f"{HEAD}{given}{after}\n"
    assert fixed(text) == text


@pytest.mark.parametrize(("word", "key"), [("threads", "warps"), ("smem", "shared_bytes")])
def test_the_message_leads_to_the_real_key(word, key):
    (finding,) = Fixture(f"{HEAD}{word} = 64\n").findings()
    assert f"write `{key}`" in finding.message


@pytest.mark.parametrize("kind", ["f64", "i64", "i8", "double"])
def test_no_other_type_is_suggested(kind):
    fixture = Fixture(f'{HEAD}{VIEW}fields = ["a:{kind}:0"]\n')
    assert "mesh has only `u32`, `i32`" in fixture.findings()[0].message
    assert fixture.fixes("field-format") == []
