"""Any jumble of what people type into a structure or a roster gets a reading, a question or a refusal."""

import random

import pytest

from accounts.roster.reading import read_roster
from accounts.spreadsheets import Ambiguous, Unreadable, read
from tournaments.rules.structure_files import read_structure

MARKS = [" ", " ", " ", "\n", "\n", ",", ", ", "\t", ";", " - ", "/", "(", ")", ":", '"', ".", "", "²", "9" * 30]
LEVELS = [
    "25/50", "50-100", "1", "2", "3", "0", "20", "40", "1,000", "20m", "1h", "7pm", "0:20", "Level", "SB", "BB", "ante",
    "Blinds", "Time", "Min", "break", "2-Jan", "Level SB BB Ante\n", "Blinds,Time\n", "Friday",
]  # fmt: skip
NAMES = [
    "Ann", "Bob Ray", "1.", "2)", "•", "@", "<a@example.com>", "b@example.com", "Name", "Your name", "First", "Email",
    "Total", "Players", "yes", "and", "+1", "[19:02, 3/1/2026] Cy:", "Who?", "✅", "555 010 9999",
]  # fmt: skip


def levels_in(text, meant):
    lines = read_structure(text, meant=meant).lines
    assert all(line.is_break or 0 < line.small_blind <= line.big_blind for line in lines)
    assert all(line.seconds is None or line.seconds > 0 for line in lines)


def names_in(text, meant):
    assert any(name for _, name in read_roster(read(text), meant).names)


@pytest.mark.parametrize(("words", "reader"), [(LEVELS, levels_in), (NAMES, names_in)], ids=["structure", "roster"])
def test_a_jumble_is_read_or_refused_and_no_question_is_asked_twice(words, reader):
    rng = random.Random(1)
    readings = answers = 0
    for _ in range(1500):
        text = "".join(rng.choice(words) + rng.choice(MARKS) for _ in range(rng.randint(1, 9)))
        meant = []
        while True:
            try:
                reader(text, meant)
                readings += 1
            except Ambiguous as question:
                choices = list(question.choices)
            except Unreadable:
                break
            else:
                break
            assert not set(meant) & set(choices), text
            meant.append(rng.choice(choices))
            answers += 1
    assert readings > 100
    assert answers > 10
