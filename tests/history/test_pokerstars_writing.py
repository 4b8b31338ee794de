"""PokerStars text as Burncard writes it, and reads it back."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tables import engine
from tables.engine import Act, Action, AnteKind, Entrant, Limit, Positions, PostKind, Setup, Stakes
from tables.history.check import check_hand
from tables.history.formats import pokerstars
from tables.history.formats.exported import ExportedHand, Inexpressible
from tables.history.formats.pokerstars.wording import hand_name, roman, safe_names
from tables.history.formats.pokerstars.writing import write

ODD_NAMES = [
    "Ann", "Ann: folds", "Ann ", "Seat 3: Bo (5 in chips)", "*** SUMMARY ***", "x\nPokerStars Hand #9: y", "Ann said",
    'Bo said, "hi"', "Dealt to Ann [As Ah]", "Ann collected 5 from pot", "Hand cancelled", "Zoë 🂡", "\u2028", "Seat",
    "a:", "/\\x[]", "Table 'x'", "Total pot 5", "Uncalled bet (5) returned to Ann", "O\u2019Neil", "Ann Lee", "wo :D",
]  # fmt: skip


def exported(state, names=None, viewer=None, reveal=False, **facts):
    return ExportedHand(
        events=engine.visible_events(state.events, viewer, reveal=reveal),
        names=names or {1: "Ann", 2: "Bo", 3: "Cy"},
        viewer_seat=viewer,
        id=41,
        number=7,
        started_at=datetime(2025, 3, 1, 14, 5, 9, tzinfo=UTC),
        table_name="Table 1",
        table_size=10,
        **facts,
    )


def side_pot_hand(**options):
    entrants = [Entrant(1, 1, 300), Entrant(2, 2, 1000), Entrant(3, 3, 800)]
    setup = Setup(Stakes(25, 50), Positions(1, 2, 3), entrants, **options)
    holes = {1: ["As", "Ah"], 2: ["Ks", "Kh"], 3: ["6s", "6h"]}
    deck = engine.stacked_deck(setup, holes, ["2c", "7d", "9c", "Jd", "3h", "6c", "6d", "Qh", "8s", "4d"])
    state = engine.deal(setup, deck, at=0).state
    for act in (Act(1, Action.RAISE, 300), Act(2, Action.RAISE, 1000), Act(3, Action.CALL)):
        state = engine.step(state, act).state
    return state


def random_hand(seed):
    rng = random.Random(seed)
    ring = rng.sample(range(1, 11), rng.randint(2, 8))
    ring.sort()
    turn = rng.randrange(len(ring))
    ring = ring[turn:] + ring[:turn]
    positions = Positions(ring[0], ring[0], ring[1]) if len(ring) == 2 else Positions(*ring[:3])
    if len(ring) > 3 and rng.random() < 0.3:
        ring.pop(rng.randrange(2))  # A dead button or small blind.
    stakes = Stakes(
        rng.choice([0, 4, 5, 10]), 10, rng.choice([0, 0, 3, 10]), rng.choice(list(AnteKind)), rng.choice(list(Limit)),
        muck_beaten=rng.random() < 0.5,
    )  # fmt: skip
    entrants = [Entrant(seat, seat, rng.randint(1, rng.choice([15, 100, 500]))) for seat in sorted(ring)]
    kinds = (PostKind.LIVE_BIG_BLIND, PostKind.DEAD_SMALL_BLIND)
    others = [seat for seat in ring if seat not in (positions.small_blind, positions.big_blind)]
    posts = [(seat, kind) for seat in others for kind in kinds if rng.random() < 0.1]
    if (straddler := engine.straddler(Setup(stakes, positions, entrants, posts))) and rng.random() < 0.2:
        posts.append((straddler, PostKind.STRADDLE))
    bomb_pot = 20 if not posts and rng.random() < 0.1 else 0
    setup = Setup(stakes, positions, entrants, posts, bomb_pot=bomb_pot, run_twice=ring if rng.random() < 0.2 else ())
    state = engine.deal(setup, rng.sample(engine.DECK, 52), at=0).state
    while options := engine.options(state):
        free = engine.default_action(state) == Action.CHECK
        act = Act(state.to_act, rng.choice([Action.FOLD, *[Action.CHECK if free else Action.CALL] * 2]))
        if options.min_raise_to and rng.random() < 0.25:
            act = Act(state.to_act, Action.RAISE, rng.randint(options.min_raise_to, options.max_raise_to))
        state = engine.step(state, act).state
    if (winner := engine.may_show(state)) and rng.random() < 0.3:
        state = engine.show(state, winner, at=0).state
    names = dict(zip(ring, rng.sample(ODD_NAMES, len(ring)), strict=True))
    currency = rng.choice([None, "USD", "EUR", "CHF"])
    return state, exported(state, names, rng.choice([None, *ring]), reveal=rng.random() < 0.2, currency=currency)


def test_a_cash_hand_is_written_line_for_line_as_the_site_would():
    assert write(exported(side_pot_hand(), viewer=2, currency="USD")).rstrip().splitlines() == [
        "PokerStars Hand #41:  Hold'em No Limit ($0.25/$0.50 USD) - 2025/03/01 9:05:09 ET",
        "Table 'Table 1' 10-max Seat #1 is the button",
        "Seat 1: Ann ($3 in chips)",
        "Seat 2: Bo ($10 in chips)",
        "Seat 3: Cy ($8 in chips)",
        "Bo: posts small blind $0.25",
        "Cy: posts big blind $0.50",
        "*** HOLE CARDS ***",
        "Dealt to Bo [Ks Kh]",
        "Ann: raises $2.50 to $3 and is all-in",
        "Bo: raises $7 to $10 and is all-in",
        "Cy: calls $7.50 and is all-in",
        "Uncalled bet ($2) returned to Bo",
        "*** FLOP *** [2c 7d 9c]",
        "*** TURN *** [2c 7d 9c] [Jd]",
        "*** RIVER *** [2c 7d 9c Jd] [3h]",
        "*** SHOW DOWN ***",
        "Bo: shows [Ks Kh] (a pair of Kings)",
        "Cy: shows [6s 6h] (a pair of Sixes)",
        "Ann: shows [As Ah] (a pair of Aces)",
        "Bo collected $10 from side pot",
        "Ann collected $9 from main pot",
        "*** SUMMARY ***",
        "Total pot $19 Main pot $9. Side pot $10. | Rake $0",
        "Board [2c 7d 9c Jd 3h]",
        "Seat 1: Ann (button) showed [As Ah] and won ($9) with a pair of Aces",
        "Seat 2: Bo (small blind) showed [Ks Kh] and won ($10) with a pair of Kings",
        "Seat 3: Cy (big blind) showed [6s 6h] and lost with a pair of Sixes",
    ]


def test_a_tournament_hand_gives_its_buy_in_and_level():
    text = write(exported(side_pot_hand(), tournament_id=5, buy_in=2000, buy_in_currency="EUR", level=14))
    assert text.startswith(
        "PokerStars Hand #41: Tournament #5, €20.00+€0.00 EUR Hold'em No Limit - Level XIV (25/50)"
        " - 2025/03/01 9:05:09 ET\nTable '5 1' 10-max Seat #1 is the button\n"
    )


def test_a_hand_run_twice_gives_both_boards_and_both_results():
    lines = write(exported(side_pot_hand(run_twice=[1, 2, 3]))).splitlines()
    assert "*** SECOND TURN *** [6c 6d Qh] [8s]" in lines
    assert "SECOND Board [6c 6d Qh 8s 4d]" in lines
    assert (
        "Seat 3: Cy (big blind) showed [6s 6h] and lost with a pair of Sixes, and won (950) with four of a kind, Sixes"
    ) in lines


@pytest.mark.parametrize(
    ("currency", "decimals", "stakes", "buy_in"),
    [
        ("USD", 2, "$0.25/$0.50 USD", "$20.00+$0.00 USD"),
        ("EUR", 2, "€0.25/€0.50 EUR", "€20.00+€0.00 EUR"),
        ("GBP", 2, "£0.25/£0.50 GBP", "£20.00+£0.00 GBP"),
        ("CAD", 2, "$0.25/$0.50 CAD", "$20.00+$0.00 CAD"),
        ("INR", 2, "₹0.25/₹0.50 INR", "₹20.00+₹0.00 INR"),
        ("AUD", 2, "$0.25/$0.50", "$20.00+$0.00"),
        ("CHF", 2, "0.25/0.50", "20.00+0.00"),
        ("JPY", 0, "25/50", "2000+0"),
    ],
)
def test_a_title_names_only_a_currency_that_trackers_know(currency, decimals, stakes, buy_in):
    cash = write(exported(side_pot_hand(), currency=currency, decimals=decimals))
    tournament = write(
        exported(side_pot_hand(), tournament_id=5, buy_in=2000, buy_in_currency=currency, decimals=decimals)
    )

    assert f"No Limit ({stakes}) - " in cash
    assert f"Tournament #5, {buy_in} Hold'em" in tournament
    assert [check_hand(hand).status for hand in pokerstars.read(cash + tournament)] == ["ok", "ok"]


def test_yen_are_not_written_as_cents():
    assert "Seat 1: Ann (300 in chips)" in write(exported(side_pot_hand(), currency="JPY", decimals=0))


def test_what_the_format_cannot_hold_is_refused():
    hand = exported(side_pot_hand())
    with pytest.raises(Inexpressible, match="KWD"):
        write(replace(hand, currency="KWD", decimals=3))
    with pytest.raises(Inexpressible, match="finished"):
        write(replace(hand, events=hand.events[:5]))


def test_seeded_hands_with_odd_names_read_back_to_the_same_stacks_and_hide_unseen_cards():
    for seed in range(600):
        state, hand = random_hand(seed)
        text = write(hand)
        [record] = pokerstars.read(text)
        verdict = check_hand(record)
        stacks = tuple(state.player(entrant.seat).stack for entrant in state.setup.entrants)
        assert (verdict.status, verdict.stacks) == ("ok", stacks), f"seed {seed}: {verdict.message}\n{text}"
        for event in hand.events:
            if isinstance(event, engine.Dealt) and not event.cards and not state.player(event.seat).shown:
                assert " ".join(state.player(event.seat).cards) not in text


def test_ordinary_names_are_kept_and_clashing_ones_stay_apart():
    names = {1: "Zoë O'Neil", 2: "Ann: folds", 3: "Ann:\nfolds", 4: "\u200b"}
    assert safe_names(names) == {1: "Zoë O'Neil", 2: "Ann:_folds", 3: "Ann:_folds_3", 4: "Player"}


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("As 2d 3c 4h 5s", "a straight, Ace to Five"),
        ("2s 2d 2c Kh Ks", "a full house, Deuces full of Kings"),
        ("Qs Qd 8c 8h As", "two pair, Queens and Eights"),
        ("Ks 9d 7c 4h 2s", "high card King"),
        ("As Ks Qs Js Ts", "a Royal Flush"),
    ],
)
def test_hands_are_named_in_the_sites_words(cards, name):
    assert hand_name(cards.split()) == name


def test_levels_are_roman_numerals():
    assert [roman(level) for level in (1, 4, 9, 29, 48)] == ["I", "IV", "IX", "XXIX", "XLVIII"]
