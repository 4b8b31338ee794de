"""Turns a hand that was replayed with players 1, 2, 3 into one of the club's: its seats, members, time and cards."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tables import engine
from tables.history.importing.likeness import hole_cards
from tables.history.recording import setup_of


def fits(events: Sequence[engine.Event], seat: int, cards: Sequence[str]) -> bool:
    """Whether this seat could have been dealt these cards, by all else that the hand shows."""
    holes = hole_cards(events)
    elsewhere = {card for event in events if isinstance(event, engine.Board | engine.Rabbit) for card in event.cards}
    elsewhere.update(*(held for other, held in holes.items() if other != seat))
    is_a_hand = len(set(cards)) == setup_of(events).variant.hole_cards
    return is_a_hand and holes[seat] <= set(cards) and elsewhere.isdisjoint(cards)


def with_cards(events: list[engine.Event], seat: int, cards: Sequence[str]) -> list[engine.Event]:
    """Unchanged if they do not fit, or are known already."""
    if not fits(events, seat, cards) or hole_cards(events)[seat] == set(cards):
        return events
    # Cards that were shown keep their order, which a replay takes from the deal.
    return _dealt(events, seat, list(dict.fromkeys([*_shown(events, seat), *cards])))


def without_hidden_cards(events: list[engine.Event], seats: Iterable[int]) -> list[engine.Event]:
    size = setup_of(events).variant.hole_cards
    for seat in seats:
        events = _dealt(events, seat, [*_shown(events, seat), *[engine.UNKNOWN] * size][:size])
    return events


def _shown(events: Sequence[engine.Event], seat: int) -> list[str]:
    shows = (event for event in events if isinstance(event, engine.Shown) and event.seat == seat)
    return [card for show in shows for card in show.cards if card != engine.UNKNOWN]


def _dealt(events: list[engine.Event], seat: int, cards: list[str]) -> list[engine.Event]:
    return [
        replace(event, cards=cards) if isinstance(event, engine.Dealt) and event.seat == seat else event
        for event in events
    ]


def cast(events: Sequence[engine.Event], seats: Sequence[int], members: Sequence[int], at: int) -> list[engine.Event]:
    """`seats` and `members` go by the order of the deal."""
    setup = setup_of(events)
    players = [entrant.seat for entrant in setup.dealing_order()]
    seat_of = dict(zip(players, seats, strict=True))
    started = engine.Started(_setup(setup, seat_of, dict(zip(players, members, strict=True))), at=at)
    return [started, *(replace(event, at=at, **_reseated(event, seat_of)) for event in events[1:])]


def _setup(setup: engine.Setup, seat_of: Mapping[int, int], member_of: Mapping[int, int]) -> engine.Setup:
    entrants = [engine.Entrant(seat_of[each.seat], member_of[each.seat], each.stack) for each in setup.entrants]
    return replace(
        setup,
        positions=_positions(setup, seat_of),
        entrants=sorted(entrants, key=lambda entrant: entrant.seat),
        posts=[(seat_of[player], kind) for player, kind in setup.posts],
        recorded=setup.recorded and engine.Recorded([seat_of[player] for player in setup.recorded.concede]),
        run_twice=[seat_of[player] for player in setup.run_twice],
        ask_twice=[seat_of[player] for player in setup.ask_twice],
    )


def _positions(setup: engine.Setup, seat_of: Mapping[int, int]) -> engine.Positions:
    """A dead button is put with whoever acts last, and a dead small blind on an empty seat."""
    big_blind = seat_of[setup.positions.big_blind]
    empty = big_blind - 1 if big_blind > 1 and big_blind - 1 not in seat_of.values() else max(seat_of.values()) + 1
    button = seat_of[setup.dealing_order()[-1].seat]
    return engine.Positions(button, seat_of.get(setup.positions.small_blind, empty), big_blind)


def _reseated(event: engine.Event, seat_of: Mapping[int, int]) -> dict[str, Any]:
    def moved(parts: Sequence[Any]) -> list[Any]:
        return [replace(part, seat=seat_of[part.seat]) for part in parts]

    match event:
        case engine.Board() | engine.Started() | engine.Rabbit(seat=engine.NOBODY):
            return {}
        case engine.Asked():
            return {"seats": [seat_of[player] for player in event.seats]}
        case engine.Won():
            return {"eligible": [seat_of[player] for player in event.eligible], "shares": moved(event.shares)}
        case engine.Ended():
            return {"stacks": sorted(moved(event.stacks), key=lambda final: final.seat)}
        case engine.Bounty():
            return {"seat": seat_of[event.seat], "payments": moved(event.payments)}
    return {"seat": seat_of[event.seat]}
