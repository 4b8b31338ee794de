import random
import tomllib
from decimal import Decimal

from tables.history.formats.phh.plain_toml import parse_plain

HAND = """variant = 'NT'
a = true
b = [0, 10, 2.50]
ab = []
actions = ["d dh p1 AsKd", 'p2 f # tanks, folds']
"""


def test_the_short_cut_gives_what_tomllib_gives_or_stands_aside():
    rng = random.Random(4)
    taken = 0
    for _ in range(3000):
        text = HAND
        for _ in range(rng.randrange(3)):
            place = rng.randrange(len(text))
            typed = rng.choice(["", "null", *"'\"\\[]{},.#=: \t\n\x7f01-_eé"])
            text = text[:place] + typed + text[place + rng.randrange(2) :]
        if (fields := parse_plain(text)) is not None:
            taken += 1
            assert repr(fields) == repr(tomllib.loads(text, parse_float=Decimal)), text
    assert 1000 < taken < 2500


def test_a_list_that_ends_in_a_comma_is_left_to_tomllib():
    assert parse_plain("antes = [0, 0, ]\n") is None


def test_a_repeated_key_is_left_for_tomllib_to_refuse():
    assert parse_plain("min_bet = 1\nmin_bet = 2\n") is None
