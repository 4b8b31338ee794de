"""How a stored hand is told when it had another game, two boards, or a ritual."""

import pytest
from django.urls import reverse

from tables import engine
from tables.history.flags.services import raise_flag
from tables.history.models import Hand
from tables.history.review import reveal_hand
from tests.history.dealing import (
    BOARD,
    CHECKED_DOWN,
    OMAHA_HOLES,
    QUARTERED,
    SEVEN_DEUCE,
    SHOWDOWN,
    cards_on,
    open_table,
    play,
    record,
    record_state,
    shown,
    steps_on,
    words_on,
)

UNCALLED = "raise:300 fold fold"
WON_ON_THE_FLOP = "call call check raise:100 fold fold"
SECOND_BOARD = "Kd 4c 5h 8s Tc"
DOUBLE = {"double_board": True, "board": f"{BOARD} {SECOND_BOARD}"}


@pytest.fixture
def table(players, clock):
    return open_table(players)


@pytest.fixture
def read(client_for, admin):
    return lambda hand, member=admin: client_for(member).get(reverse("history:hand", args=[hand.pk]))


def reasons_on(page):
    return {pot["name"]: pot["why"] for pot in steps_on(page)[-1]["pots"]}


@pytest.mark.parametrize("name", [name for name in engine.VARIANTS if name != engine.HOLDEM.name])
def test_page_names_the_game_and_gives_each_player_all_their_cards(table, players, read, name):
    variant = engine.VARIANTS[name]
    stakes = engine.Stakes(50, 100, limit=engine.Limit.POT_LIMIT, variant=variant.name)
    page = read(record(table, UNCALLED, stakes=stakes, holes={}), players[0])
    assert f"Pot-limit {variant.worded()} 50/100" in page.text
    assert len(cards_on(page)) == variant.hole_cards
    assert page.text.count('class="card back"') == 2 * variant.hole_cards


def test_omaha_hand_is_named_for_two_of_its_cards(table, read):
    holes = OMAHA_HOLES | {1: "As Kh Qd 6c", 2: "Ah Qh 6h 5h"}
    stakes = engine.Stakes(50, 100, variant="omaha")
    page = read(record(table, CHECKED_DOWN, stakes=stakes, holes=holes, board="2s 4s 8s Js 3h"))
    assert "Seat 1 · Button High card, ace" in words_on(page)
    assert reasons_on(page) == {"Pot": "Straight, six high beats Cy (pair of tens) and Ann (high card, ace)."}


def test_quartered_pot_is_explained(table, read):
    page = read(record(table, CHECKED_DOWN, **QUARTERED))
    quarters = (
        "Bob and Ann tie for the low. They split this half, so each gets a quarter of the pot. "
        "With the other half, Ann has three quarters."
    )
    for told in [
        "High half · 150 Ann wins 150 Three of a kind, kings",
        f"Low half · 150 · Split Bob wins 75 7-4-3-2-A low Ann wins 75 7-4-3-2-A low {quarters}",
        "Pair of tens No low",
    ]:
        assert told in words_on(page)
    assert reasons_on(page) == {
        "High half": "Three of a kind, kings beats Bob (high card, ace) and Cy (pair of tens).",
        "Low half": f"7-4-3-2-A low beats Cy (no low). {quarters}",
    }


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"board": "3c 4d Qh Ks 9d"}, "Nobody in this pot has a low, so the high takes all of it."),
        ({"holes": OMAHA_HOLES | {2: "Ah 5h Qc Jc"}}, "Ann wins both high and low."),
        ({"holes": OMAHA_HOLES | {3: "Ad 2d Td Tc"}}, "Bob, Cy and Ann tie for the low. They share this half equally."),
        ({"board": "3c 4d 5h Ks 9d"}, "They tie for the other half too, so each gets half of both."),
    ],
)
def test_page_says_how_high_and_low_shared_the_pot(table, read, changes, told):
    words = words_on(read(record(table, CHECKED_DOWN, **QUARTERED | changes)))
    assert told in words
    assert "quarter" not in words


def test_each_half_of_a_side_pot_is_named(table, read):
    page = read(record(table, "raise:3000 call call", stacks=[3000, 3000, 1000], **QUARTERED))
    assert list(reasons_on(page)) == [
        f"{pot}, {half} half" for pot in ("Main pot", "Side pot 1") for half in ("high", "low")
    ]


def test_double_board_is_told_a_street_at_a_time_and_is_no_second_run(table, read):
    page = read(record(table, SHOWDOWN, **DOUBLE))
    words = words_on(page)
    assert "First board Half the pot · 550 Ann wins 550 Pair of aces" in words
    assert "Second board Half the pot · 550 Bob wins 550 Three of a kind, kings" in words
    assert "Flop Pot 700 Bob checks Ann checks Turn Pot 700" in words
    assert "Double board" in words
    assert " run" not in words
    assert list(reasons_on(page)) == ["First board · Half the pot", "Second board · Half the pot"]


def test_double_board_won_uncalled_pays_one_whole_pot(table, read):
    page = read(record(table, WON_ON_THE_FLOP, **DOUBLE))
    assert cards_on(page) == {*BOARD.split()[:3], *SECOND_BOARD.split()[:3]}
    assert "Pot · 300 Bob wins 300 Everyone else folded" in words_on(page)


def test_lists_name_another_game_and_show_a_second_board(table, players, admin, client_for):
    record(table, SHOWDOWN, **DOUBLE)
    address, client = reverse("history:hands", args=[admin.club_id]), client_for(admin)
    assert cards_on(client.get(address)) == {*BOARD.split(), *SECOND_BOARD.split()}
    assert "Hold" not in words_on(client.get(address))

    raise_flag(hand=record(table, CHECKED_DOWN, **QUARTERED), member=players[0], note="Why a quarter?")
    assert '<span class="badge">Omaha high-low</span>' in client.get(address).text
    assert "hand 2 Omaha high-low" in words_on(client.get(reverse("flags:queue", args=[admin.club_id])))


def test_list_opens_though_a_hand_in_it_cannot_be_read(table, admin, client_for):
    record(table)
    Hand.objects.update(events="[{")
    assert "Hand 1" in words_on(client_for(admin).get(reverse("history:hands", args=[admin.club_id])))


def test_single_card_is_shown_alone_until_a_review(table, players, admin, read):
    hand = record_state(table, shown(shown(play(table, UNCALLED), 3, "Qh"), 1, "As"))
    page = read(hand)
    assert cards_on(page) == {"Qh", "As"}
    assert [seat["cards"] for seat in steps_on(page)[-1]["view"]["seats"]] == [None, ["Qh"], ["As"]]
    for told in "After the hand Cy shows Ann shows", "Big blind Folded pre-flop", "Button Won uncalled +":
        assert told in words_on(page)

    own = read(hand, players[2])
    assert cards_on(own) == {"Qs", "Qh", "As"}
    assert "Partly shown" in words_on(own)
    view = steps_on(own)[-1]["view"]
    assert (view["you"]["cards"], view["seats"][1]["cards"]) == (["Qs", "Qh"], ["Qh"])
    reveal_hand(hand=hand, admin=admin, reason="Cy asked")
    assert len(cards_on(read(hand))) == 6


def test_folded_hand_shown_card_by_card_is_still_a_fold(table, read):
    page = read(record_state(table, shown(shown(play(table, SHOWDOWN), 3, "Qh"), 3, "Qs")))
    assert "Big blind Folded pre-flop" in words_on(page)
    assert {"Qs", "Qh"} < cards_on(page)
    assert reasons_on(page) == {"Pot": "Pair of aces beats Bob (pair of kings)."}


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({"on": True}, "Cy agrees to run it twice Flop First run"),
        ({"on": False}, "Cy says no, so it is run once Flop Pot"),
        ({"on": False, "cause": engine.Cause.TIMEOUT}, "Cy does not answer, so it is run once Timed out Flop Pot"),
    ],
)
def test_question_of_running_it_twice_is_told_with_its_answers(table, read, answer, told):
    state = engine.answer(play(table, "raise:5000 fold call", ask_twice=[1, 3]), 1, on=True, at=0).state
    page = read(record_state(table, engine.answer(state, 3, **answer, at=0).state))
    assert f"Cy and Ann are asked whether to run it twice Ann agrees to run it twice {told}" in words_on(page)
    assert [asking for step in steps_on(page) if (asking := step["view"]["hand"]["asking"])] == [[3, 1], [3]]


@pytest.mark.parametrize("options", [{}, DOUBLE])
def test_rabbit_is_told_apart_from_the_board(table, read, options):
    page = read(record_state(table, engine.hunt_rabbit(play(table, WON_ON_THE_FLOP, **options), 3, at=0).state))
    boards = [BOARD.split(), SECOND_BOARD.split()] if options else [BOARD.split()]
    assert cards_on(page) == {card for board in boards for card in board}
    assert "After the hand Cy hunts the rabbit" in words_on(page)
    last = steps_on(page)[-1]["view"]["hand"]
    assert (last["boards"], last["rabbits"]) == ([board[:3] for board in boards], [board[3:] for board in boards])


def test_bounty_is_in_the_story_and_in_each_result(table, read):
    state = shown(play(table, UNCALLED, stacks=[5000, 5000, 150], **SEVEN_DEUCE), 1)
    page = read(record_state(table, engine.collect_bounty(state, at=0).state))
    for told in [
        "7-2 bounty, 200 each",
        "Ann collects a 7-2 bounty of 250 Bob pays 200 of it Cy pays 50 of it",
        "7-2 bounty: +250 +400 had 5,000 now 5,400",
        "had 150 now 0",
    ]:
        assert told in words_on(page)
    assert [seat["stack"] for seat in steps_on(page)[-1]["view"]["seats"]] == [4750, 0, 5400]
