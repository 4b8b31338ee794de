"""`hands check` on Omaha, in both formats."""

import json

import pytest

from tables.history.check import check_hand
from tables.history.formats import phh, pokerstars

# Ann's one heart makes no flush, nor do her four low cards a straight. She has the low, and Bo's kings the high.
ANN, BO, BOARD = "Ah 2c 3d 5s", "Kc Kd Qs Js", ("Kh 8h 4h", "7h", "Tc")
FIFTH = {4: ("", ""), 5: (" Qd", " 9s")}
LIMITS = {"N": "No Limit", "P": "Pot Limit", "F": "Limit"}


def in_phh(code, stacks, size=4, holes=None):
    ann, bo = ((cards + fifth).replace(" ", "") for cards, fifth in zip(holes or (ANN, BO), FIFTH[size], strict=True))
    streets = [action for cards in BOARD for action in (f"d db {cards.replace(' ', '')}", "p1 cc", "p2 cc")]
    actions = [f"d dh p1 {ann}", f"d dh p2 {bo}", "p2 cc", "p1 cc", *streets, "p1 sm -", "p2 sm -"]
    text = f"""
        variant = "{code}"
        antes = [0, 0]
        blinds_or_straddles = [5, 10]
        min_bet = 10
        small_bet = 10
        big_bet = 20
        starting_stacks = [100, 100]
        actions = {json.dumps(actions)}
        finishing_stacks = {stacks}
    """
    [hand] = phh.read(text)
    return hand if hasattr(hand, "status") else check_hand(hand)


def in_pokerstars(title, collected, size=4, ante=0):
    checks = ["Ann: checks", "Bo: checks"]
    lines = [
        f"PokerStars Hand #7:  {title} - 2025/03/01 9:05:09 ET",
        "Table 'Kitchen' 6-max Seat #2 is the button",
        "Seat 1: Ann (100 in chips)",
        "Seat 2: Bo (100 in chips)",
        *[f"Ann: posts the ante {ante}"] * bool(ante),
        "Bo: posts small blind 5",
        "Ann: posts big blind 10",
        "*** HOLE CARDS ***",
        "Bo: calls 5",
        "Ann: checks",
        f"*** FLOP *** [{BOARD[0]}]",
        *checks,
        f"*** TURN *** [{BOARD[0]}] [{BOARD[1]}]",
        *checks,
        f"*** RIVER *** [{BOARD[0]} {BOARD[1]}] [{BOARD[2]}]",
        *checks,
        "*** SHOW DOWN ***",
        f"Ann: shows [{ANN}{FIFTH[size][0]}] (HI: high card Ace; LO: 8,7,4,2,A)",
        f"Bo: shows [{BO}{FIFTH[size][1]}] (HI: three of a kind, Kings)",
        *(f"{name} collected {amount} from pot" for name, amount in collected.items()),
        "*** SUMMARY ***",
        f"Total pot {20 + ante} | Rake 0",
    ]
    [hand] = pokerstars.read("\n".join(lines))
    return check_hand(hand)


@pytest.mark.parametrize("size", FIFTH)
@pytest.mark.parametrize("letter", LIMITS)
class TestEachGame:
    def title(self, letter, size, game):
        return f"{'5 Card ' * (size == 5)}{game} {LIMITS[letter]} ({'10/20' if letter == 'F' else '5/10'})"

    def test_a_hand_is_exactly_two_hole_cards(self, letter, size):
        title = self.title(letter, size, "Omaha")
        for verdict in in_phh(f"{letter}O", [90, 110], size), in_pokerstars(title, {"Bo": 20}, size):
            assert (verdict.status, verdict.stacks) == ("ok", (90, 110))
        for verdict in in_phh(f"{letter}O", [110, 90], size), in_pokerstars(title, {"Ann": 20}, size):
            assert (verdict.status, verdict.stacks) == ("mismatch", (90, 110))

    def test_a_low_must_be_paid(self, letter, size):
        title = self.title(letter, size, "Omaha Hi/Lo")
        for verdict in in_phh(f"{letter}O/8", [100, 100], size), in_pokerstars(title, {"Bo": 10, "Ann": 10}, size):
            assert (verdict.status, verdict.stacks) == ("ok", (100, 100))
        for verdict in in_phh(f"{letter}O/8", [90, 110], size), in_pokerstars(title, {"Bo": 20}, size):
            assert (verdict.status, verdict.stacks) == ("mismatch", (100, 100))


def test_a_straight_made_with_three_hole_cards_wins_nothing():
    assert in_phh("PO", [110, 90], holes=("9c 6d 2s 3s", BO)).status == "ok"
    assert in_phh("PO", [110, 90], holes=("Ac Qd Jd 2s", "Kc Kd 3s 3c")).status == "mismatch"


def test_a_site_may_give_the_odd_chip_to_the_low_but_only_if_there_is_one():
    def paying(high, low):
        collected = {"Bo": high, "Ann": low}
        return in_pokerstars("Omaha Hi/Lo Pot Limit (5/10)", collected, ante=high + low - 20).status

    assert [paying(11, 10), paying(10, 11), paying(12, 9), paying(11, 9)] == ["ok", "ok", "mismatch", "mismatch"]


@pytest.mark.parametrize("code", [" po ", "PO.", "\uff30\uff2f"])
def test_a_code_that_is_typed_loosely_does_not_let_a_wrong_hand_pass_as_unsupported(code):
    assert in_phh(code, [110, 90]).status == "mismatch"


def test_a_mixed_games_title_names_the_game_in_brackets():
    assert in_pokerstars("HORSE (Omaha Hi/Lo Limit, 10/20)", {"Bo": 10, "Ann": 10}).status == "ok"


@pytest.mark.parametrize(
    ("holes", "status", "message"),
    [
        (("Ah 2c", "Kc Kd"), "illegal", "d dh p1 Ah2c: a player is dealt four cards"),
        ((ANN, BO + " 9s"), "illegal", "d dh p2 KcKdQsJs9s: a player is dealt four cards"),
        ((ANN + " 6c 6d", BO + " 9s 9d"), "unsupported", "a game with 6 hole cards is not supported"),
    ],
)
def test_the_deal_must_be_of_four_cards_each_or_five(holes, status, message):
    verdict = in_phh("PO", [90, 110], holes=holes)
    assert (verdict.status, verdict.message) == (status, message)
