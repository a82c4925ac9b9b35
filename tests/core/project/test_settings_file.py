import pytest

from support.fixture import path_of
from walklens_core.claims import rule_ids
from walklens_core.project.settings.file import read_settings

SOUND = '[rules]\nhz-range = "off"\n'


def read(text):
    data = text.encode() if isinstance(text, str) else text
    return read_settings(data, path_of("walklens.toml"), rule_ids)


@pytest.mark.parametrize(
    ("text", "rule", "line", "marked"),
    [
        ("exclud = []\n" + SOUND, "bad-setting", 1, "exclud"),
        ('exclude = "x"\n' + SOUND, "bad-setting", 1, "exclude"),
        ('exclude = [1, "x"]\n' + SOUND, "bad-setting", 1, "exclude"),
        ('exclude = ["*a*a*a*a*a*b"]\n' + SOUND, "bad-setting", 1, "exclude"),
        ('exclude = ["!"]\n' + SOUND, "bad-setting", 1, "exclude"),
        ("codeLens = 1\n" + SOUND, "bad-setting", 1, "codeLens"),
        (SOUND + 'warps-rang = "off"\n', "bad-setting", 3, "warps-rang"),
        (SOUND + "warps-range = []\n", "bad-setting", 3, "warps-range"),
        (
            SOUND + '[[overrides]]\npaths = ["a"]\n[[overrides]]\npaths = 3\n',
            "bad-setting",
            6,
            "paths",
        ),
        (SOUND + '[[overrides]]\nrules.hz-range = "hint"\n', "bad-setting", 3, "overrides"),
        (SOUND + "warps-range = off\n", "settings-syntax", 3, "warps-range = off"),
        ('exclude = ["a",\n' + SOUND, "settings-syntax", 1, 'exclude = ["a",'),
        (SOUND + '[[overrides]\npaths = ["a"]\n', "settings-syntax", 3, "[[overrides]"),
    ],
)
def test_a_bad_setting_is_reported_on_its_line_and_the_rest_apply(text, rule, line, marked):
    file = read(text)
    (finding,) = file.findings
    assert (finding.rule.id, finding.span.line + 1) == (rule, line)
    assert file.source.text_at(finding.span) == marked
    assert file.settings.levels(path_of("x")) == {"hz-range": "off"}


@pytest.mark.parametrize(
    "text", ["\ufeff" + SOUND, SOUND.replace("\n", "\r\n"), "# café\n" + SOUND]
)
def test_a_file_as_people_save_it_reads_the_same(text):
    assert read(text)[1:] == read(SOUND)[1:]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (SOUND.encode("utf-16"), "not-utf8"),
        ("a = " + "[" * 100_000, "settings-syntax"),
        ("a = " + "9" * 100_000, "settings-syntax"),
        ("#" * 2**21, "file-too-large"),
    ],
    ids=["utf-16", "deep", "huge integer", "huge file"],
)
def test_an_unusable_file_gets_one_finding(text, rule):
    assert [finding.rule.id for finding in read(text).findings] == [rule]


def read_in_project(text):
    return read_settings(text.encode(), path_of("home/project/walklens.toml"), rule_ids)


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("gen//a", "one `/`"),
        ("gen/../a", "without `..`"),
        ("~/project/gen", "own folder"),
        ("C:/project/gen", "own folder"),
        (path_of("home/project/gen").replace("\\", "/"), "own folder"),
        ("{gen,out}/**", "each choice"),
        ("^gen/.*", "regular expression"),
        ("gen|out", "regular expression"),
        (" gen", "space"),
    ],
)
def test_an_exclude_that_would_match_nothing_stops_every_write(pattern, advice):
    file = read_in_project(f'exclude = ["{pattern}"]\n')
    (finding,) = file.findings
    assert advice in finding.message and file.settings.has_doubtful_excludes


@pytest.mark.parametrize("pattern", ["/home/gen", "{{template}}/", "*~", ".cache", "a,b", "./gen"])
def test_an_odd_but_sound_exclude_is_taken(pattern):
    file = read_in_project(f'exclude = ["{pattern}"]\n')
    assert not file.findings and not file.settings.has_doubtful_excludes


def test_an_exclude_switched_on_in_an_override_stops_every_write():
    assert read('[[overrides]]\npaths = ["gen"]\nexclude = true\n').settings.has_doubtful_excludes
