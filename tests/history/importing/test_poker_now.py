"""Poker Now's files: a night from several of them, and the cards of a downloader whom they do not name."""

import csv
import io

import pytest

from tables import audit
from tables.history.models import Hand
from tests.history.importing.bringing import cards_of

ANN, BO, CY = '"Ann @ aaaaaaaaaa"', '"Bo @ bbbbbbbbbb"', '"Cy @ cccccccccc"'


def log(*own_cards):
    """Bo shows his cards after the first hand, and Cy is not in the second."""
    entries = [
        f"-- starting hand #1  (No Limit Texas Hold'em) (dealer: {ANN}) --",
        f"Player stacks: #1 {ANN} (1000) | #4 {BO} (1000) | #7 {CY} (1000)",
        f"Your hand is {own_cards[0]}",
        f"{BO} posts a small blind of 10",
        f"{CY} posts a big blind of 20",
        f"{ANN} folds",
        f"{BO} folds",
        f"Uncalled bet of 10 returned to {CY}",
        f"{CY} collected 20 from pot",
        "-- ending hand #1 --",
        f"{BO} shows a 9♣, 4♦.",
        f"-- starting hand #2  (No Limit Texas Hold'em) (dealer: {ANN}) --",
        f"Player stacks: #1 {ANN} (1000) | #4 {BO} (990)",
        *(f"Your hand is {cards}" for cards in own_cards[1:]),
        f"{ANN} posts a small blind of 10",
        f"{BO} posts a big blind of 20",
        f"{ANN} folds",
        f"Uncalled bet of 10 returned to {BO}",
        f"{BO} collected 20 from pot",
        "-- ending hand #2 --",
    ]
    rows = [[entry, f"2021-03-05T20:00:{order:02}.000Z", order] for order, entry in enumerate(entries)]
    text = io.StringIO()
    csv.writer(text).writerows([["entry", "at", "order"], *reversed(rows)])
    return text.getvalue()


ANNS, CYS = log("A♠, K♠", "Q♥, J♥"), log("7♠, 2♦")


def holdings():
    hands = Hand.objects.order_by("number")
    return {name: [" ".join(cards_of(name, hand)) for hand in hands] for name in ("Ann", "Bo", "Cy")}


def test_two_members_downloads_are_one_night_that_gives_each_their_own_cards(bring):
    brought = bring(ANNS, CYS)
    [night] = brought.nights
    assert (night.new_hands, night.outcome.tournament) == (2, False)
    assert [each.possible for each in night.downloads] == [["id:aaaaaaaaaa"], ["id:cccccccccc", "id:aaaaaaaaaa"]]

    brought.store({0: "id:aaaaaaaaaa", 1: "id:cccccccccc"})

    assert holdings() == {"Ann": ["As Ks", "Jh Qh"], "Bo": ["4d 9c", ""], "Cy": ["2d 7s", ""]}
    assert not list(audit.findings())


@pytest.mark.parametrize(
    ("named", "held"),
    [(None, {}), ("id:bbbbbbbbbb", {"Bo": ["4d 9c", "Jh Qh"]}), ("id:cccccccccc", {"Cy": ["As Ks", ""]})],
)
def test_the_cards_go_only_to_whom_the_organizer_names_and_only_where_they_fit(bring, named, held):
    bring(ANNS).store({0: named})
    assert holdings() == {"Ann": ["", ""], "Bo": ["4d 9c", ""], "Cy": ["", ""]} | held


def test_a_real_tournaments_two_tables_are_one_game(bring, hands_dir):
    [night] = bring(*sorted(hands_dir.glob("poker-now/two-tables-*.csv"))).nights
    assert (night.files, night.tournament, night.new_hands, night.outcome.whole) == ([0, 1], True, 344, True)
    assert {stay.key for stay in night.outcome.stays} == {person.key for person in night.people}
