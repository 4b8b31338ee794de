"""From files to nights: what is left out, what belongs together, and what counts only once."""

from datetime import timedelta

import msgspec
import pytest

from accounts.errors import Refused
from tables.history.export import services as exports
from tables.history.importing import grouping, reading
from tests.history import dealing
from tests.history.importing.files import EIGHT, FLOP, NAMES, SHOWDOWN, WALK, bare, night, text

EVENING = (WALK, FLOP, WALK, WALK, SHOWDOWN, WALK)
OTHERS = {2: "Di", 5: "Ed", 9: "Flo"}


def test_hands_that_cannot_be_played_are_reported_by_line_and_without_cards(bring):
    good = bare(night(FLOP, viewer=2))
    bad = [
        good.replace("d dh p1 ????", "d dh p1 KhKh"),
        good.replace("d dh p1 ????", "d dh p1 KhQx"),
        good.replace("d dh p1 ????", "d dh p1 kh qd"),
    ]
    hands = [good, *bad * 7]
    file = "\n".join(hand.replace("[1]", f"[{number}]") for number, hand in enumerate(hands))

    [survey] = bring(file).surveys

    assert (survey.source, survey.hands, survey.problem_count, len(survey.problems)) == ("phh", 1, 21, 20)
    assert [file.splitlines()[problem.line - 1] for problem in survey.problems[:3]] == ["[1]", "[2]", "[3]"]
    assert not any(card in msgspec.json.encode(survey).decode().lower() for card in ("kh", "qx", "qd"))


def test_an_unfinished_hand_is_a_mild_problem(bring):
    whole = bare(night(WALK))
    [survey] = bring(whole[: whole.index("p3 f") - 1] + "]").surveys
    assert [problem.is_mild for problem in survey.problems] == [True]


def test_a_file_is_cut_at_long_breaks_and_by_table_and_files_are_joined_across_short_ones(bring):
    next_week = EIGHT + timedelta(weeks=1)
    years = night(FLOP, at=next_week, seed=1) + night(FLOP, WALK) + night(FLOP, seed=5, table_name="Garden")
    later = night(FLOP, at=EIGHT + timedelta(hours=3), seed=9)

    nights = bring(text(years), text(later, "pokerstars")).nights

    assert sorted((each.files, each.new_hands) for each in nights) == [([0], 1), ([0], 1), ([0, 1], 3)]
    assert nights[-1].started_at == next_week + timedelta(minutes=1)


def test_a_tournaments_tables_are_one_game_and_like_hands_at_two_of_them_are_both_kept(bring):
    one = night(WALK, FLOP, tournament_id=7, table_name="Table 1", level=1)
    two = night(WALK, FLOP, tournament_id=7, table_name="Table 2", level=1, names=OTHERS, seed=9)
    another = night(FLOP, tournament_id=8, table_name="Table 1", level=1, seed=20)

    brought = bring(*(text(each, "pokerstars") for each in (two, one, another))).store()

    assert [(each.tournament, each.new_hands, len(each.rivals)) for each in brought.nights] == [
        (True, 4, 6),
        (True, 1, 3),
    ]
    first_table = brought.games[0].tables.get(number=1)
    assert {name for (name,) in first_table.hands.values_list("players__member__name")} == {"Ann", "Bo", "Cy"}


@pytest.mark.parametrize("other", ["ohh", "pokerstars", "phh"])
def test_overlapping_files_count_each_hand_once_and_every_like_walk(bring, other):
    hands = night(*EVENING)
    assert bring(text(hands[:3]), text(hands[2:], other), text(hands[:3])).counts == [(10, 6)]


def test_a_file_pasted_together_twice_counts_once(bring):
    assert bring(text(night(*EVENING) * 2, "pokerstars")).counts == [(12, 6)]


def test_the_same_play_on_another_day_is_another_night(bring):
    files = (text(night(*EVENING, at=EIGHT + timedelta(days=day)), "pokerstars") for day in (0, 1))
    assert bring(*files).counts == [(6, 6), (6, 6)]


def test_a_converted_copy_with_other_names_and_a_wrong_clock_adds_only_what_is_new(bring):
    names = {2: "Ann @ a1", 5: "Bo @ b2", 9: "Cy @ c3"}
    converted = night(*EVENING, at=EIGHT + timedelta(hours=5), names=names, table_name="PokerNow")

    brought = bring(text(converted, "pokerstars"), text(night(*EVENING)[:3])).store()

    [found] = brought.nights
    assert (found.source, found.new_hands, found.ended_at) == ("ohh", 6, EIGHT + timedelta(minutes=6))
    assert sorted(name for _key, name in found.people) == ["Ann", "Bo", "Cy"]
    assert [hand.started_at.minute for hand in brought.batch.hands.filter(started_at__hour=20)] == [1, 2, 3, 4, 5, 6]


def test_hands_with_no_names_or_times_come_in_and_only_once(bring):
    file, other_night = bare(night(*EVENING)), bare(night(WALK, WALK, FLOP, seed=20))

    first = bring(file, file, other_night).store()

    assert first.counts == [(12, 6), (3, 3)]
    assert first.nights[0].started_at is None
    assert [name for _key, name in first.nights[0].people] == ["Player 1", "Player 2", "Player 3"]
    assert [(each.new_hands, each.game) for each in bring(file).nights] == [(0, first.games[0].pk)]


def test_files_of_one_undated_hand_each_are_one_game(bring):
    files = (bare(night(FLOP, seed=seed)).replace("[1]", "") for seed in range(3))
    assert bring(*files).counts == [(3, 3)]


def test_a_later_import_adds_the_rest_of_a_night_to_its_table(bring):
    hands = night(*EVENING)
    first = bring(text(hands[:3])).store()

    second = bring(text(hands[1:], "pokerstars")).store()

    assert [(each.new_hands, each.game) for each in second.nights] == [(3, first.games[0].pk)]
    assert list(first.games[0].tables.get().hands.order_by("number").values_list("number", flat=True)) == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]


@pytest.mark.parametrize("name", ["ohh", "pokerstars", "phh"])
def test_the_clubs_own_export_adds_nothing(bring, make_member, clock, name):
    table = dealing.open_table([make_member(each) for each in NAMES.values()])
    for script in dealing.WALK, dealing.SHOWDOWN, dealing.WALK:
        dealing.record(table, script)
        clock.advance(0.4)
    file = text(exports.public_hands(), name)
    table.game.club.members.filter(name="Ann").update(name="Anna")

    assert [(each.hands, each.new_hands, each.game) for each in bring(file).nights] == [(3, 0, table.game_id)]


@pytest.mark.parametrize(
    ("limit", "most", "code"),
    [("MOST_HANDS", 3, "too_many_hands"), ("MOST_NIGHTS", 1, "too_many_nights"), ("MOST_PEOPLE", 5, "too_many_people")],
)
def test_an_import_past_a_limit_is_refused(bring, monkeypatch, limit, most, code):
    files = text(night(WALK, FLOP)), text(night(WALK, FLOP, at=EIGHT + timedelta(weeks=1), names=OTHERS))
    monkeypatch.setattr(grouping, limit, most + 1)
    assert bring(*files).counts == [(2, 2), (2, 2)]

    monkeypatch.setattr(grouping, limit, most)
    monkeypatch.setattr(reading, limit, most, raising=False)
    with pytest.raises(Refused) as refusal:
        bring(*files)
    assert refusal.value.message.code == code
