import json
from xml.etree import ElementTree

import pytest

from support.corpus import REPOSITORY
from support.product import MANIFEST, PLAN, walklens, write

KERNEL = "[kernel-folio]\ntarget=cuda\n\n[kernel-folio.axes]\ntype=global size=8\n\n"
KERNEL += "[kernel-folio.opts]\nUPCAST(0, 4)\n"


def test_json_has_the_members_of_each_kind(tmp_path):
    files = {
        "a/program.toml": MANIFEST,
        "b/program.toml": "abi",
        "k.folio": KERNEL,
        "p.folio": PLAN,
    }
    write(tmp_path, files)
    done = walklens(tmp_path, "show", *files, "--format", "json")
    sound, refused, kernel, plan = json.loads(done.stdout)
    assert (
        sound["debug"].startswith('Manifest { name: "tick"') and sound["derived"]["threads"] == 32
    )
    assert refused.items() >= {"kind": "manifest", "debug": None, "derived": None}.items()
    assert kernel.items() >= {"kind": "kernel", "name": "E_g2u4", "failing_opt": None}.items()
    assert (plan["path"], plan["kind"]) == ("p.folio", "fusion-plan")
    assert plan["walks"] == [["v-slot"], ["hoist-static", "template-complexity"]]
    assert done.returncode == 1 and "b/program.toml has" in done.stderr


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("examples/dump", "hoist-static"),
        ("examples/catalog", "feeds"),
        ("examples/kernels", "UPCAST"),
    ],
)
def test_a_folder_is_shown_as_text_and_as_one_svg(path, expected):
    assert expected in walklens(REPOSITORY, "show", path).stdout
    drawing = ElementTree.fromstring(walklens(REPOSITORY, "show", path, "--format", "svg").stdout)
    assert expected in "".join(drawing.itertext())


@pytest.mark.parametrize("format", ["text", "json", "svg", "html"])
def test_markup_and_escapes_from_a_file_stay_text(tmp_path, format):
    files = {
        "<i>\x1b[2J/program.toml": MANIFEST + 'counters = ["<i>\x1b[2J&"]\n',
        "plan.folio": PLAN.replace("v-slot", "</text><i>\x1b[2J&"),
    }
    write(tmp_path, files)
    output = walklens(tmp_path, "show", *files, "--format", format).stdout
    assert "[2J" in output and "\x1b" not in output
    if format in ("svg", "html"):
        assert "<i>" not in output
        assert output.count("http") == 1 + (format == "html")  # The namespace, and `http-equiv`.
        ElementTree.fromstring(output[output.index("<svg") : output.index("</svg>") + 6])
