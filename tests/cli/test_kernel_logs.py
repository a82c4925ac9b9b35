"""`show` and `diff` on tinygrad's logs, which no other command touches."""

import json
from xml.etree import ElementTree

import pytest

from support.corpus import REPOSITORY
from support.kernel_logs import beam_line, kernel, launch, name
from support.product import MANIFEST, walklens, write

EXAMPLES = REPOSITORY / "examples/kernels"
SUM = kernel("g128 G16 R12", "GROUPTOP(0, 16)")


def test_the_table_has_a_row_for_each_kernel_slowest_first():
    done = walklens(EXAMPLES, "show", "mlp.log")
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()[5:]]
    assert (done.returncode, len(rows)) == (0, 7)
    assert rows[0] == (
        "r_8_128_2_4_4_64_4 25 ms 3 2 1 L8 L128 t2 u4 u4 R64 r4 UPCAST(1, 4) UPCAST(0, 4) "
        "UNROLL(0, 4) THREAD(0, 2) from L64 L512 R256 (a guess)"
    )


@pytest.mark.parametrize("format", ["svg", "html"])
def test_a_name_stays_text_in_a_picture(tmp_path, format):
    write(tmp_path, {"a.log": SUM.replace(name("g128 G16 R12"), "<b>&")})
    out = walklens(tmp_path, "show", "a.log", "--format", format).stdout
    svg = ElementTree.fromstring(out[out.index("<svg") : out.rindex("</svg>") + 6])
    assert "<b>&" in "".join(svg.itertext())


def test_standard_input_may_hold_any_bytes_and_conflict_marks(tmp_path):
    data = b"\xff<<<<<<< a\n=======\n>>>>>>> b\n" + SUM.encode() + "\n█".encode()[:-1]
    [log] = json.loads(walklens(tmp_path, "show", "-", "--format", "json", stdin=data).stdout)
    assert (log["kind"], [each["name"] for each in log["kernels"]]) == (
        "kernel-log",
        ["r_128_16_12"],
    )


def test_a_manifest_on_standard_input_is_still_one(tmp_path):
    done = walklens(tmp_path, "show", "-", "--format", "json", stdin=MANIFEST.encode())
    assert json.loads(done.stdout)[0]["kind"] == "manifest"
    assert "DEBUG=3" in walklens(tmp_path, "show", "-", stdin=b"loss=0.5\n").stderr


def test_one_kernel_shows_its_replay_and_its_search():
    arguments = "show", "matmul-beam.log", "--kernel", "r_4_8_4_4_4_32_4"
    text = walklens(EXAMPLES, *arguments).stdout
    assert "splits R128 into R32 and r4" in text and "UNROLL(0, 4), -3% time" in text
    [shown] = json.loads(walklens(EXAMPLES, *arguments, "--format", "json").stdout)
    assert (shown["kind"], shown["failing_opt"], shown["start_is_exact"]) == ("kernel", None, True)
    assert shown["page"].startswith("[kernel-folio]\nname=r_4_8_4_4_4_32_4\n")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["empty.log"], 2, "DEBUG=3"),
        (["a.log", "--kernel", "r_1"], 2, "it has r_128_16_12"),
        (["a.log", "--target", "gpu"], 2, "`cuda-sm89`"),
        (["a.log", "--target", "cpu", "--kernel", "r_128_16_12"], 1, "is not replayed"),
        (["p/program.toml", "--kernel", "r_1"], 2, "is not one"),
    ],
)
def test_what_cannot_be_shown_says_why(tmp_path, arguments, status, words):
    write(tmp_path, {"a.log": SUM, "empty.log": "epoch=1\n", "p/program.toml": MANIFEST})
    done = walklens(tmp_path, "show", *arguments)
    assert (done.returncode, words in done.stderr) == (status, True)


def test_a_log_is_never_claimed_or_written(tmp_path):
    write(tmp_path, {"run.log": SUM})
    assert walklens(tmp_path, "show", ".", "--format", "json").stdout.strip() == "[]"
    for command in ["fmt"], ["check", "--fix"]:
        assert walklens(tmp_path, *command).returncode == 0
        assert walklens(tmp_path, *command, "run.log").returncode == 2
    assert (tmp_path / "run.log").read_bytes() == SUM.encode()


def differences(folder, old, new, *options):
    write(folder, {"a.log": "\n".join(old), "b.log": "\n".join(new)})
    done = walklens(folder, "diff", "a.log", "b.log", "--format", "json", *options)
    return done.returncode, json.loads(done.stdout)


def test_diff_pairs_by_starting_axes_even_where_one_is_guessed_wrongly(tmp_path):
    old = [kernel("g8 l16", "LOCAL(0, 16)"), launch("g7", count=2), SUM]
    search = [beam_line("g16 g8"), beam_line("g16 g2 u4", "5.00us")]
    new = [SUM, *search, kernel("g16 g2 u4", "UPCAST(1, 4)", "50.00us"), launch("g9", "1.00us")]
    status, found = differences(tmp_path, old, new)
    assert status == 1
    assert [(each["path"], each["kind"], each["change"]) for each in found] == [
        ("E_7", "kernel", "removed"),
        ("E_16_2_4", "kernel", "changed"),
        ("E_9", "kernel", "added"),
    ]
    changed = found[1]
    assert changed["start_axes"] == [["global", 16], ["global", 8]]
    assert (changed["old"]["opts"], changed["new"]["opts"]) == (["LOCAL(0, 16)"], ["UPCAST(1, 4)"])
    assert "opts changed, -50% time" in walklens(tmp_path, "diff", "a.log", "b.log").stdout


@pytest.mark.parametrize(
    ("time", "statuses"), [("104.00us", [0, 0]), ("106.00us", [1, 1]), ("94.00us", [1, 0])]
)
def test_diff_passes_over_noise_and_knows_a_regression(tmp_path, time, statuses):
    new = [SUM.replace("100.00us", time)]
    assert statuses == [
        differences(tmp_path, [SUM], new, "--fail-on", which)[0] for which in ("any", "regressed")
    ]


def test_diff_pairs_by_name_with_a_log_that_has_no_opts(tmp_path):
    _, [found] = differences(tmp_path, [launch("g128 G16 R12", "300.00us")], [SUM])
    assert (found["change"], found["opts_changed"]) == ("changed", False)
    assert found["start_axes"] == [["global", 128], ["reduce", 192]]


def test_a_log_in_utf_16_is_named_as_that(tmp_path):
    done = walklens(tmp_path, "show", "-", stdin=SUM.encode("utf-16"))
    assert (done.returncode, "save it as UTF-8" in done.stderr) == (2, True)


def test_diff_of_a_log_with_something_else(tmp_path):
    write(tmp_path, {"a.log": SUM, "b.log": "epoch 1\n"})
    done = walklens(tmp_path, "diff", "a.log", "b.log")
    assert (done.returncode, "the second has no kernel" in done.stderr) == (2, True)
