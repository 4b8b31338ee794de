"""The PokerStars text that converters make of Poker Now's logs. Each sample has the habits of one."""

import pytest

from tables import engine
from tables.history.check import check_hand, play_hand
from tables.history.formats import pokerstars

AS_MONEY = """\
PokerStars Hand #17142018494822899051: Hold'em No Limit ($5.00/$10.00 USD) - 2024/05/03 20:00:00 ET
Table 'Converted' 10-max Seat #9 is the button
Seat 1: Ann ($1,000.00 in chips)
Seat 2: Bo ($1,000.00 in chips)
Seat 5: Cy ($1,000.00 in chips)
Seat 7: Di ($1,000.00 in chips)
Bo: posts small blind $5.00
Cy: posts big blind $10.00
Di: straddle $20.00
*** HOLE CARDS ***
Dealt to Hero [Ks Kh]
Ann: calls $20.00
Bo: folds
Cy: calls $10.00
Di: checks
*** FLOP *** [2c 7d 9c]
Cy: checks
Di: checks
Ann: checks
*** TURN *** [2c 7d 9c] [Jd]
Cy: checks
Di: checks
Ann: checks
*** RIVER *** [2c 7d 9c Jd] [3h]
Cy: checks
Di: checks
Ann: checks
Cy: shows [As Ah]
*** SHOW DOWN ***
Cy collected $33.00 from pot
Ann collected $32.00 from pot
*** SUMMARY ***
Total pot: $65.00 | Rake 0
Board: [2c 7d 9c Jd 3h]
Seat 1: Ann (button) showed [Ac Ad] and won ($32.00) with a pair of Aces
Seat 2: Bo (small blind) folded before Flop [4c]
Seat 7: Di didn't show and lost
"""
POSTS_LATE = """\
PokerStars Hand #2:  Tournament #1, $0+$0 Hold'em No Limit - Level 1 (50/100) - 2024/05/03 20:00:00
Table 'PokerNow 1' 3-max Seat #1 is the button
Seat 1: Ann (1000 in chips)
Seat 2: Bo (400 in chips)
Seat 3: Cy (3000 in chips)
*** HOLE CARDS ***
Dealt to Cy [Qs Qh]
Ann: posts an ante of 10
Bo: posts an ante of 10
Cy: posts an ante of 10
Bo: posts small blind 50
Cy: posts big blind 100
Ann: raises to 1000 and is all-in
Bo: calls 950 and is all-in
Cy: calls 900
*** SHOW DOWN ***
Ann: shows [Ks Kh]
Bo: shows [As Ah]
Cy: shows [Qs Qh]
Bo collected 1200 from pot
Ann collected 1200 from pot
*** SUMMARY ***
Total pot 2400 | Rake 120
Board [2c 7d 9c Jd 3h]
"""
POKER_NOWS_WORDS = """\
PokerStars Hand #3: Pot Limit Omaha Hi($0.1/$0.2 USD) - 2024/05/03 20:00:00 CET
Table 'Home' 10-max Seat #1 is the button
Seat 1: Ann ($0.3 in Chips)
Seat 2: Bo ($0.2 in Chips)
Seat 3: Cy ($9 in Chips)
Bo: posts small blind $0.1
Cy: posts big blind $0.2
Ann: posts the ante $0.1
Ann: posts big blind $0.2
*** HOLE CARDS ***
Bo: calls $0.1
*** FLOP *** [2c, 7d, 9c]
*** TURN *** 2c 7d 9c [Jd]
*** RIVER *** [2c 7d 9c Jd] [10h]
*** FLOP *** (second run) [Kd 3d 9h]
*** TURN *** (second run) [Kd 3d 9h] [Jh]
*** RIVER *** (second run) [Kd 3d 9h Jh] [2h]
Ann: shows [As Ah 4s 4c]
Bo: shows [Ks Kh 5s 5c]
Cy: shows [6s 6c 3s 4d]
*** SHOW DOWN ***
Ann collected $0.35 from pot with Pair, A's
Bo collected $0.35 from pot with Three of a Kind, K's on the second run
*** SUMMARY ***
Total pot $0.7000000000000001 | Rake $0
"""
WALK = """\
PokerStars Hand #4: Hold'em No Limit ($0.05/$0.10 USD) - 2024/05/03 20:00:00 ET
Table 'Home' 10-max Seat #1 is the button
Seat 1: Ann ($5.00 in chips)
Seat 2: Bo ($5.00 in chips)
Ann: posts small blind $0.05
Bo: posts big blind $0.10
*** HOLE CARDS ***
Ann: folds
Uncalled bet ($0.05) returned to Bo
Bo collected $0.05 from pot
*** SUMMARY ***
Total pot: $0.05 | Rake 0
"""


def read(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (record,) = pokerstars.read(text)
    return record


@pytest.mark.parametrize(
    ("text", "changes", "stacks"),
    [
        (AS_MONEY, [], (101250, 99500, 101250, 98000)),
        (AS_MONEY, [("Total pot: $65.00", "Total pot: $32.00")], (101250, 99500, 101250, 98000)),
        (POSTS_LATE, [], (1200, 1200, 2000)),
        (POKER_NOWS_WORDS, [], (35, 35, 880)),
        (WALK, [], (495, 505)),
        (WALK, [("$0.05 from", "$0.10 from"), ("pot: $0.05 | Rake 0", "pot: $0.10")], (495, 505)),
    ],
    ids=["as money", "one winner's total", "posts late", "Poker Now's words", "walk", "no rake"],
)
def test_a_converted_hand_is_played_as_poker_now_played_it(text, changes, stacks):
    verdict = check_hand(read(text, *changes))
    assert (verdict.status, verdict.stacks) == ("ok", stacks), verdict


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (AS_MONEY, [("Ann collected", "Di collected")]),
        (AS_MONEY, [("$33.00 from", "$40.00 from"), ("$32.00 from", "$25.00 from")]),
        (AS_MONEY, [("pot: $65.00", "pot: $66.00")]),
        (POSTS_LATE, [("Ann collected", "Cy collected")]),
        (WALK, [("Bo collected", "Ann collected")]),
    ],
    ids=["unshown winner", "uneven split", "total", "side pot", "walk"],
)
def test_a_wrong_result_is_still_a_mismatch(text, changes):
    assert check_hand(read(text, *changes)).status == "mismatch"


def test_cards_dealt_to_a_name_that_has_no_seat_are_the_downloaders():
    assert read(AS_MONEY).setting.downloaders_cards == ("Ks", "Kh")


def test_the_users_own_cards_that_a_converter_writes_as_shown_stay_hidden():
    _, events = play_hand(read(POKER_NOWS_WORDS))
    assert [event.seat for event in events if isinstance(event, engine.Shown)] == [2, 1]
    assert ["6s", "6c", "3s", "4d"] in [event.cards for event in events if isinstance(event, engine.Dealt)]


def test_a_short_big_blind_is_not_taken_for_the_stakes():
    record = read(
        POSTS_LATE,
        ("(50/100)", "(50/30)"),
        ("Cy (3000", "Cy (40"),
        ("big blind 100", "big blind 30"),
        ("raises to 1000 and is all-in\nBo: calls 950 and is all-in\nCy: calls 900", "calls 100\nBo: folds"),
    )
    assert (record.stakes.small_blind, record.stakes.big_blind) == (50, 100)


def test_omaha_is_high_low_if_a_low_was_paid():
    hands = [("Hold'em No", "Omaha Pot"), ("[As Ah]", "[As Ah Kc Kd]"), ("[Ac Ad]", "[Ac 4d Qs Qh]"), ("Ks Kh", "Ks")]
    verdict = check_hand(record := read(AS_MONEY, *hands))
    assert (record.stakes.variant, verdict.status) == ("omaha-hi-lo", "ok")


def test_a_bomb_pot_has_lost_its_blinds_and_is_unsupported():
    assert read(WALK, ("$0.05/$0.10", "$0.00/$0.00")).status == "unsupported"
