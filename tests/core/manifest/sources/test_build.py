"""The packages that mesh's build needs for a manifest."""

import pytest

from support.source_tree import MANIFEST, fixture_of, manifest, package

PACKAGE = "programs/cam/sexc.json"
TWIN = "programs/cam-wasm/program.toml"
BOTH, NATIVE = 'backends = ["cuda", "wasm"]\n', 'backends = ["native"]\n'


def tree(keys="", kind="ptx", more=None):
    return fixture_of({MANIFEST: manifest("cam", keys)} | package("cam", kind) | (more or {}))


@pytest.mark.parametrize(
    ("keys", "kind", "marked"),
    [
        ("", "ptx", None),
        ("", "wasm", "cam"),
        ('backends = ["metal"]\n', "ptx", None),
        ('backends = ["wasm"]\n', "wasm", None),
        (BOTH, "ptx", '"wasm"'),
        (BOTH, "wasm", '"cuda"'),
        (NATIVE, "executable", None),
        (NATIVE, "ptx", '"native"'),
    ],
)
def test_each_backend_needs_its_kind(keys, kind, marked):
    assert tree(keys, kind).marked() == ([("package-kind-missing", marked)] if marked else [])


def test_twins_pool_their_kinds_once_both_count():
    twin = package("cam-wasm", "wasm")
    assert tree(BOTH, more=twin).rules() == ["wasm-twin-skipped"]
    assert tree(BOTH, more=package("cam-wasm", "library")).rules() == ["package-kind-missing"]
    fixture = tree(BOTH, more=twin | {TWIN: manifest("cam", NATIVE)})
    assert fixture.rules() == fixture.rules(TWIN) == []
    fixture.write(MANIFEST, None)
    assert fixture.rules(TWIN) == ["package-kind-missing"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("{}", ["package-unnamed"]),
        ('{"name": 3, "kind": "ptx"}', ["package-unnamed"]),
        ('{"keywords": ["name"], "name": "cam", "kind": "ptx"}', ["package-unnamed"]),
        ('{"name": "cam", "tool": {"kind": "x"}, "kind": "ptx"}', ["package-kind-missing"]),
        ('{"name": "cam"}', ["package-kind-missing"]),
        ('\ufeff"kind" :\r\n\t"ptx" not JSON "name":"cam"', []),
    ],
)
def test_the_package_file_is_read_as_the_build_reads_it(text, rules):
    assert tree(more={PACKAGE: text + "\n"}).rules() == rules


@pytest.mark.parametrize(
    ("comments", "is_unknown"),
    [
        ("# build-os: Darwin\n", False),
        ("# build-os:Linux\n", False),
        ("# build-os:\n", False),
        (" # build-os: Plan9\n", False),
        ("# build-os: linux\n", True),
        ("# build-os: Linux \n", True),
        ("# build-os: Linux\r\n", True),
        ("# build-os: Linux\n# build-os: Darwin\n", True),
    ],
)
def test_build_os_must_be_a_systems_exact_name(comments, is_unknown):
    rules = tree(NATIVE + comments, "executable").rules()
    assert rules == (["build-os-unknown"] if is_unknown else [])


def test_an_unknown_system_explains_a_missing_binary_and_is_mended():
    fixture = tree(NATIVE + "# build-os: macOS\n")
    assert fixture.rules() == ["build-os-unknown"]
    assert fixture.fixed("build-os-unknown").endswith("# build-os: Darwin\n")


def test_crlf_is_one_finding_even_with_build_os():
    text = manifest("cam", NATIVE + "# build-os: Linux\n").replace("\n", "\r\n")
    assert tree(kind="executable", more={MANIFEST: text}).rules() == ["crlf-line-ends"]


def test_a_variant_has_no_needs_of_its_own():
    variant = "programs/cam/variants/cam-b.toml"
    more = {variant: manifest("cam-b", NATIVE + "# build-os: Linux\n")}
    assert tree(NATIVE, more=more).rules(variant) == ["build-os-ignored"]


def test_a_folder_lacks_its_package_file_only_beside_one_that_counts():
    mic = "programs/mic/program.toml"
    fixture = tree(more={mic: manifest("mic")})
    assert fixture.rules(mic) == ["package-file-missing"]
    fixture.write(PACKAGE, None)
    assert fixture.rules(mic) == []
