"""How exports write high-low, two boards and the rituals, and how `hands check` holds them to the rules."""

import tomllib

import pytest

from tables import engine
from tables.engine import Act, Action, Entrant, Positions, Setup, SevenDeuce, Stakes
from tables.history.check import check_hand
from tables.history.export.files import FORMATS
from tables.history.formats import phh, pokerstars
from tables.history.formats.record import SkippedHand

from .test_pokerstars import changed
from .test_pokerstars_writing import exported

READERS = {"phh": phh.read, "pokerstars": pokerstars.read}


def played(holes, board, acts, *, variant="holdem", stacks=(500, 500, 500), **options):
    """Ann has the button, and Bo and Cy the blinds."""
    entrants = [Entrant(seat, seat, stack) for seat, stack in enumerate(stacks, start=1)]
    setup = Setup(Stakes(5, 10, variant=variant), Positions(1, 2, 3), entrants, **options)
    deck = engine.stacked_deck(setup, dict(enumerate(map(str.split, holes), start=1)), board.split())
    state = engine.deal(setup, deck, at=0).state
    for action, *to in (act.split(":") for act in acts.split()):
        state = engine.step(state, Act(state.to_act, Action(action), *map(int, to))).state
    return state


def bluff():
    """Ann wins uncalled with 7-2 and shows. Bo shows his king, and Cy, who is short, hunts the rabbit."""
    holes, acts = ["7c 2d", "Ks Qh", "9s 9h"], "raise:30 call fold check raise:40 fold"
    state = played(holes, "As 8d 4c Jd 3h", acts, stacks=(500, 500, 25), seven_deuce=SevenDeuce(50))
    for seat, cards in (1, ["2d"]), (2, ["Ks"]), (1, ["7c"]):
        state = engine.show_cards(state, seat, cards, at=0).state
    return engine.hunt_rabbit(engine.collect_bounty(state, at=0).state, 3, at=0).state


def run_twice():
    state = played(["As Ah", "Ks Kh"], "2c 7d 9c Jd 3h Kd 4s", "raise:30 call fold raise:470 call", ask_twice=[1, 2])
    return engine.answer(engine.answer(state, 1, on=True, at=0).state, 2, on=True, at=0).state


def double_board():
    holes, boards = ["Ah 2c Qd Qs", "Kc Kd Js 9s"], "Kh 8h 4d 7s Tc Qh Jd 9d 9c 3c"
    acts = "check check raise:480 call fold"
    return played(holes, boards, acts, variant="omaha-hi-lo", bomb_pot=20, double_board=True)


def text(state, name):
    return FORMATS[name].write(exported(state))


def own_fields(state):
    return {key: value for key, value in tomllib.loads(text(state, "phh")).items() if key.startswith("_")}


def lines_from(state, first):
    lines = text(state, "pokerstars").rstrip().splitlines()
    return lines[lines.index(first) :]


def test_phh_keeps_the_rituals_in_fields_of_its_own_and_ends_with_the_stacks_after_the_bounty():
    assert own_fields(bluff()) == {
        "_shown_after": ["Ks", "", ""],
        "_rabbit": ["Jd3h"],
        "_rabbit_player": 2,
        "_seven_deuce": 50,
        "_seven_deuce_suited": False,
        "_seven_deuce_net": [-50, -15, 65],
    }
    fields = tomllib.loads(text(bluff(), "phh"))
    assert (fields["actions"][-1], fields["finishing_stacks"]) == ("p3 sm 2d7c", [420, 0, 605])


def test_phh_has_the_first_board_in_its_actions_and_the_second_in_a_field():
    assert own_fields(run_twice()) == {"_run_twice_answers": ["yes", "", "yes"], "_second_board": "Kd4s"}
    assert own_fields(double_board()) == {"_bomb_pot": True, "_double_board": True, "_second_board": "QhJd9d9c3c"}
    assert [action for action in tomllib.loads(text(run_twice(), "phh"))["actions"] if "db" in action] == [
        "d db 2c7d9c",
        "d db Jd # the first of two boards",
        "d db 3h # the first of two boards",
    ]


def test_pokerstars_text_has_a_line_for_each_ritual_and_names_no_hand_that_was_not_shown():
    assert lines_from(bluff(), "Ann collected 70 from pot") == [
        "Ann collected 70 from pot",
        "Ann: shows [2d 7c]",
        "Bo: shows [Ks]",
        "Bo pays 50 for the 7-2 bounty",
        "Cy pays 15 for the 7-2 bounty",
        "Ann is paid 65 for the 7-2 bounty",
        "Cy hunts the rabbit [Jd 3h]",
        "*** SUMMARY ***",
        "Total pot 70 | Rake 0",
        "Board [As 8d 4c]",
        "Seat 1: Ann (button) collected (70)",
        "Seat 2: Bo (small blind) folded on the Flop",
        "Seat 3: Cy (big blind) folded before Flop",
    ]


def test_pokerstars_text_pays_each_board_high_and_low_in_the_sites_words():
    assert ":  Omaha Hi/Lo No Limit (5/10)" in text(double_board(), "pokerstars")
    assert lines_from(double_board(), "*** SECOND TURN *** [Qh Jd 9d] [9c]")[1:16] == [
        "*** FIRST RIVER *** [Kh 8h 4d 7s] [Tc]",
        "*** SECOND RIVER *** [Qh Jd 9d 9c] [3c]",
        "*** FIRST SHOW DOWN ***",
        "Ann: shows [Ah 2c Qd Qs] (HI: a pair of Queens; LO: 8,7,4,2,A)",
        "Bo: shows [Kc Kd Js 9s] (HI: a straight, Seven to Jack)",
        "Bo collected 255 from pot",
        "Ann collected 255 from pot",
        "*** SECOND SHOW DOWN ***",
        "Ann: shows [Ah 2c Qd Qs] (HI: a full house, Queens full of Nines)",
        "Bo: shows [Kc Kd Js 9s] (HI: a full house, Nines full of Jacks)",
        "Ann collected 510 from pot",
        "No low hand qualified",
        "*** SUMMARY ***",
        "Total pot 1020 | Rake 0",
        "Hand had two boards",
    ]


@pytest.mark.parametrize(
    ("hand", "name", "old", "new", "status", "message"),
    [
        (bluff, "phh", "-50, -15, 65", "-40, -15, 55", "mismatch", "comes to -50 for player 1, not -40"),
        (bluff, "phh", ', "p3 sm 2d7c"', "", "mismatch", "nothing for player 1, not -50"),
        (bluff, "phh", "2d7c", "2c7c", "mismatch", "comes to nothing"),
        (bluff, "phh", "_seven_deuce = 50\n", "", "mismatch", "comes to nothing"),
        (bluff, "phh", "Jd3h", "JdKs", "illegal", "_rabbit: Ks is dealt twice"),
        (bluff, "phh", "Jd3h", "Jd", "illegal", "shows the two cards that would have come"),
        (bluff, "phh", '"Jd3h"', '"Jd3h", "5c5d"', "illegal", "shows the two cards that would have come"),
        (bluff, "phh", '["Jd3h"]', "7", "unreadable", "_rabbit must be a list"),
        (bluff, "phh", '["Ks", "", ""]', '["Ks"]', "unreadable", "_shown_after has 1 entries"),
        (bluff, "phh", '["Ks", "", ""]', '["As", "", ""]', "illegal", "_shown_after, p1: As is dealt twice"),
        (bluff, "phh", "suited = false", 'suited = "no"', "unreadable", "true or false"),
        (bluff, "pokerstars", "is paid 65", "is paid 70", "mismatch", "+65 for Ann, not +70"),
        (
            bluff,
            "pokerstars",
            "Cy pays 15 for the 7-2 bounty\nAnn is paid 65",
            "Ann is paid 65",
            "mismatch",
            "-15 for Cy, not nothing",
        ),
        (bluff, "pokerstars", "[2d 7c]", "[3d 7c]", "mismatch", "comes to nothing"),
        (bluff, "pokerstars", "[2d 7c]", "[7c]", "mismatch", "comes to nothing"),
        (bluff, "pokerstars", "Bo: folds", "Bo: folds\nAnn agrees to run it twice", "illegal", "cards to come"),
        (bluff, "pokerstars", "Cy pays", "Di pays", "unreadable", "nobody of this name"),
        (run_twice, "phh", '"", "yes"', '"", "no"', "illegal", "only if everyone agrees"),
        (run_twice, "phh", '"", "yes"', '"yes", "yes"', "illegal", "player 2 has already folded"),
        (run_twice, "phh", '"", "yes"', '"", "maybe"', "unreadable", "each is"),
        (run_twice, "phh", "Kd4s", "Qd4s", "mismatch", "player 1 ends with 0"),
        (run_twice, "phh", "Kd4s", "Kd", "unfinished", "the second board has not been dealt"),
        (run_twice, "phh", '"Kd4s"', "[]", "unreadable", "_second_board must be cards"),
        (run_twice, "phh", "\nplayers", '\n_rabbit = ["5c"]\nplayers', "illegal", "no cards are left to come"),
        (run_twice, "pokerstars", "Bo agrees", "Bo declines", "illegal", "only if everyone agrees"),
        (double_board, "phh", "9c3c", "9c3c5c", "illegal", "as many cards as the first"),
        (double_board, "phh", "9c3c", "9c??", "unfinished", "not known"),
        (double_board, "phh", "_bomb_pot", "_seven_deuce = 5\n_bomb_pot", "unreadable", "is for Hold'em"),
        (double_board, "pokerstars", "9c] [3c]", "9c] [Ks]", "mismatch", "wins"),
    ],
)
def test_a_wrong_board_or_ritual_is_reported(hand, name, old, new, status, message):
    [record] = READERS[name](changed(text(hand(), name), old, new))
    verdict = record if isinstance(record, SkippedHand) else check_hand(record)
    assert verdict.status == status
    assert message in verdict.message


def test_a_bounty_that_adds_up_without_someone_who_had_left_is_taken_as_recorded():
    without = changed(text(bluff(), "pokerstars"), "Cy pays 15 for the 7-2 bounty\nAnn is paid 65", "Ann is paid 50")
    [record] = READERS["pokerstars"](without)
    assert check_hand(record).status == "ok"


@pytest.mark.parametrize("name", READERS)
def test_a_mucked_hand_that_is_shown_afterwards_still_loses(name):
    state = played(["As Ah", "Ks Kh"], "2c 7d 9c Jd 3h", "raise:30 call fold" + " check" * 6)
    if name == "phh":
        changes = [("p3 sm AsAh", "p3 sm"), ("finishing_stacks", '_shown_after = ["", "", "AsAh"]\n_old')]
    else:
        changes = [("Ann: shows", "Ann: mucks hand\nAnn: shows"), ("Ann collected", "Bo collected")]
    written = text(state, name)
    for old, new in changes:
        written = changed(written, old, new)
    [verdict] = map(check_hand, READERS[name](written))
    assert (verdict.status, verdict.stacks) == ("ok", (540, 490, 470) if name == "phh" else (470, 540, 490))
