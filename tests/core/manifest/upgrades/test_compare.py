"""What `diff` says of an upgrade."""

import json

import pytest

from support.fixture import path_of
from support.product import walklens, write
from support.source_tree import DEFINES, FIELDS, cam_files, fixture_of, manifest
from walklens_core.language.comparison import NotComparableError, Sides
from walklens_core.manifest.upgrades.compare import compare_manifests

CAM = "cam/program.toml"
INBOX = 'inbox = "0x100:8:16"\ninbox_type = "shot"\n'
STALE, RESET = ("stale-view", ["stale-view"]), ("resets-view", ["resets-view"])
KEPT = "keeps-view", []


def sides(old, new):
    return {
        f"{root}/{name}": text
        for root, files in (("old", old), ("new", new))
        for name, text in files.items()
    }


def differences(old, new, roots=("old", "new")):
    project = fixture_of(sides(old, new)).project
    return compare_manifests(project, Sides(*map(path_of, roots))).differences


def verdict(difference):
    rules = [finding.rule.id.removeprefix("upgrade-") for _, finding in difference.findings]
    return difference.members["outcome"], rules


def backends(names):
    return f"backends = {json.dumps(names.split())}\n"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "warps = 2\n", KEPT),
        ("", FIELDS, KEPT),
        ('counters = ["a", "b"]\n', 'counters = ["b", "a"]\n', KEPT),
        ("input = 64\n", 'input = "0x3fb0:64"\nwarps = 2\n', KEPT),
        (FIELDS, FIELDS.replace("0x4", "0xc"), STALE),
        (FIELDS, FIELDS.replace("f32", "u32"), STALE),
        ("input = 64\n", "input = 128\n", STALE),
        ("", "input = 64\n", STALE),
        (FIELDS, FIELDS.replace("0x4", "0xc") + "view_abi = 2\n", RESET),
        ("", "view_bytes = 0x4004\n", RESET),
        ("", INBOX, RESET),
        (INBOX, INBOX.replace(":8:", ":16:"), RESET),
        (INBOX, INBOX.replace("shot", "clip"), RESET),
        ("view_bytes = 0x380000\n", "view_bytes = 0x380000\nview_abi = 2\n", RESET),
        ("view_bytes = 0x380000\n", "view_bytes = 0x380001\n", ("no-room", ["no-room"])),
        ("view_bytes = 0x700000\n", "view_bytes = 0x700000\nwarps = 2\n", KEPT),
        ("", backends("cuda metal wasm"), KEPT),
        (backends("cuda metal"), backends("metal cuda"), KEPT),
        (backends("cuda metal"), "", ("keeps-view", ["backend-partial"])),
        (backends("wasm"), backends("cuda wasm"), ("keeps-view", ["backend-partial"])),
        ("", backends("wasm cuda") + "view_abi = 2\n", ("refused", ["backend"])),
        (backends("wasm"), backends("native"), ("refused", ["backend"])),
        ("", 'peer = "lockstep"\n', ("keeps-view", ["peer"])),
        ("", "warps = 99\n", ("refused", ["warps-range"])),
        ("", "sms = 2\n", ("refused", ["sms-unsupported"])),
        ("warps = 99\n", "", ("old-refused", [])),
    ],
)
def test_what_an_upgrade_does(old, new, expected):
    (difference,) = differences({CAM: manifest("cam", old)}, {CAM: manifest("cam", new)})
    assert verdict(difference) == expected
    assert difference.is_regression == (expected[1] not in ([], ["resets-view"]))


def test_versions_are_compared_by_value():
    respelled = '# the camera\nabi = 6\nname = "cam"\nview_bytes = 16384\nview_abi = 1\n'
    assert differences({CAM: manifest("cam")}, {CAM: respelled}) == []


def test_a_written_constant_that_moves_makes_a_kept_view_stale():
    keys = 'fields = ["frames:u32:0x0"]\n'
    (difference,) = differences(cam_files(keys), cam_files(keys, DEFINES.replace("0x04", "0x0c")))
    assert verdict(difference) == STALE and difference.members["changed"] == ["CAM_V_DROPS"]
    assert differences(cam_files(keys), cam_files(keys, DEFINES.replace("0x08", "0x0c"))) == []


def test_changing_both_ends_of_a_pipe_needs_an_unload():
    old = {
        CAM: manifest("cam", INBOX),
        "mic/program.toml": manifest("mic", 'feeds = ["cam:shot"]\n'),
    }
    new = {name: text.replace("shot", "clip") for name, text in old.items()}
    assert [verdict(each)[1] for each in differences(old, new)] == [
        ["pipe-type", "resets-view"],
        ["pipe-type"],
    ]


def test_manifests_pair_by_path_and_then_by_name():
    old = {CAM: manifest("cam"), "cam/variants/b.toml": manifest("b")}
    new = {CAM: manifest("eye"), "b/program.toml": manifest("b", "warps = 2\n")}
    old["gone/program.toml"], new["fresh/program.toml"] = manifest("gone"), manifest("fresh")
    found = differences(old, new)
    assert [(each.path, each.change) for each in found] == [
        ("b/program.toml", "changed"),
        (CAM, "changed"),
        ("fresh/program.toml", "added"),
        ("gone/program.toml", "removed"),
    ]
    assert verdict(found[1]) == ("refused", ["renamed"])


def test_any_toml_file_or_a_programs_folder_may_be_a_side():
    old, new = {"was.toml": manifest("cam"), "notes.txt": "\n"}, {CAM: manifest("cam", INBOX)}
    (difference,) = differences(old, new, ("old/was.toml", "new/cam"))
    assert verdict(difference) == RESET
    with pytest.raises(NotComparableError):
        differences(old, new, ("old/notes.txt", f"new/{CAM}"))


def test_settings_regrade_its_findings():
    new = {CAM: manifest("cam", INBOX), "walklens.toml": '[rules]\nupgrade-resets-view = "error"\n'}
    (difference,) = differences({CAM: manifest("cam")}, new)
    assert difference.is_regression


def test_the_command_prints_findings_as_check_does_and_fails_as_asked(tmp_path):
    write(tmp_path, sides({CAM: manifest("cam")}, {CAM: manifest("cam", "view_abi = 2\n")}))
    done = walklens(tmp_path, "diff", "old", "new", "--format", "json")
    (difference,) = json.loads(done.stdout)
    assert difference.items() >= {"path": CAM, "kind": "manifest", "change": "changed"}.items()
    place = {"path": f"new/{CAM}", "line": 4, "column": 12, "rule": "upgrade-resets-view"}
    assert difference["findings"][0].items() >= place.items()
    assert done.returncode == 1
    done = walklens(tmp_path, "diff", "old", "new", "--fail-on", "regressed")
    assert done.returncode == 0 and "resets the view" in done.stdout
    assert walklens(tmp_path, "diff", "old", "old").returncode == 0
