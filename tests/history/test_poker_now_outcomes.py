"""A night's result from Poker Now's files, and which files are one game."""

from datetime import timedelta

import msgspec
import pytest

from tables.history.formats import poker_now
from tables.history.formats.poker_now.outcomes import join, outcome_of

from .poker_now_logs import BOARD, JSON_WALK, START, blinds, hand, json_file, json_hand, log, walk

CARDS = {"Ann": "A♠, A♥", "Bo": "K♠, K♥", "Cy": "Q♠, Q♥", "Di": "4♠, 5♥"}


def summaries(*texts):
    return [poker_now.read_night(text).summary for text in texts]


def money(*texts):
    outcome = outcome_of(summaries(*texts))
    assert not outcome.tournament
    return {stay.name: (stay.bought, stay.left_with) for stay in outcome.stays}, outcome.whole


def places(*texts):
    outcome = outcome_of(summaries(*texts))
    assert outcome.tournament
    return {stay.name: stay.place for stay in outcome.stays}, outcome.whole


def walks(first, last):
    return [walk(number, f"Ann 100 Bo {105 - 5 * number} Cy {95 + 5 * number}") for number in range(first, last + 1)]


def ann_beats(number, stacks, size=10):
    """Ann has the button and the most chips, and everyone calls her all-in."""
    words = stacks.split()
    held = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    _, *others = held
    most = max(held[name] for name in others)
    play = [blinds(*list(held)[-2:], size), f"Ann raises to {most}", *(f"{name} calls {held[name]}" for name in others)]
    play += [*(f"{name} shows a {CARDS[name]}." for name in held), BOARD]
    return hand(
        "; ".join([*play, f"Ann collected {most + sum(map(held.get, others))} from pot"]), stacks, number=number
    )


def enter(*names):
    return "; ".join(f"The player {name} is in the tournament with a stack of 100." for name in names)


def test_cash_counts_top_ups_cash_outs_and_the_bounty_and_gives_an_unfinished_hand_back():
    bounty = "Cy shows a 7♠, 2♥.; Ann paid 3 for the 7-2 bounty to Cy; Bo paid 3 for the 7-2 bounty to Cy"
    news = (
        "The admin updated the player Bo stack from 92 to 192.; "
        "The admin updated the player Cy stack from 111 to 101.; "
        "The player Ann quits the game with a stack of 97.; The player Ann joined the game with a stack of 50.; "
        "The player Di joined the game with a stack of 70."
    )
    unfinished = walk(2, "Ann 50 Bo 192 Cy 101").partition("; Ann folds")[0]
    assert money(log(walk(after=bounty), news, unfinished)) == (
        {"Ann": (150, 147), "Bo": (200, 192), "Cy": (100, 111)},
        True,
    )


def test_the_next_stacks_tell_the_result_of_a_hand_that_cannot_be_read():
    first, second, third = walks(1, 3)
    right = {"Ann": (100, 100), "Bo": (100, 85), "Cy": (100, 115)}
    assert money(log(first, second.replace("Bo folds", "Bo calls plenty"), third)) == (right, True)
    assert money(log(first, third)) == (right, True)


def test_nets_sum_to_zero_when_a_lost_hand_cannot_be_told_from_a_top_up():
    found, whole = money(log(walk(), walk(3, "Ann 150 Bo 90 Cy 110")))
    assert (sum(left - bought for bought, left in found.values()), whole) == (0, False)


def test_json_finds_buy_ins_from_the_stacks_and_follows_a_new_id():
    text = json_file(json_hand(JSON_WALK), json_hand(JSON_WALK, (100, 195, 105), number=2, ids=("ann", "bo", "new")))
    assert money(text) == ({"Ann": (100, 100), "Bo": (200, 190), "Cy": (100, 110)}, True)
    assert [(stay.key, stay.earlier_keys) for stay in outcome_of(summaries(text)).stays][2] == ("id:new", ("id:cy",))


def test_one_night_in_several_files_is_one_game_and_counts_once():
    as_json = json_file(json_hand(JSON_WALK), json_hand(JSON_WALK, (100, 95, 105), number=2, minute=1))
    start, end = log(*walks(1, 4)), log(*walks(3, 6), start=START + timedelta(minutes=2))
    next_week = log(*walks(1, 4), start=START + timedelta(days=7))
    others = log(*walks(1, 4)).replace("@ ann", "@ a").replace("@ bo", "@ b").replace("@ cy", "@ c")
    assert join(summaries(end, next_week, as_json, others, start, start)) == [[0, 2, 4, 5], [1], [3]]
    assert money(end, as_json, start, start) == ({"Ann": (100, 100), "Bo": (100, 70), "Cy": (100, 130)}, True)
    assert money(end) == ({"Ann": (100, 100), "Bo": (90, 70), "Cy": (110, 130)}, False)


def test_equal_stacks_that_bust_in_one_hand_tie():
    text = log(enter("Ann", "Bo", "Cy"), ann_beats(1, "Ann 100 Bo 100 Cy 100"))
    assert places(text) == ({"Ann": 1, "Bo": 2, "Cy": 2}, True)


def test_nobody_has_a_place_before_the_end():
    assert places(log(enter("Ann", "Bo", "Cy"), walk())) == ({"Ann": None, "Bo": None, "Cy": None}, False)


def test_a_sit_and_go_is_known_by_its_blinds_and_its_one_survivor():
    hands = [walk(), walk(2, "Ann 100 Bo 95 Cy 105", size=20)]
    ann_wins = hand(
        f"{blinds('Bo', 'Cy', 40)}; Ann raises to 80; Bo folds; Cy folds; Ann gained 140",
        "Ann 100 Bo 85 Cy 115",
        number=3,
    )
    text = log(
        *hands,
        ann_wins,
        ann_beats(4, "Ann 160 Bo 65 Cy 75", size=40),
        "The player Ann quits the game with a stack of 300.",
    )
    assert places(text) == ({"Ann": 1, "Cy": 2, "Bo": 3}, True)
    assert {each.setting.tournament for each in poker_now.read(text)} == {""}
    assert money(log(*hands, ann_wins))[1]


def test_real_tables_join_by_their_moves(hands_dir):
    one, two, other = (
        (hands_dir / "poker-now" / name).read_text(encoding="utf-8")
        for name in ("two-tables-1.csv", "two-tables-2.csv", "mixed-games.csv")
    )
    first, _, second = files = summaries(one, other, two)
    assert join(files) == [[0, 2], [1]]
    outcome = outcome_of([first, second])
    assert outcome.whole
    assert sorted(stay.place for stay in outcome.stays) == list(range(1, 14))
    assert sum(stay.entries for stay in outcome.stays) * 10_000 == max(stay.left_with for stay in outcome.stays)
    final_table = outcome_of([first])
    assert not final_table.whole
    assert {(stay.key, stay.place) for stay in final_table.stays} < {(stay.key, stay.place) for stay in outcome.stays}
    assert {stay.place for stay in outcome_of([second]).stays} == {None}


def test_two_tables_with_a_rebuy():
    moved = "The player Ann was moved to table #2."
    rebuy = "The player Bo rebought. New stack 100."
    one = log(enter("Ann", "Bo"), ann_beats(1, "Ann 100 Bo 100"), rebuy, ann_beats(2, "Ann 200 Bo 100"), moved)
    arrives = "The player Ann will start to play in this table with a stack of 300."
    two = log(enter("Cy", "Di"), "-", "-", "-", arrives, ann_beats(1, "Ann 300 Cy 100 Di 100"))
    assert join(summaries(one, two)) == [[0, 1]]
    assert places(one, two) == ({"Ann": 1, "Cy": 2, "Di": 2, "Bo": 4}, True)
    assert [stay.entries for stay in outcome_of(summaries(one, two)).stays if stay.name == "Bo"] == [2]
    assert places(two) == ({"Ann": 1, "Cy": 2, "Di": 2}, False)


@pytest.mark.parametrize(
    ("shows", "possible", "known"),
    [
        ("", ["id:ann", "id:bo", "id:cy"], None),
        ("Bo shows a 4♦.", ["id:ann", "id:cy"], None),
        ("Bo shows a 4♦.; Ann shows a 5♦, 6♦.", ["id:cy"], "id:cy"),
        ("Bo shows a A♠.", ["id:bo"], "id:bo"),
    ],
)
def test_shown_cards_tell_who_downloaded_a_log(shows, possible, known):
    [summary] = summaries(log(walk(own="A♠, 10♥", after=shows)))
    assert (summary.downloader.possible, summary.downloader.known) == (possible, known)


def test_a_summary_can_be_stored_and_holds_no_card():
    [summary] = summaries(log(walk(own="A♠, 10♥", after="Bo shows a A♠.")))
    stored = msgspec.json.encode(summary)
    assert msgspec.json.decode(stored, type=poker_now.Summary) == summary
    assert b"As" not in stored
    assert summaries(log(walk()))[0].downloader is None
