"""mesh's own programs against their C: silent as they are, and caught when one side changes."""

import re
from collections import Counter
from contextlib import contextmanager

import pytest

from support.fixture import Fixture, path_of
from support.mesh_tree import recorded, tree_files
from support.source_tree import fixture_of
from walklens_core.language.comparison import Sides
from walklens_core.manifest.sources.package import package_source
from walklens_core.manifest.sources.program import ProgramSource
from walklens_core.manifest.upgrades.compare import compare_manifests

OF_SOURCE = re.compile("source")
FIELD = re.compile(r'"(\w+):(\w+):(0x\w+)"')


@pytest.fixture(scope="module")
def tree():
    files = tree_files()
    return Fixture("".join(f"--- {name}\n{text}\n" for name, text in files.items()), exact=True)


def manifests():
    return [name for name in tree_files() if name.endswith(".toml")]


def programs():
    return [name for name in manifests() if name.endswith("program.toml")]


@contextmanager
def edited(tree, path, text):
    old = tree.files.contents[path]
    tree.files.contents[path] = text
    yield
    tree.files.contents[path] = old


def source_findings(tree, name):
    return [each for each in tree.findings(name) if OF_SOURCE.search(each.rule.id)]


def bindings(tree, name):
    return ProgramSource(tree.project, tree.project.analysis(path_of(name))).bindings


def test_the_tree_has_no_error_and_no_warning(tree):
    found = Counter(rule for name in manifests() for rule in tree.rules(name))
    assert len(manifests()) == 22
    assert found == {"wasm-twin-skipped": 6, "unknown-program": 2}


def test_each_constant_that_a_program_reaches_has_its_recorded_value(tree):
    checked = set()
    for folder in recorded()["programs"]:
        source = package_source(tree.project, path_of(f"programs/{folder}"))
        for file in recorded()["files"]:
            for each in file["constants"] if path_of(file["path"]) in source.files else ():
                assert source.constants.value(each["name"]) == each["value"], each["name"]
                checked.add((file["path"], each["name"]))
    assert len(checked) >= 600


def test_a_field_that_is_moved_alone_is_caught(tree):
    outcomes = Counter()
    for name in programs():
        text = tree_files()[name]
        for field in FIELD.finditer(text, text.index("\nfields")):
            moved = f"{text[: field.start(3)]}{int(field[3], 16) + 0x40:#x}{text[field.end(3) :]}"
            with edited(tree, path_of(name), moved):
                severities = {each.severity for each in source_findings(tree, name)}
            outcomes["warning" if "warning" in severities else min(severities, default="")] += 1
    assert outcomes == {"warning": 102, "hint": 7, "": 1}


def test_every_change_to_a_constant_that_is_bound_by_name_is_caught(tree):
    changed = 0
    for name in programs():
        constants = {
            constant.location: constant
            for binding in bindings(tree, name)
            for constant in [named.constant for named in binding.named.values()]
            + [max(sizes, key=lambda each: each.value) for sizes in binding.sizes.values() if sizes]
        }
        for location, constant in constants.items():
            line = f"#define {constant.name} {constant.definition.body}"
            text = tree.files.contents[location.path]
            raised = text.replace(line, f"#define {constant.name} {constant.value + 0x40}")
            with edited(tree, location.path, raised):
                related = {
                    place.location
                    for each in source_findings(tree, name)
                    for place in each.related
                    if each.severity == "warning"
                }
            assert location in related, (name, constant.name)
            changed += 1
    assert changed >= 130


def test_dropping_renaming_or_reordering_fields_raises_no_alarm(tree):
    for name in programs():
        text = tree_files()[name]
        line = re.search(r"(?m)^fields *= *\[(.*)\]", text)
        fields = line[1].split(", ")
        lists = [fields[::-1]]
        for index, field in enumerate(fields):
            before, after = fields[:index], fields[index + 1 :]
            lists += [before + after, [*before, '"other' + field[field.index(":") :], *after]]
        for each in lists:
            with edited(tree, path_of(name), text.replace(line[1], ", ".join(each))):
                assert source_findings(tree, name) == [], (name, each)


def test_raising_view_abi_resets_18_programs_and_leaves_4_no_room():
    old = {f"old/{name}": text for name, text in tree_files().items()}
    new = {f"new/{name}": text for name, text in tree_files().items()}
    for name in manifests():
        new[f"new/{name}"] = re.sub("(?m)^view_abi.*", "", new[f"new/{name}"]) + "view_abi = 99\n"
    project = fixture_of({name: text + "\n" for name, text in (old | new).items()}).project
    assert compare_manifests(project, Sides(path_of("old"), path_of("old"))).differences == []
    found = compare_manifests(project, Sides(path_of("old"), path_of("new"))).differences
    rules = Counter(finding.rule.id for each in found for _, finding in each.findings)
    assert rules == {"upgrade-resets-view": 18, "upgrade-no-room": 4}
