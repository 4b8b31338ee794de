"""The games. A variant says how many cards a player holds, how a hand is made, and whether a low shares the pot.

Whatever ranks a hand asks the variant for its cards: nothing else joins hole cards to a board.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from accounts.words.phrases import Phrase, Wording, wording

from .cards import BOARD_CARDS, DECK, HAND_CARDS
from .lows import best_low
from .ranking import rank

Cards = tuple[str, ...]


@dataclass(frozen=True)
class Variant:
    name: str  # Stored hands hold it, so it never changes.
    title: Wording
    rule: Wording  # For the help card.
    hole_cards: int
    from_hole: int | None = None  # How many hole cards a hand must use. None allows any number.
    has_low: bool = False

    def worded(self) -> Phrase:
        return Phrase.of(f"variant_{self.name}", self.title, {})

    def seats(self, boards: int = 1) -> int:
        """How many players one deck serves, which may be more than a table seats."""
        return (len(DECK) - BOARD_CARDS * boards) // self.hole_cards

    def high(self, hole: Sequence[str], board: Sequence[str]) -> Sequence[str]:
        """The cards to give `rank`, `best_five` or `made_hand`. The board may be short."""
        if self.from_hole is None:
            return [*hole, *board]
        return _best_high(tuple(hole), tuple(board), self.from_hole)

    def low(self, hole: Sequence[str], board: Sequence[str]) -> list[str] | None:
        """The five cards of the best low, the highest first. None if there is none."""
        return best_low(_hands(hole, board, self.from_hole)) if self.has_low else None


HOLDEM = Variant(
    "holdem",
    wording("Hold'em"),
    wording("Your hand is the best five of your two cards and the board."),
    hole_cards=2,
)
OMAHA = Variant(
    "omaha",
    wording("Omaha"),
    wording("Your hand is exactly two of your four cards and three from the board."),
    hole_cards=4,
    from_hole=2,
)
OMAHA_HI_LO = Variant(
    "omaha-hi-lo",
    wording("Omaha high-low"),
    wording("Your high and your low are each exactly two of your four cards and three from the board."),
    hole_cards=4,
    from_hole=2,
    has_low=True,
)
OMAHA_5 = Variant(
    "omaha-5",
    wording("Five-card Omaha"),
    wording("Your hand is exactly two of your five cards and three from the board."),
    hole_cards=5,
    from_hole=2,
)
OMAHA_5_HI_LO = Variant(
    "omaha-5-hi-lo",
    wording("Five-card Omaha high-low"),
    wording("Your high and your low are each exactly two of your five cards and three from the board."),
    hole_cards=5,
    from_hole=2,
    has_low=True,
)

VARIANTS = {variant.name: variant for variant in (HOLDEM, OMAHA, OMAHA_HI_LO, OMAHA_5, OMAHA_5_HI_LO)}


def _hands(hole: Sequence[str], board: Sequence[str], from_hole: int | None) -> list[Cards]:
    if from_hole is None:
        return list(combinations([*hole, *board], HAND_CARDS))
    shared = list(combinations(board, min(HAND_CARDS - from_hole, len(board))))
    return [own + others for own in combinations(hole, from_hole) for others in shared]


@lru_cache(maxsize=4096)  # Every action names every player's hand again, and each is the best of up to a hundred.
def _best_high(hole: Cards, board: Cards, from_hole: int) -> Cards:
    return max(_hands(hole, board, from_hole), key=rank)
