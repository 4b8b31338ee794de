"""A game as rows and forms name it, such as `omaha/pot-limit`, and how many players the deck serves in it."""

from collections.abc import Iterable
from typing import NamedTuple

from accounts.errors import Refused
from accounts.words.phrases import Phrase, phrase
from tables.engine import VARIANTS, Discipline, Limit, Variant


def code_of(game: Discipline) -> str:
    return f"{game.variant}/{game.limit}"


GAMES = {code_of(game): game for game in (Discipline(name, limit) for name in VARIANTS for limit in Limit)}


def usual_limit(variant: Variant) -> Limit:
    """More hole cards bring hands closer together, so those games are played pot-limit."""
    return Limit.POT_LIMIT if variant.hole_cards > 2 else Limit.NO_LIMIT


class Spread(NamedTuple):
    """What one hand takes from the deck."""

    variant: Variant
    double_board: bool = False

    @property
    def seats(self) -> int:
        return self.variant.seats(2 if self.double_board else 1)

    def too_many(self, size: int) -> Phrase:
        if self.double_board:
            return phrase(
                "deck_too_small_for_two_boards",
                "{game} with a double board has cards for {most} seats, and the table has {size}.",
                game=self.variant.worded(),
                most=self.seats,
                size=size,
            )
        return phrase(
            "deck_too_small",
            "{game} has cards for {most} seats, and the table has {size}.",
            game=self.variant.worded(),
            most=self.seats,
            size=size,
        )


def require_cards(spreads: Iterable[Spread], size: int) -> None:
    """Empty seats count, so that no deal can fail however the table fills."""
    widest = min(spreads, key=lambda spread: spread.seats)
    if size > widest.seats:
        raise Refused(widest.too_many(size), code="deck")
