"""Three public Vue libraries, compiled by two releases of the real vize."""

import json
from collections import Counter

import pytest

from benchmarks.tools import REAL_PROJECT, vize, vue_libraries
from support.product import walklens

pytestmark = pytest.mark.install


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    vue_libraries(folder / "src", REAL_PROJECT)
    return folder


@pytest.mark.parametrize(
    ("pipeline", "accepted", "changed_pages", "changed_options"),
    [("dom", 408, 202, 6), ("ssr", 408, 201, 0), ("vapor", 170, 19, 0)],
)
def test_the_sum_and_the_difference(project, pipeline, accepted, changed_pages, changed_options):
    old, new = f"old-{pipeline}", f"new-{pipeline}"
    for out, version in (old, "0.859.0"), (new, "0.915.0"):
        options = "--out", out, "--pipeline", pipeline, "--vize", vize(version)
        assert walklens(project, "dump", "src", *options).returncode == 0
    assert walklens(project, "check", new).stdout == ""

    total = json.loads(walklens(project, "show", new, "--format", "json").stdout)[-1]
    outcomes = Counter(accepted=accepted, legacy=408 - accepted, unavailable=187)
    assert (total["runs"], Counter(total["outcomes"])) == (595, outcomes)
    if pipeline == "dom":
        assert (total["passes"], total["walks"]) == (1152, 744)
        assert total["remarks"] == {"applied": 458, "missed": 3057}

    differences = json.loads(walklens(project, "diff", old, new, "--format", "json").stdout)
    first_steps = Counter(each["first_step"] for each in differences)
    assert first_steps == Counter({"l4.emit": changed_pages, None: changed_options})
    assert not any(each["regressed"] or each["improved"] for each in differences)
