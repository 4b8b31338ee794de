"""Poker Now's log and JSON, as `hands check` reads them."""

import json
from pathlib import Path

import pytest

from tables import engine
from tables.engine import Action
from tables.history.check import check_file, check_hand
from tables.history.export.files import FORMATS
from tables.history.formats import format_of, phh, poker_now
from tables.history.formats.exported import Inexpressible
from tables.history.formats.poker_now import limits
from tables.history.formats.record import HoleCards, Person

from .poker_now_logs import BOARD, JSON_WALK, blinds, hand, json_file, json_hand, log, rows_of, saved, verdicts, walk
from .random_hands import exported
from .test_played_events import assert_sound, of_kind

NEWER_LINES = (Path(__file__).parent / "data" / "newer-lines.csv").read_text(encoding="utf-8")
BLINDS = blinds("Bo", "Cy")
ACES_WIN = f"Ann shows a A♠, A♥.; Cy shows a K♠, K♥.; {BOARD}"
ALL_IN = f"{BLINDS}; Ann raises to 100 and go all in; Bo folds; Cy calls 100 and go all in"
BOMB = "Bo posts a bet of 20 (bomb pot bet); Cy calls 20 (bomb pot bet); Ann calls 20 (bomb pot bet)"


def test_real_nights_reach_their_known_stacks(hands_dir):
    for name, expected in json.loads((hands_dir / "poker-now" / "expected.json").read_text()).items():
        found = {
            each.hand: list(each.stacks) for each in check_file(hands_dir / "poker-now" / name) if each.status == "ok"
        }
        assert found == expected, name


def test_a_winner_who_is_swapped_in_the_json_is_a_mismatch_although_the_event_has_their_cards(hands_dir):
    night = json.loads((hands_dir / "poker-now/cash-in-cents.json").read_text(encoding="utf-8"))
    for each in night["hands"]:
        wins = [event["payload"] for event in each["events"] if event["payload"]["type"] == 10]
        losers = {player["seat"] for player in each["players"]} - {win["seat"] for win in wins}
        wins[0]["seat"] = min(losers)
    assert {check_hand(record).status for record in poker_now.read(json.dumps(night))} == {"mismatch"}


HANDS = {
    "antes, one of which takes the big blind's last chip": (
        hand(
            "Ann posts an ante of 2; Bo posts an ante of 2; Cy posts an ante of 1 and go all in; "
            f"Bo posts a small blind of 5; Ann calls 10; Bo folds; Uncalled bet of 5 returned to Ann; {ACES_WIN}; "
            "Ann collected 15 from pot",
            "Ann 100 Bo 100 Cy 1",
        ),
        (108, 93, 0),
    ),
    "a short big blind": (
        hand(
            "Bo posts a small blind of 5; Cy posts a big blind of 3 and go all in ; Ann calls 10; Bo folds; "
            f"Uncalled bet of 5 returned to Ann; {ACES_WIN}; Ann collected 13 from pot",
            "Ann 100 Bo 100 Cy 3",
        ),
        (108, 95, 0),
    ),
    "a straddle": (
        hand(
            f"{BLINDS}; Ann posts a straddle of 20; Bo folds; Cy folds; Uncalled bet of 10 returned to Ann; "
            "Ann collected 25 from pot"
        ),
        (115, 95, 90),
    ),
    "the small blind's straddle, heads-up": (
        hand(
            f"{blinds('Ann', 'Bo')}; Ann posts a straddle of 20; Bo calls 20; Ann checks; Flop:  [2♣, 7♦, 9♣]; "
            "Bo folds; "
            "Ann collected 40 from pot",
            "Ann 100 Bo 100",
        ),
        (120, 80),
    ),
    "missed blinds, the small one dead": (
        hand(
            f"{BLINDS}; Ann posts a missing small blind of 5; Ann posts a missed big blind of 10; Ann checks; "
            "Bo folds; "
            "Cy folds; Ann collected 30 from pot"
        ),
        (115, 95, 90),
    ),
    "a missed big blind on top of the small blind": (
        hand(f"{BLINDS}; Bo posts a missed big blind of 10; Ann folds; Bo checks; Cy folds; Bo collected 20 from pot"),
        (100, 110, 90),
    ),
    "a dead button and a dead small blind": (
        hand(
            "Dead Small Blind; Bo posts a big blind of 10; Cy calls 10; Ann folds; Bo checks; Flop:  [2♣, 7♦, 9♣]; "
            "Bo folds; Cy collected 20 from pot",
            dealer=None,
        ),
        (100, 90, 110),
    ),
    "a bomb pot": (
        hand(
            f"{BOMB}; Flop:  [2♣, 7♦, 9♣]; Bo bets 10; Cy folds; Ann folds; Uncalled bet of 10 returned to Bo; "
            "Bo collected 60 from pot"
        ),
        (80, 140, 80),
    ),
    "a second run, and cards shown one at a time": (
        hand(
            f"{ALL_IN}; Ann chooses to  run it twice.; Ann shows a A♠.; Ann shows a A♥.; Cy shows a K♠, K♥.; {BOARD}; "
            "Flop (second run):  [K♣, 4♦, 5♣]; Turn (second run): K♣, 4♦, 5♣ [Q♦]; "
            "River (second run): K♣, 4♦, 5♣, Q♦ [8♥]; "
            "Ann collected 103 from pot; "
            "Cy collected 102 from pot with Three of a Kind on the second run  (combination: K♠)"
        ),
        (103, 95, 102),
    ),
    "the better hand mucked, and shown afterwards": (
        hand(f"{ALL_IN}; Cy shows a K♠, K♥.; {BOARD}; Cy collected 205 from pot", after="Ann shows a A♠, A♥."),
        (0, 95, 205),
    ),
    "a short raise that puts everyone all-in": (
        hand(
            f"{BLINDS}; Ann raises to 40; Bo folds; Cy raises to 50; Ann calls 50 and go all in; {ACES_WIN}; "
            "Ann collected 105 from pot",
            "Ann 50 Bo 100 Cy 100",
        ),
        (105, 95, 50),
    ),
    "the call of an all-in written as a raise": (
        hand(f"{ALL_IN.replace('Cy calls', 'Cy raises to')}; {ACES_WIN}; Ann collected 205 from pot"),
        (205, 95, 0),
    ),
    "the words of 2020": (
        "-- starting hand #1 (dealer: Ann) --; Players stacks: Ann (100) | Bo (100) | Cy (60); "
        f"{BLINDS}; Ann raises with 30; Bo calls with 30; Cy raises and all in with 60; Ann calls with 60; Bo folds; "
        f"{BOARD.lower().replace('j', 'J')}; Cy wins 150 with Pair, K's (hand: K♠, K♥); -- ending hand #1 --",
        (40, 70, 150),
    ),
    "an uncalled bet among the winnings": (
        hand(f"{BLINDS}; Ann raises with 30; Bo folds; Cy folds; Ann gained 45"),
        (115, 95, 90),
    ),
}


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_is_played_to_its_stacks(name):
    text, stacks = HANDS[name]
    [record] = poker_now.read(log(text))
    assert (check_hand(record).message, check_hand(record).stacks) == (None, stacks)
    assert assert_sound(record)


@pytest.mark.parametrize(
    ("play", "status", "words"),
    [
        (f"{ALL_IN}; {ACES_WIN}; Cy collected 205 from pot", "mismatch", "Cy wins nothing, not 205"),
        (
            f"{ALL_IN}; Cy shows a K♠, K♥.; {BOARD}; Ann collected 205 from pot with Pair",
            "mismatch",
            "Ann wins nothing",
        ),
        (f"{ALL_IN}; {ACES_WIN}; Ann collected 200 from pot", "mismatch", "205 went into the pot"),
        (f"{ALL_IN}; {BOARD}; Ann collected 205 from pot", "unfinished", "cards that are not known"),
        (f"{BLINDS}; Ann raises to 40; Bo folds; Cy raises to 50", "illegal", "the minimum raise is to 70"),
        (f"{BLINDS}; Ann raises to 40; Bo raises to 40", "illegal", "the minimum raise is to 70"),
        (f"{BLINDS}; Ann posts a straddle of 30", "unsupported", "two big blinds"),
        (f"{BLINDS}; Ann calls plenty", "unreadable", "line 12: "),
        (f"{BLINDS}; Di folds", "unreadable", "was not dealt in"),
        (f"{BLINDS}; Flop:  [2?, 7?, 9?]", "unreadable", "the suits were lost"),
    ],
)
def test_a_bad_hand_is_named_and_the_next_is_read(play, status, words):
    bad, good = verdicts(log(hand(play), walk(2)))
    assert (bad.hand, bad.status, good.status) == ("1", status, "ok")
    assert words in bad.message


@pytest.mark.parametrize(
    ("stacks", "actions"),
    [([100, 100, 50], '"p3 cbr 40", "p1 f", "p2 cbr 50"'), ([100, 100, 50], '"p3 cbr 50", "p1 cbr 50"')],
)
def test_its_rulings_do_not_reach_phh(stacks, actions):
    [record] = phh.read(f"""
        variant = "NT"
        antes = [0, 0, 0]
        blinds_or_straddles = [5, 10, 0]
        min_bet = 10
        starting_stacks = {stacks}
        actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", {actions}]
    """)
    assert check_hand(record).status == "illegal"


def test_newer_lines():
    assert [(each.status, each.stacks, each.in_cents) for each in verdicts(NEWER_LINES)] == [
        ("ok", (2130, 1940, 1930), True),
        ("ok", (2130, 1940, 1930), True),
        ("unfinished", None, True),
    ]
    first, second, third = poker_now.read(NEWER_LINES)
    assert first.setting.people[1:] == (Person("id:-bbbbbbbbb", "Ben @ home"), Person("id:cccccccccc", "Zoë folds"))
    assert (first.setting.seats, first.setting.line, first.setting.tournament) == ((1, 4, 10), 56, None)
    assert NEWER_LINES.split("\n")[first.setting.line - 1].startswith('"-- starting hand #1')
    assert (second.double_board, third.stakes.variant) == (True, "omaha-5-hi-lo")
    assert [len(of_kind(assert_sound(first), kind)) for kind in (engine.Bounty, engine.Rabbit)] == [1, 1]


def test_the_downloaders_cards_are_in_no_move():
    [record] = poker_now.read(log(walk(own="A♠, 10♥")))
    assert record.setting.downloaders_cards == ("As", "Th")
    assert {card for event in of_kind(assert_sound(record), engine.Dealt) for card in event.cards} == {"??"}
    [damaged] = verdicts(log(walk(own="Q♠, 1♥")))
    assert damaged.status == "unreadable"
    assert "Q♠" not in damaged.message


def test_a_short_blind_is_of_the_last_change():
    play = "Bo posts a small blind of 4 and go all in; Cy posts a big blind of 4 and go all in; Ann folds"
    change = "The game's big blind was changed from 10 to 40."
    _, short = poker_now.read(log(walk(), change, hand(play, "Ann 100 Bo 4 Cy 4", number=2)))
    assert (short.stakes.small_blind, short.stakes.big_blind) == (5, 40)


def test_someone_who_signs_in_keeps_one_key():
    change = 'The player "Cy @ new" changed the ID from cy to new because authenticated login.'
    hands = poker_now.read(log(walk(), change, walk(2, "Ann 100 Bo 95 Cy 105").replace("Cy", '"Cyd @ new"')))
    assert [each.setting.people[2] for each in hands] == [Person("id:new", "Cy"), Person("id:new", "Cyd")]


def rounded(rows):
    return [[entry, at, f"{int(order):.2E}"] for entry, at, order in rows]


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(rounded(rows), ";"),
        lambda rows: saved(rounded(rows[::-1]), "\t"),
        lambda rows: saved(rounded(sorted(rows, key=lambda row: row[1]))),
        lambda rows: saved([[entry, "3/9/2024 20:00", order] for entry, _, order in rows]),
        lambda rows: saved([[",".join(row)] for row in rows]),
        lambda rows: saved(rows).replace("♠", "â™ ").replace("♥", "â™¥"),
        lambda rows: saved(rows) + saved(rows[5:]),
        lambda rows: "Friday\n\n" + saved(rows) + '"The player ""Di @ d',
    ],
    ids=["semicolons", "oldest first", "sorted by time", "local times", "one column", "garbled", "joined", "torn"],
)
def test_a_log_that_was_saved_again_reads_the_same(save):
    rows = rows_of(walk(), hand(f"{ALL_IN}; {ACES_WIN}; Ann collected 205 from pot", number=2))
    assert format_of(save(rows)) == "poker-now"
    assert [each.stacks for each in verdicts(save(rows))] == [(100, 95, 105), (205, 95, 0)]


def test_a_log_that_begins_in_a_hand_gives_the_rest():
    cut, whole = verdicts(saved(rows_of(walk(7), walk(8))[:-3]))
    assert (cut.hand, cut.status, whole.status) == ("7", "unreadable", "ok")
    assert "the log begins in the middle of this hand" in cut.message


def test_a_hand_without_its_first_line_does_not_spoil_the_one_before():
    found = verdicts(log(walk(), walk(2).partition("; ")[2], walk(3)))
    assert [(each.hand, each.status) for each in found] == [("1", "ok"), ("2", "unreadable"), ("3", "ok")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("entry,at,order\n", "holds no hand"),
        (json_file(), "holds no hand"),
        (json_file(json_hand(JSON_WALK, startedAt="today")), "startedAt"),
    ],
)
def test_a_file_without_a_hand_says_why(text, words):
    [refusal] = verdicts(text)
    assert (format_of(text), refusal.status) == ("poker-now", "unreadable")
    assert words in refusal.message


def test_phh_leaves_out_a_straddle_by_the_small_blind():
    [record] = poker_now.read(log(HANDS["the small blind's straddle, heads-up"][0]))
    with pytest.raises(Inexpressible, match="straddle"):
        FORMATS["phh"].write(exported(engine.replay(assert_sound(record))))


def test_other_files_are_not_taken_for_it():
    ledger = "player_nickname,player_id,session_start_at,buy_in\nAnn,ann,2024-03-09T20:00:00.000Z,100\n"
    assert not any(map(poker_now.recognizes, [ledger, "entry,order,name\n1,2,Ann\n", '{"ohh": {"hands": []}}', ""]))


@pytest.mark.parametrize(("limit", "words"), [("MAX_HANDS", "limit of 0 hands"), ("MAX_MEGABYTES", "limit of 0 MB")])
def test_a_file_over_a_limit_is_refused_whole(monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 0)
    for text in log(walk()), json_file(json_hand(JSON_WALK)):
        [refusal] = verdicts(text)
        assert (refusal.hand, refusal.status) == (None, "unreadable")
        assert words in refusal.message


FLOP = {"type": 9, "turn": 1, "run": 1, "cards": ["2c", "7d", "9c"]}


@pytest.mark.parametrize(
    ("events", "fields", "stacks"),
    [
        ([(1, 1, 2), (1, 2, 2), (1, 3, 2), *JSON_WALK[:-1], (10, 3, 16)], {"ante": 2}, (98, 93, 109)),
        ([*JSON_WALK[:2], (6, 1, 20), (11, 2), (11, 3), (16, 1, 10), (10, 1, 25)], {"straddleSeat": 1}, (115, 95, 90)),
        (
            [
                *(
                    {"type": kind, "seat": seat, "value": 20, "bombPot": True}
                    for kind, seat in ((1, 2), (7, 3), (7, 1))
                ),
                *(FLOP, FLOP | {"run": 2, "cards": ["Ac", "Kd", "Qc"]}, (11, 2), (11, 3), (10, 1, 60)),
            ],
            {"bombPot": True, "doubleBoard": True, "gameType": "omaha"},
            (140, 80, 80),
        ),
        (JSON_WALK, {"dealerSeat": 9}, (100, 95, 105)),
    ],
    ids=["antes", "straddle", "bomb pot on two boards", "dead button"],
)
def test_json_forced_bets(events, fields, stacks):
    [verdict] = verdicts(json_file(json_hand(events, **fields)))
    assert (verdict.message, verdict.stacks) == (None, stacks)


def test_a_least_bet_that_is_logged_as_a_call_is_a_bet():
    events = [*JSON_WALK[:3], (7, 2, 10), (0, 3), FLOP, (7, 2, 10), (11, 3), (16, 2, 10), (10, 2, 20)]
    [record] = poker_now.read(json_file(json_hand(events)))
    assert [event.action for event in of_kind(assert_sound(record), engine.Acted)][-2:] == [Action.RAISE, Action.FOLD]


def test_json_gives_the_downloaders_cards_to_them_and_shows_only_what_was_shown():
    events = [*JSON_WALK, {"type": 12, "seat": 3, "cards": [None, "7d"]}]
    night = poker_now.read_night(json_file(json_hand(events, cards={"Ann": ["As", "Th"], "Cy": [None, "7d"]})))
    [record] = night.hands
    assert [move.cards for move in record.moves if isinstance(move, HoleCards)] == [
        ("As", "Th"),
        ("??", "??"),
        ("??", "7d"),
    ]
    assert [(event.seat, event.cards) for event in of_kind(assert_sound(record), engine.Shown)] == [(3, ["7d"])]
    assert night.summary.downloader.known == "id:ann"


def test_a_bad_json_hand_gives_its_line():
    text = json_file(
        json_hand(JSON_WALK),
        json_hand(JSON_WALK, (100, "lots", 100), number=2),
        json_hand(JSON_WALK, number=3),
        indent=1,
    )
    first, bad, last = poker_now.read(text)
    assert (check_hand(first).status, bad.name, bad.status, check_hand(last).status) == ("ok", "2", "unreadable", "ok")
    assert text.split("\n")[bad.line].strip() == '"number": "2",'
    assert bad.message.startswith(f"line {bad.line}: ")
    assert "not the whole" in verdicts(text[:-9])[0].message
