"""Rebuilds a hand from its events."""

from collections.abc import Sequence

from msgspec.structs import replace

from . import rituals
from .all_in import answer
from .boards import board_cards_needed
from .cards import BOARD_CARDS, UNKNOWN
from .errors import BrokenInvariant, Refusal
from .events import Act, Acted, Answered, Board, Bounty, Dealt, Event, Rabbit, Shown, Started, Won
from .hand import deal, stacked_deck, step
from .setup import Setup
from .state import Hand, Step


def replay(events: Sequence[Event]) -> Hand:
    """Play the recorded actions again with the recorded cards. Cards that the events do not give are unknown.

    Payments are worked out afresh, so a history is sound when it and the rebuilt hand have the `same_events`.
    """
    if not events or not isinstance(start := events[0], Started):
        raise BrokenInvariant("the history does not begin with the start of a hand")
    hand = deal(start.setup, _deck(start.setup, events), at=start.at).state
    for event in events:
        if again := _do_again(hand, event):
            what, result = again
            if isinstance(result, Refusal):
                raise BrokenInvariant(f"{what} cannot be replayed: {result.message}")
            hand = result.state
    return hand


def _do_again(hand: Hand, event: Event) -> tuple[str, Step | Refusal] | None:
    """None for an event that follows from others, as a showdown's hands and a second board's rabbit do."""
    match event:
        case Acted(seat, action):
            act = Act(seat, action, event.to, event.cause, event.at, event.offline)
            return f"seat {seat}'s {action}", step(hand, act)
        case Answered(seat, on, cause):
            return f"seat {seat}'s answer", answer(hand, seat, on=on, cause=cause, at=event.at)
        case Shown(seat, cards) if not hand.player(seat).shown:
            return f"seat {seat}'s show", rituals.show_cards(hand, seat, cards, at=event.at)
        case Rabbit(seat, run=0):
            return f"seat {seat}'s rabbit hunt", rituals.hunt_rabbit(hand, seat, at=event.at)
        case Bounty(seat) if not any(isinstance(each, Bounty) for each in hand.events):
            gone = {player.seat for player in hand.players} - {payment.seat for payment in event.payments}
            return f"seat {seat}'s bounty", rituals.collect_bounty(hand, gone=gone, at=event.at)
    return None


def _deck(setup: Setup, events: Sequence[Event]) -> list[str]:
    holes: dict[int, list[str]] = {entrant.seat: [] for entrant in setup.entrants}
    runs: tuple[list[str], list[str]] = [], []
    for event in events:
        if isinstance(event, Dealt | Shown):
            holes[event.seat] += [card for card in event.cards or () if card not in holes[event.seat]]
        elif isinstance(event, Board | Rabbit):
            runs[event.run].extend(event.cards)
    size, needed = setup.variant.hole_cards, board_cards_needed(setup)
    board = _padded(_padded(runs[0], BOARD_CARDS) + runs[1], needed)
    deck = stacked_deck(setup, {seat: _padded(cards, size) for seat, cards in holes.items()}, board)
    return deck[: size * len(holes) + needed]


def _padded(cards: list[str], size: int) -> list[str]:
    return cards + [UNKNOWN] * (size - len(cards))


def same_events(these: Sequence[Event], those: Sequence[Event]) -> bool:
    """Whether two histories agree. A winning hand counts by its five cards, whatever it was called at the time."""
    return list(map(_unnamed, these)) == list(map(_unnamed, those))


def _unnamed(event: Event) -> Event:
    if isinstance(event, Won):
        return replace(event, shares=[replace(share, hand=None) for share in event.shares])
    return event
