"""Ways for the last players to divide the prizes that are still to be won, which are listed first prize first."""

from collections import defaultdict
from collections.abc import Sequence

from accounts.amounts import apportion
from accounts.words.phrases import phrase

MAX_ICM_PLAYERS = 10
_CERTAIN = 1 << 128  # A chance of one. What is lost in dividing it stays far below one minor unit.


def most_reserve(prizes: Sequence[int], players: int) -> int:
    """The most that can be left to play for: first prize may come down to second, and no lower."""
    first, second, *_ = [*prizes[:players], 0, 0]
    return first - second


def icm(stacks: Sequence[int], prizes: Sequence[int], *, reserve: int = 0) -> list[int]:
    """Each stack's worth by Malmuth-Harville: the best open place goes to a player in proportion to their chips."""
    if len(stacks) > MAX_ICM_PLAYERS:
        raise ValueError(phrase("icm_too_many", "An ICM deal is for at most {most} players.", most=MAX_ICM_PLAYERS))
    dealt = _prizes_to_divide(stacks, prizes, reserve)
    if not any(dealt):
        return dealt
    worth = [0] * len(stacks)
    # The order of those already placed does not matter, so ten players are 1,024 sets and not 3,628,800 orders.
    chances = {frozenset(range(len(stacks))): _CERTAIN}
    for prize in dealt:
        following: dict[frozenset[int], int] = defaultdict(int)
        for unplaced, chance in chances.items():
            chips = sum(stacks[player] for player in unplaced)
            for player in unplaced:
                takes_it = chance * stacks[player] // chips
                worth[player] += takes_it * prize
                following[unplaced - {player}] += takes_it
        chances = following
    return apportion(sum(dealt), worth)


def by_chips(stacks: Sequence[int], prizes: Sequence[int], *, reserve: int = 0) -> list[int]:
    """Each player gets the lowest prize, which they are sure of, and the rest goes in proportion to chips."""
    dealt = _prizes_to_divide(stacks, prizes, reserve)
    sure = dealt[-1]
    return [sure + part for part in apportion(sum(dealt) - sure * len(stacks), stacks)]


def _prizes_to_divide(stacks: Sequence[int], prizes: Sequence[int], reserve: int) -> list[int]:
    """One prize a player, with the reserve taken off the first."""
    if not stacks or min(stacks) <= 0:
        raise ValueError(phrase("deal_without_chips", "Everyone in a deal must have chips."))
    if len(prizes) > len(stacks):
        raise ValueError(phrase("more_prizes_than_players", "There are more prizes than players."))
    if reserve < 0:
        raise ValueError(phrase("reserve_negative", "The amount left to play for cannot be negative."))
    if reserve > most_reserve(prizes, len(stacks)):
        raise ValueError(
            phrase(
                "reserve_above_gap",
                "The amount left to play for cannot be more than the gap between first and second prize.",
            )
        )
    first, *others = [*prizes, *[0] * (len(stacks) - len(prizes))]
    return [first - reserve, *others]
