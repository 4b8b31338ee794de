"""What we export, `hands check` and PokerKit read back to the same result."""

import os
import random
import re
import tomllib
from collections import Counter, defaultdict

import pokerkit
import pytest

from tables import engine
from tables.engine import Action, Limit, PostKind
from tables.history.check import check_file, check_hand, play_hand
from tables.history.export.files import FORMATS, write_many
from tables.history.formats import ohh, phh, pokerstars
from tables.history.formats.phh.writing import write
from tables.history.formats.record import Answer, Rabbit, Show, ShowAfter

from .random_hands import NAMES, exported, play_out, random_hand

HANDS = int(os.environ.get("BURNCARD_TEST_ROUND_TRIP", "1000"))
READERS = {"phh": phh.read, "pokerstars": pokerstars.read, "ohh": ohh.read}
HOUSE = (
    "double board",
    "run twice",
    "agreed",
    "declined",
    "rabbit",
    "bounty",
    "some cards shown",
    "shown after a fold",
)


def check(tmp_path, hands, name):
    path = tmp_path / name
    path.write_text("".join(write_many(hands, FORMATS[name])), encoding="utf-8")
    return list(check_file(path))


def features(state):
    setup = state.setup
    yield setup.stakes.limit
    yield from {event.kind for event in state.events if isinstance(event, engine.Posted)}
    if any(isinstance(event, engine.Won) and event.pot for event in state.events):
        yield "side pot"
    if setup.positions.small_blind not in [entrant.seat for entrant in setup.entrants]:
        yield "no small blind"
    if setup.bomb_pot:
        yield "bomb pot"
    yield setup.stakes.variant
    if len(state.boards) > 1:
        yield "double board" if setup.double_board else "run twice"
    for event in state.events:
        match event:
            case engine.Answered():
                yield "agreed" if event.on else "declined"
            case engine.Rabbit(run=0):
                yield "rabbit"
            case engine.Bounty() if event.amount:
                yield "bounty"
            case engine.Won(half=engine.Half.LOW, pot=0):
                yield "low"
            case engine.Shown() if not state.player(event.seat).shown:
                yield "some cards shown"
            case engine.Shown() if state.player(event.seat).folded:
                yield "shown after a fold"


def in_file_order(state, name):
    """PHH lists the players from the button's left, and the others by seat."""
    return state.players if name == "phh" else sorted(state.players, key=lambda player: player.seat)


@pytest.fixture(scope="module")
def played():
    return [random_hand(seed) for seed in range(1, HANDS + 1)]


@pytest.fixture(scope="module")
def texts(played):
    return {name: "".join(write_many([hand for _, hand in played], FORMATS[name])) for name in FORMATS}


def test_the_seeded_hands_hold_every_game_and_ritual_and_every_kind_of_bet_and_pot(played):
    seen = Counter(feature for state, _ in played for feature in features(state))
    kinds = (*Limit, *PostKind, *engine.VARIANTS, *HOUSE, "low", "side pot", "no small blind", "bomb pot")
    assert all(seen[kind] > HANDS / 50 for kind in kinds), seen


@pytest.mark.parametrize("name", FORMATS)
def test_an_exported_hand_checks_to_the_stacks_that_it_was_played_to(name, played, texts, tmp_path):
    (tmp_path / name).write_text(texts[name], encoding="utf-8")
    verdicts = list(check_file(tmp_path / name))
    assert [verdict.hand for verdict in verdicts] == [str(hand.id) for _, hand in played]
    for (state, _), verdict in zip(played, verdicts, strict=True):
        players = in_file_order(state, name)
        assert (verdict.status, verdict.stacks) == ("ok", tuple(player.stack for player in players)), verdict


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_gives_back_the_game_the_boards_and_each_ritual(name, played, texts):
    for (state, _), record in zip(played, READERS[name](texts[name]), strict=True):
        players = in_file_order(state, name)
        number = {player.seat: place for place, player in enumerate(players, start=1)}
        moves = defaultdict(list)
        for move in record.moves:
            moves[type(move)].append(move)
        assert (record.stakes.variant, record.stakes.limit) == (state.setup.stakes.variant, state.setup.stakes.limit)
        assert record.double_board == state.setup.double_board or not (state.board or state.rabbits)
        assert [list(cards) for hunt in moves[Rabbit] for cards in hunt.boards] == state.rabbits
        answers = {number[event.seat]: event.on for event in state.events if isinstance(event, engine.Answered)}
        assert {answer.player: answer.on for answer in moves[Answer]} == answers
        shown = {(show.player, card) for show in moves[Show] + moves[ShowAfter] for card in show.cards}
        assert shown == {(number[player.seat], card) for player in players for card in public_cards(player)}


@pytest.mark.parametrize("name", FORMATS)
def test_an_imported_hand_with_its_unknown_cards_is_exported_to_the_same_stacks(name, played, texts):
    for (state, _), record in zip(played[:60], ohh.read(texts["ohh"]), strict=False):
        verdict, events = play_hand(record)
        names = dict(enumerate(record.names, start=1))
        text = FORMATS[name].write(exported(state, events=events, names=names, viewer_seat=1))
        again = check_hand(next(READERS[name](text)))
        assert (again.status, sorted(again.stacks or ())) == ("ok", sorted(verdict.stacks)), (record.name, again)


def public_cards(player):
    return player.cards if player.shown else player.showing


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_holds_every_card_that_its_reader_saw_and_no_other(name, played):
    for state, hand in played[: HANDS // 2]:
        own = [card for event in hand.events if isinstance(event, engine.Dealt) for card in event.cards or ()]
        public = [*map(public_cards, state.players), *state.boards, *state.rabbits]
        runs = re.findall(r"\b(?:[2-9TJQKA][cdhs])+\b", FORMATS[name].write(hand))
        assert {card for run in runs for card in re.findall("..", run)} == set(own).union(*public), hand.id


@pytest.mark.parametrize("name", [*NAMES, 'a"]\n[2]\nvariant = "PO', "tab\t\x7f\ufeff\xa0\u2028\U000e0001", "\\"])
def test_any_name_reads_back_from_phh_as_it_was(name):
    state, hand = random_hand(1)
    fields = tomllib.loads(write(exported(state, names=dict.fromkeys(hand.names, name), table_name=name)))
    assert {*fields["players"], fields["table"]} == {name}


@pytest.mark.parametrize(
    ("currency", "decimals", "big_blind"), [("USD", 2, "1.00"), ("JPY", 0, "100"), ("KWD", 3, "0.100")]
)
def test_money_is_written_in_its_currency_and_checked_in_its_smallest_unit(currency, decimals, big_blind, tmp_path):
    entrants = [engine.Entrant(1, 1, 100), engine.Entrant(2, 2, 100)]
    state = play_out(engine.Setup(engine.Stakes(100, 100), engine.Positions(1, 1, 2), entrants), random.Random(1))
    hand = exported(state, currency=currency, decimals=decimals)
    assert f"min_bet = {big_blind}\n" in write(hand)
    assert sum(check(tmp_path, [hand], "phh")[0].stacks) == 200


POKERKIT_GAMES = {
    ("holdem", Limit.NO_LIMIT),
    ("holdem", Limit.FIXED_LIMIT),
    ("omaha", Limit.POT_LIMIT),
    ("omaha-hi-lo", Limit.FIXED_LIMIT),
}


def pokerkit_is_an_oracle(state):
    """It differs on short forced bets, limit caps and half bets, odd chips, and equal blinds heads-up.

    It counts a dead blind short in pot-limit, and knows neither a second board nor the bounty.
    """
    stakes, raises = state.setup.stakes, 0
    if (stakes.variant, stakes.limit) not in POKERKIT_GAMES or {"double board", "run twice", "bounty"} & {
        *features(state)
    }:
        return False
    if stakes.limit == Limit.POT_LIMIT and "no small blind" in features(state):
        return False
    if len(state.players) == 2 and stakes.small_blind == stakes.big_blind:
        return False
    for event in state.events:
        match event:
            case engine.Posted(all_in=True):
                return False
            case engine.Acted(action=Action.RAISE, all_in=True) if stakes.limit == Limit.FIXED_LIMIT:
                return False
            case engine.Acted(action=Action.RAISE):
                raises += 1
                if raises > 2 and stakes.limit == Limit.FIXED_LIMIT:
                    return False
            case engine.Board():
                raises = 0
            case engine.Won() if len(event.shares) > 1 and (event.amount % len(event.shares) or event.pot):
                return False
    halves = {(event.pot, event.amount) for event in state.events if isinstance(event, engine.Won)}
    return len(halves) == len(dict(halves))  # Or the high had an odd chip.


@pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
def test_pokerkit_reads_our_phh_and_reaches_our_stacks(played):
    chosen = [(state, hand) for state, hand in played if pokerkit_is_an_oracle(state)]
    seen = {feature for state, _ in chosen for feature in features(state)}
    assert seen >= {*PostKind, *Limit, "side pot", "no small blind", "bomb pot"}
    assert seen >= {"omaha", "omaha-hi-lo", "low", "declined", "rabbit", "some cards shown", "shown after a fold"}
    histories = pokerkit.HandHistory.loads_all("".join(write_many([hand for _, hand in chosen], FORMATS["phh"])))
    for (state, hand), history in zip(chosen, histories, strict=True):
        print(f"seed {hand.id}")
        *_, end = history
        scale = 100 if hand.currency else 1
        assert not end.status
        assert [stack * scale for stack in end.stacks] == [player.stack for player in state.players]


def test_a_hand_left_out_of_pokerstars_text_spoils_no_other(tmp_path):
    in_fils = exported(random_hand(3)[0], id=99, currency="KWD", decimals=3)
    verdicts = check(tmp_path, [in_fils, random_hand(1)[1], in_fils, random_hand(2)[1], in_fils], "pokerstars")
    assert [(each.hand, each.status) for each in verdicts] == [("1", "ok"), ("2", "ok")]
    assert (tmp_path / "pokerstars").read_text("utf-8").count("# Hand 99 is left out: ") == 3
