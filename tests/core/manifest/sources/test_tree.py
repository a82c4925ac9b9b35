"""Which C files a package reaches, and which it never reads."""

import pytest

from support.fixture import path_of
from support.product import write
from support.source_tree import DEFINES, HEADER, MANIFEST, cam, cam_files
from walklens_core.analysis import neighbour_findings, open_project
from walklens_core.manifest.sources import package
from walklens_server.disk import Disk

MOVED = DEFINES.replace("0x04u", "0x44u")
MISMATCH = ["field-source-mismatch"]


def test_an_include_is_sought_beside_its_file_then_in_include_then_in_each_package():
    places = [
        "programs/cam/src/v/view.h",
        "programs/cam/include/v/view.h",
        "packages/a/include/v/view.h",
        "packages/b/include/v/view.h",
    ]
    for index, first in enumerate(places):
        shared = {place: DEFINES for place in places[index:] if place.startswith("packages")}
        fixture = cam(defines='#include "v/view.h"\n', more=shared | {first: MOVED})
        assert fixture.findings()[0].related[0].location.path == path_of(first)


def test_includes_may_loop_climb_or_lead_nowhere():
    header = '#include "cam.h"\n#include "gone.h"\n#include "../../../common/a.h"\n'
    more = {"common/a.h": f'#include "b.h"\n{MOVED}', "common/b.h": '#include "a.h"\n'}
    assert cam(defines=header, more=more).rules() == MISMATCH


def test_tests_and_angled_includes_are_not_read():
    more = {
        "programs/cam/tests/cam.c": MOVED,
        "programs/cam/src/tests/cam.c": MOVED,
        "packages/a/include/view.h": MOVED,
    }
    fixture = cam(defines="#include <view.h>\n" + DEFINES.replace("0x04u", "0x0cu"), more=more)
    assert "0xc" in fixture.findings()[0].message


def test_each_change_to_the_files_is_seen_without_being_reported():
    fixture = cam(defines='#include "view.h"\n', more={"packages/b/include/view.h": DEFINES})
    contents = fixture.files.contents
    assert fixture.rules() == []
    contents[path_of("packages/b/include/view.h")] = MOVED
    assert fixture.rules() == MISMATCH
    contents[path_of("packages/a/include/view.h")] = DEFINES
    assert fixture.rules() == []
    contents[path_of("programs/cam/include/view.h")] = MOVED
    assert fixture.rules() == MISMATCH
    del contents[path_of("programs/cam/src/cam.c")]
    assert fixture.rules() == []


def test_a_file_past_the_limit_is_left_out_and_the_rest_still_count(monkeypatch):
    monkeypatch.setattr(package, "FILE_BYTES", 500)
    more = {"programs/cam/src/big.h": "#define CAM_V_DROPS 0\n" + "x" * 500}
    assert cam(defines=MOVED, more=more).rules() == MISMATCH


def test_a_built_catalog_has_no_sources():
    fixture = cam(defines=MOVED, more={"programs/cam/cam.ptx": ""})
    fixture.write("programs/cam/sexc.json", None)
    assert fixture.rules() == []


class WatchedDisk(Disk):
    def __init__(self):
        self.opened = []

    def read(self, path, limit):
        self.opened.append(self.resolve(path))
        return super().read(path, limit)

    def list(self, folder):
        self.opened.append(self.resolve(folder))
        return super().list(folder)


def rules_on_disk(tree, root):
    disk = WatchedDisk()
    project = open_project(disk, [str(root)])
    found = neighbour_findings(project.analysis(str(tree / MANIFEST)), project)
    return [each.rule.id for each in found], disk.opened


@pytest.mark.parametrize("root", ["/", "tree"])
@pytest.mark.parametrize("route", ["climbs", "absolute", "file link", "folder link", "package"])
def test_nothing_outside_the_tree_is_read(tmp_path, root, route):
    tree, outside = tmp_path / "tree", tmp_path / "outside/include"
    include = {"climbs": "../../../../outside/include/view.h", "absolute": outside / "view.h"}
    write(tree, cam_files(defines=f'#include "{include.get(route, "view.h")}"\n'))
    write(outside, {"view.h": MOVED})
    (tree / "packages").mkdir()
    links = {
        "file link": ("programs/cam/src/view.h", outside / "view.h"),
        "folder link": ("programs/cam/include", outside),
        "package": ("packages/a", outside.parent),
    }
    if route in links:
        link, target = links[route]
        (tree / link).symlink_to(target)
    rules, opened = rules_on_disk(tree, tmp_path / root)
    assert rules == []
    assert str(tree / HEADER) in opened
    assert not [path for path in opened if path.startswith(str(outside.parent))]


def test_a_workspace_narrower_than_the_tree_is_kept_to(tmp_path):
    write(tmp_path, cam_files(defines='#include "view.h"\n') | {"packages/a/include/view.h": MOVED})
    assert rules_on_disk(tmp_path, tmp_path)[0] == MISMATCH
    assert rules_on_disk(tmp_path, tmp_path / "programs")[0] == []


def test_links_within_the_tree_are_followed_once(tmp_path):
    write(tmp_path, cam_files(defines="") | {"common/view.h": MOVED})
    (tmp_path / "programs/cam/src/view.h").symlink_to(tmp_path / "common/view.h")
    (tmp_path / "programs/cam/src/again").symlink_to(tmp_path / "programs/cam/src")
    assert rules_on_disk(tmp_path, tmp_path)[0] == MISMATCH
