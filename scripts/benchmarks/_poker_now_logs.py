"""A zip of made-up Poker Now logs: weekly cash nights among the same friends, each hand played by the engine."""

import csv
import io
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tables import engine
from tables.engine import Action

HANDS_A_NIGHT = 200
FRIENDS = [f'"Friend {number} @ friend{number:04}"' for number in range(1, 19)]
SEATS = range(1, 7)
BUY_IN = 4000
STAKES = engine.Stakes(10, 20)
FIRST_NIGHT = datetime(2015, 1, 2, 19, tzinfo=UTC)
_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))


def write_zip(path: Path, hands: int) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for night, before in enumerate(range(0, hands, HANDS_A_NIGHT)):
            archive.writestr(f"poker_now_log_{night}.csv", _log(night, min(HANDS_A_NIGHT, hands - before)))


def _log(night: int, hands: int) -> str:
    start, rows = FIRST_NIGHT + timedelta(weeks=night), []
    for count, entry in enumerate(_entries(random.Random(night), hands)):
        at = start + timedelta(seconds=3 * count)
        rows.append([entry, f"{at:%Y-%m-%dT%H:%M:%S}.000Z", int(at.timestamp()) * 100_000])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([["entry", "at", "order"], *reversed(rows)])
    return text.getvalue()


def _entries(rng: random.Random, hands: int) -> Iterator[str]:
    """The first friend is always there, and downloads the log."""
    names = dict(zip(SEATS, [FRIENDS[0], *rng.sample(FRIENDS[1:], len(SEATS) - 1)], strict=True))
    stacks = dict.fromkeys(SEATS, 0)
    for number in range(1, hands + 1):
        for seat in [seat for seat in SEATS if not stacks[seat]]:
            stacks[seat] = BUY_IN
            yield f"The admin approved the player {names[seat]} participation with a stack of {BUY_IN}."
            yield f"The player {names[seat]} joined the game with a stack of {BUY_IN}."
        positions = engine.Positions(*(SEATS[(number + step) % len(SEATS)] for step in range(3)))
        state = _play(
            engine.Setup(STAKES, positions, [engine.Entrant(seat, seat, stacks[seat]) for seat in SEATS]), rng
        )
        yield f"-- starting hand #{number}  (No Limit Texas Hold'em) (dealer: {names[positions.button]}) --"
        yield "Player stacks: " + " | ".join(f"#{seat} {names[seat]} ({stacks[seat]})" for seat in SEATS)
        yield f"Your hand is {_cards(state.player(SEATS[0]).cards)}"
        yield from _play_by_play(state, names)
        yield f"-- ending hand #{number} --"
        stacks = {seat: state.player(seat).stack for seat in SEATS}
        yield from (f"The player {names[seat]} quits the game with a stack of 0." for seat in SEATS if not stacks[seat])
    yield from (
        f"The player {names[seat]} quits the game with a stack of {stacks[seat]}." for seat in SEATS if stacks[seat]
    )


def _play(setup: engine.Setup, rng: random.Random) -> engine.Hand:
    state = engine.deal(setup, rng.sample(engine.DECK, len(engine.DECK)), at=0).state
    while state.to_act and (options := engine.options(state)):
        roll, action, to = rng.random(), engine.default_action(state), None
        if roll < 0.16 and options.min_raise_to and options.max_raise_to:
            shoves = roll < 0.002  # About one hand in thirty is all-in before the flop, as on real nights.
            action, to = (
                Action.RAISE,
                options.max_raise_to if shoves else min(2 * options.min_raise_to, options.max_raise_to),
            )
        elif action == Action.FOLD and roll < 0.45:
            action = Action.CALL
        step = engine.step(state, engine.Act(state.to_act, action, to))
        assert isinstance(step, engine.Step)
        state = step.state
    return state


def _play_by_play(state: engine.Hand, names: dict[int, str]) -> Iterator[str]:
    board: list[str] = []
    for event in state.events:
        all_in = " and go all in" if getattr(event, "all_in", False) else ""
        match event:
            case engine.Posted():
                yield f"{names[event.seat]} posts a {event.kind.replace('-', ' ')} of {event.amount}{all_in}"
            case engine.Acted(action=Action.FOLD | Action.CHECK):
                yield f"{names[event.seat]} {event.action}s"
            case engine.Acted():
                verb = "calls" if event.action == Action.CALL else "bets" if event.opening else "raises to"
                yield f"{names[event.seat]} {verb} {event.to}{all_in}"
            case engine.Board():
                yield f"{event.street.title()}: {_cards(board)} [{_cards(event.cards)}]"
                board += event.cards
            case engine.Returned():
                yield f"Uncalled bet of {event.amount} returned to {names[event.seat]}"
            case engine.Shown():
                yield f"{names[event.seat]} shows a {_cards(event.cards)}."
            case engine.Won():
                yield from (f"{names[share.seat]} collected {share.amount} from pot" for share in event.shares)


def _cards(cards: list[str]) -> str:
    return ", ".join(card[0].replace("T", "10") + _SUITS[card[1]] for card in cards)
