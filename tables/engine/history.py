"""Rebuilds a hand from its events."""

from collections.abc import Sequence

from msgspec.structs import replace

from .cards import HOLE_CARDS, UNKNOWN
from .errors import BrokenInvariant, Refusal
from .events import Act, Acted, Board, Dealt, Event, Shown, Started, Won
from .hand import board_cards_needed, deal, stacked_deck, step
from .showdown import show
from .state import Hand


def replay(events: Sequence[Event]) -> Hand:
    """Play the recorded actions again with the recorded cards. Cards that the events do not give are unknown.

    Payments are worked out afresh, so a history is sound when it and the rebuilt hand have the `same_events`.
    """
    if not events or not isinstance(start := events[0], Started):
        raise BrokenInvariant("the history does not begin with the start of a hand")
    holes = {entrant.seat: [UNKNOWN] * HOLE_CARDS for entrant in start.setup.entrants}
    holes |= {event.seat: event.cards for event in events if isinstance(event, Dealt | Shown) and event.cards}
    board = [card for event in events if isinstance(event, Board) for card in event.cards]
    needed = board_cards_needed(start.setup)
    board += [UNKNOWN] * (needed - len(board))
    deck = stacked_deck(start.setup, holes, board)[: HOLE_CARDS * len(holes) + needed]

    hand = deal(start.setup, deck, at=start.at).state
    for event in events:
        if isinstance(event, Acted):
            result = step(hand, Act(event.seat, event.action, event.to, event.cause, event.at, event.offline))
            if isinstance(result, Refusal):
                raise BrokenInvariant(f"seat {event.seat}'s {event.action} cannot be replayed: {result.message}")
            hand = result.state
        elif isinstance(event, Shown) and not hand.player(event.seat).shown:  # A showdown's hands are up already.
            result = show(hand, event.seat, at=event.at)
            if isinstance(result, Refusal):
                raise BrokenInvariant(f"seat {event.seat}'s show cannot be replayed: {result.message}")
            hand = result.state
    return hand


def same_events(these: Sequence[Event], those: Sequence[Event]) -> bool:
    """Whether two histories agree. A winning hand counts by its five cards, whatever it was called at the time."""
    return list(map(_unnamed, these)) == list(map(_unnamed, those))


def _unnamed(event: Event) -> Event:
    if isinstance(event, Won):
        return replace(event, shares=[replace(share, hand=None) for share in event.shares])
    return event
