"""What stays the same of a hand in every format. Players go by their place in the deal, from the button's left."""

from collections.abc import Sequence
from hashlib import blake2b
from math import gcd
from typing import NamedTuple

from tables import engine
from tables.history.recording import first_board, setup_of

# With fewer cards than these and no flop, two hands of a large archive may be alike by chance.
_TELLING_CARDS = 6


class Likeness(NamedTuple):
    shape: int  # A checksum of the stacks, the betting and the board.
    telling: bool  # Whether no other hand is likely to look the same. One walk is much like another.
    holes: str  # Each player's known cards, as "AsKd,,7c". They may be hidden ones.


def likeness_of(events: Sequence[engine.Event]) -> Likeness:
    setup = setup_of(events)
    order = setup.dealing_order()
    places = {entrant.seat: place for place, entrant in enumerate(order)}
    acts = [event for event in events if isinstance(event, engine.Acted)]
    amounts = [setup.stakes.big_blind, *(entrant.stack for entrant in order), *(act.to for act in acts)]
    unit = gcd(*amounts)  # One file's 25 chips are another's $25.00.
    board = first_board(events)
    essence = [amount // unit for amount in amounts], [(places[act.seat], act.action.value) for act in acts], board
    shape = int.from_bytes(blake2b(repr(essence).encode(), digest_size=8).digest(), signed=True)
    holes = hole_cards(events)
    telling = any(card != engine.UNKNOWN for card in board) or sum(map(len, holes.values())) >= _TELLING_CARDS
    return Likeness(shape, telling, ",".join("".join(sorted(holes[seat])) for seat in places))


def hole_cards(events: Sequence[engine.Event]) -> dict[int, set[str]]:
    """By seat, those that the events give."""
    holes: dict[int, set[str]] = {}
    for event in events:
        if isinstance(event, engine.Dealt | engine.Shown):
            holes.setdefault(event.seat, set()).update(card for card in event.cards or () if card != engine.UNKNOWN)
    return holes


def cards_in(text: str) -> list[str]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]


def holes_agree(these: str, those: str) -> bool:
    """Whether each player's cards are the same, as far as both know them."""
    for one, other in zip(these.split(","), those.split(","), strict=True):
        fewer, more = sorted((set(cards_in(one)), set(cards_in(other))), key=len)
        if not fewer <= more:
            return False
    return True
