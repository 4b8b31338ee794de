"""An imported hand has "??" for each card that its file lacks. Pages leave such a card face down."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tables import engine
from tables.engine import UNKNOWN


def faces(cards: Iterable[str], size: int = 0) -> list[str | None]:
    """As they are drawn, with None for a back. Backs are added to make up `size`."""
    drawn = [None if card == UNKNOWN else card for card in cards]
    return drawn + [None] * (size - len(drawn))


def known(cards: Iterable[str] | None) -> list[str]:
    return [card for card in cards or () if card != UNKNOWN]


def with_known_holes(events: Sequence[engine.Event]) -> list[engine.Event]:
    """The same, with only the hole cards that are known. A show of none of them is left out."""
    kept: list[engine.Event] = []
    for event in events:
        if isinstance(event, engine.Dealt):
            kept.append(replace(event, cards=known(event.cards) or None))
        elif not isinstance(event, engine.Shown):
            kept.append(event)
        elif cards := known(event.cards):
            kept.append(replace(event, cards=cards))
    return kept
