from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.exercise import Exercise
from support.mutations import mutate, seeds_by_language
from walklens_core.language import limits
from walklens_core.text.spans import Position

LANGUAGES = seeds_by_language()
each_language = pytest.mark.parametrize("language", LANGUAGES)


def fullest(language):
    name, text = min(LANGUAGES[language], key=lambda seed: abs(len(seed[1]) - 700))
    return name, text[:900]


@each_language
@settings(max_examples=20)
@given(text=st.text())
def test_any_text_after_a_header(language, text):
    name, seed = fullest(language)
    Exercise(name, seed.partition("\n")[0] + "\n" + text).everything(Random(0))


@each_language
def test_every_prefix(language):
    name, text = fullest(language)
    for length in range(len(text)):
        exercise = Exercise(name, text[:length])
        exercise.at(exercise.source.end)


@each_language
def test_every_request_at_every_position(language):
    exercise = Exercise(*fullest(language))
    for line, text in enumerate(exercise.source.lines):
        for column in range(len(text.removesuffix("\r")) + 1):
            exercise.at(Position(line, column))


@each_language
def test_random_edits_leave_everything_working_and_equal_to_a_fresh_analysis(language):
    random, group = Random(language), LANGUAGES[language]
    for _ in range(12):
        name, original = random.choice(group)
        text, previous = original, None
        for _ in range(6):
            exercise = Exercise(name, text)
            exercise.everything(random)
            previous = exercise.equals_incremental(previous)
            text = mutate(text, random, group) if random.random() < 0.8 else original


@each_language
def test_requests_after_checking_has_stopped_at_the_limit(language, monkeypatch):
    random, group = Random(language), LANGUAGES[language]
    for limit in (1, 2) * 15:
        monkeypatch.setattr(limits, "FINDINGS_PER_FILE", limit)
        name, text = random.choice(group)
        for _ in range(8):
            text = mutate(text, random, group)
        exercise = Exercise(name, text)
        exercise.somewhere(random, times=40)
        exercise.whole_file()
