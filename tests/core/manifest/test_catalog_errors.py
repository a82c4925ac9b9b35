"""What the catalog's graph and its lens say of errors, and names that are nearly known."""

from itertools import islice

import pytest

from support.fixture import Fixture
from walklens_core.manifest.rules.cases import HEAD, INBOX

TICK = f"--- tick/program.toml\n{HEAD}"
SINK = f'--- sink/program.toml\nname = "sink"\nabi = 6\n{INBOX}'
FEEDER = 'name = "feeder"\nabi = 6\nfeeds = ["sink:{}"]\n'


def lens(fixture):
    titles = (each.title for each in fixture.editor.lenses(fixture.all_lines))
    return next(title for title in titles if title.startswith("catalog"))


def faults(fixture):
    return {node.name: node.fault for node in fixture.editor.view("catalog").nodes if node.fault}


def test_programs_with_errors_are_marked_and_followed():
    fixture = Fixture(TICK + SINK)
    assert (lens(fixture), faults(fixture)) == ("catalog of 2 programs", {})
    fixture.write("feeder/program.toml", FEEDER.format("event") + "warps = 0\n")
    assert lens(fixture) == "catalog of 3 programs, 2 with errors"
    assert faults(fixture) == {"feeder": "2 errors", "sink": "1 error"}
    fixture.write("feeder/program.toml", FEEDER.format("sample"))
    assert lens(fixture) == "catalog of 3 programs"
    fixture.write("feeder/program.toml", "<<<<<<< a\n=======\n>>>>>>> b\n")
    assert lens(fixture) == "catalog of 3 programs, 1 with errors"
    assert faults(fixture) == {"feeder": "1 error"}
    fixture.write("feeder/program.toml", None)
    assert lens(fixture) == "catalog of 2 programs"


def test_errors_are_counted_as_check_counts_them():
    lines = "warps = 0  # walklens: ignore[warps-range]\nnodes = 0\n"
    assert faults(Fixture(TICK + SINK + lines)) == {"sink": "1 error"}
    settings = '--- walklens.toml\n[rules]\nnodes-range = "warning"\n'
    assert faults(Fixture(TICK + SINK + lines + settings)) == {}


@pytest.mark.parametrize(
    ("name", "severity"),
    [
        *((name, "warning") for name in ("sank", "snik", "sin", "sinks", "ink")),
        *((name, "hint") for name in ("sink-w", "snak", "tock")),
    ],
)
def test_a_name_one_letter_off_another_programs_is_a_warning(name, severity):
    (finding,) = Fixture(f'{TICK}reads = ["{name}"]\n{SINK}').findings()
    assert (finding.rule.id, finding.severity) == ("unknown-program", severity)
    assert ("did you mean `sink`?" in finding.message) == (severity == "warning")


def test_a_new_program_with_a_near_name_is_noticed():
    fixture = Fixture(f'{TICK}reads = ["feedr"]\n')
    assert fixture.findings()[0].severity == "hint"
    assert fixture.path in fixture.write("feeder/program.toml", FEEDER.format("sample"))
    assert fixture.findings()[0].severity == "warning"


def test_a_lens_counts_many_users_instead_of_naming_them():
    readers = (f'--- r{n}/program.toml\nname = "r{n}"\nreads = ["tick"]\n' for n in range(3))
    fixture = Fixture(TICK + "".join(readers))
    assert "read by 3 programs" in [each.title for each in fixture.editor.lenses(range(1))]


def test_an_edit_does_not_change_which_of_many_producers_are_named():
    texts = {f"p{n:02}/program.toml": FEEDER.format("event") for n in range(20)}
    fixture = Fixture(SINK + "".join(f"--- {name}\n{text}" for name, text in texts.items()))
    before = fixture.findings()
    fixture.write("p00/program.toml", FEEDER.format("event") + "# edited\n")
    assert fixture.findings() == before


def test_errors_are_counted_a_file_at_a_time_and_a_dropped_count_is_taken_up():
    faulty = (f'--- r{n}/program.toml\nname = "r{n}"\nabi = 6\nwarps = 0\n' for n in range(9))
    fixture = Fixture(TICK + "".join(faulty))
    assert list(fixture.editor.prepare_lenses(range(1, 2))) == []
    assert len(list(islice(fixture.editor.prepare_lenses(range(1)), 4))) == 4
    assert len(list(fixture.editor.prepare_lenses(range(1)))) == 6
    assert lens(fixture) == "catalog of 10 programs, 9 with errors"


def test_a_program_that_is_listed_already_is_not_offered_for_an_unknown_one():
    fixture = Fixture(f'{TICK}reads = ["sink", "sank"]\n{SINK}')
    assert [fix.title for fix in fixture.fixes("unknown-program")] == [
        "Ignore unknown-program here"
    ]
