import pytest

from support.fixture import Fixture
from walklens_core.manifest.rules.cases import HEAD, INBOX, JOB, PLACED, VIEW
from walklens_core.text.edits import Edit, apply_edits

OTHERS = (
    f'--- sink/program.toml\nname = "sink"\nabi = 6\n{INBOX}'
    '--- idle/program.toml\nname = "idle"\nabi = 6\nfeeds = ["tick:event"]\n'
)


def offered(lines, head=HEAD):
    """What the cursor's line becomes with each completion, by label."""
    fixture = Fixture(f"--- tick/program.toml\n{head}{lines}\n{OTHERS}")
    return {
        each.label: apply_edits(fixture.source, [Edit(each.span, each.text)]).split("\n")[
            fixture.cursor.line
        ]
        for each in fixture.editor.completions(fixture.cursor)
    }


def test_missing_keys_come_first_and_those_that_would_be_refused_last():
    keys = list(offered('policy = "periodic"\n$0'))
    assert keys[0] == "hz"
    assert keys.index("migrate") < keys.index("place_out")
    assert "policy" not in keys


def test_a_key_is_aligned_with_the_line_above_or_replaces_the_one_there():
    assert offered("\nnodes      = 1\nwa$0")["warps"] == "warps      = "
    assert offered("oops\nwa$0")["warps"] == "warps = "
    assert offered("wr$0aps = 2")["warps"] == "warps = 2"


@pytest.mark.parametrize(
    ("lines", "labels", "first"),
    [
        ('place = "$0"', "none pin split", 'place = "none"'),
        ("place = p$0", "none pin split", 'place = "none"'),
        ("autostart =$0", "true false", "autostart = true"),
        ("backends = $0", "cuda metal wasm native", 'backends = ["cuda"]'),
        ('backends = ["cuda", $0]', "metal wasm", 'backends = ["cuda", "metal"]'),
        ('fields = ["a:$0"]', "u32 i32 f32 u64 u8", 'fields = ["a:u32:"]'),
        ('avoid = ["arch:$0"]', "aarch64 x86_64", 'avoid = ["arch:aarch64"]'),
        ('avoid = ["cuda", "m$0', "metal wasm host system arch", 'avoid = ["cuda", "metal"'),
        ('reads = ["$0"]', "idle sink", 'reads = ["idle"]'),
        ('feeds = ["$0"]', "sink", 'feeds = ["sink:sample"]'),
        ('feeds = ["sink:$0"]', "sample", 'feeds = ["sink:sample"]'),
        ('inbox_type = "$0"', "event sample", 'inbox_type = "event"'),
        (VIEW + 'fields = ["a:u8:8", "b:u64:$0"]', "0x10", 'fields = ["a:u8:8", "b:u64:0x10"]'),
        (VIEW + 'input = "0:64"\ninbox = "$0:8:16"', "0x1000", 'inbox = "0x1000:8:16"'),
        (VIEW + 'request = "0x1000:6,$0"', "0x1010", 'request = "0x1000:6,0x1010:"'),
        (JOB + 'job_out = "0:4"\njob_base = $0', "0x1000", "job_base = 0x1000"),
        (PLACED.replace("0x200", "$0"), "0x1000", "place_show = 0x1000"),
    ],
)
def test_values(lines, labels, first):
    found = offered(lines)
    assert list(found) == labels.split()
    assert next(iter(found.values())) == first


def test_rules_in_an_ignore_comment():
    found = offered("# walklens: ignore[no-effect, le$0]")
    assert found["leading-zero"] == "# walklens: ignore[no-effect, leading-zero]"


def test_the_name_comes_from_the_folder():
    assert offered("name = $0", head="") == {"tick": 'name = "tick"'}


@pytest.mark.parametrize("line", ["# $0", "nodes = 2 # $0", 'reads = ["a"]$0', 'place = "pin"$0'])
def test_nothing_in_a_comment_or_after_a_value(line):
    assert offered(line) == {}


@pytest.mark.parametrize(
    ("line", "label", "after"),
    [
        ('backends = ["$0, "wasm"]', "cuda", 'backends = ["cuda", "wasm"]'),
        ('backends = ["cu$0da, "wasm"]', "metal", 'backends = ["metal", "wasm"]'),
        ('backends = [$0 "wasm"]', "cuda", 'backends = ["cuda", "wasm"]'),
        ('backends = [cu$0, "wasm"]', "cuda", 'backends = ["cuda", "wasm"]'),
        ('backends = ["$0]', "cuda", 'backends = ["cuda"]'),
        ('feeds = ["si$0:sample, "a:b"]', "sink", 'feeds = ["sink:sample, "a:b"]'),
        ('policy = "jo$0  # a "job"', "job", 'policy = "job"  # a "job"'),
        ('policy = "jo$0x y"', "job", 'policy = "job y"'),
        ("autostart = tr$0ue; // on", "false", "autostart = false; // on"),
        ('pol$0 "periodic"', "policy", 'policy = "periodic"'),
        ('pol$0icy: "job"', "place", 'place: "job"'),
        ("# walklens: ignore[unk$0nown-key]", "no-effect", "# walklens: ignore[no-effect]"),
    ],
)
def test_only_its_own_word_is_replaced(line, label, after):
    assert offered(line)[label] == after


@pytest.mark.parametrize("line", ["// pol$0", "see pol$0", 'reads = ["a" $0]', 'place = $0 "pin"'])
def test_nothing_where_no_word_fits(line):
    assert offered(line) == {}


def completions(lines):
    fixture = Fixture(f"{HEAD}{lines}\n")
    return {each.label: each for each in fixture.editor.completions(fixture.cursor)}


def test_an_offer_for_a_placeholder_is_not_filtered_out():
    found = completions(VIEW + 'inbox = "offset$0:capacity:record"')
    assert found["0x1000"].filter_text == "offset"
    assert completions('fields = ["a:u32$0:offset"]')["f32"].filter_text == "u32"
    assert completions('place = "pi$0"')["pin"].filter_text == ""


def test_the_values_open_after_a_key_that_has_some():
    keys = completions("$0")
    assert [keys[key].opens_values for key in ("policy", "feeds", "warps")] == [True, True, False]
    assert not completions("pol$0 = 1")["policy"].opens_values
    assert completions('avoid = ["$0"]')["arch"].opens_values
