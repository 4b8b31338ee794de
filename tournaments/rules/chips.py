"""Real chips: what they can pay, how an amount is made up of them, and when the small ones leave play."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise

from accounts.words.phrases import phrase
from tournaments.rules import colours
from tournaments.rules.structures import Level

# A comfortable pile. A chip worth half of the next one does little that the next cannot, so fewer will do.
PILE, HALF_PILE = 10, 5
# The search keeps a bit for each amount up to the wanted one, counted in the chips' common divisor.
LARGEST_SEARCH = 200_000


@dataclass(frozen=True, order=True)
class Chip:
    value: int
    colour: str

    @property
    def name(self) -> str:
        return colours.name_of(self.colour)

    @property
    def colour_word(self) -> str:
        return colours.in_a_sentence(self.colour)

    def __str__(self) -> str:
        return phrase("chip", "{colour} {value}", colour=self.colour_word, value=self.value)


Chips = dict[Chip, int]  # How many of each: a whole set, or one stack.


@dataclass(frozen=True)
class ColourUp:
    index: int  # Of the level or break at whose start the chip leaves.
    chip: Chip
    into: Chip
    takes: int = field(default=0, compare=False)  # The most of `into` that it needs from the case, once counted.


def worth(chips: Chips) -> int:
    return sum(chip.value * count for chip, count in chips.items())


def can_pay(amount: int, values: Iterable[int]) -> bool:
    """Whether chips of these values, as many as it takes, come to exactly the amount."""
    ordered = tuple(sorted(values))
    return amount % ordered[0] == 0 or amount >= _least_by_remainder(ordered).get(amount % ordered[0], math.inf)


def holds(chips: Chips, amount: int) -> bool:
    """Whether some of these very chips come to exactly the amount."""
    return not amount or _make_up(amount, chips, {}) is not None


def unpayable(level: Level, values: Sequence[int]) -> list[int]:
    return [amount for amount in (level.small_blind, level.big_blind, level.ante) if not can_pay(amount, values)]


def needed(chips: Iterable[Chip], levels: Sequence[Level]) -> list[Chip]:
    """The chips from the smallest that any of these levels needs, upwards."""
    kept = sorted(chips)
    while len(kept) > 1 and not any(unpayable(level, [chip.value for chip in kept[1:]]) for level in levels):
        del kept[0]
    return kept


def starting_stack(amount: int, chips: Chips, *, players: int, levels: Sequence[Level]) -> Chips | None:
    """The same stack for every player, with a pile of each small chip, or None if the set holds no such thing."""
    useful = needed(chips, levels)
    piles = {
        chip: HALF_PILE if chip != useful[0] and larger.value <= 2 * chip.value else PILE
        for chip, larger in pairwise(useful)
    }
    share = {chip: count // players for chip, count in chips.items()}
    return _make_up(amount, {chip: share[chip] for chip in useful}, piles) or _make_up(amount, share, piles)


def purchases(amount: int, chips: Chips, *, wanted: int) -> list[tuple[int, Chips]]:
    """Up to `wanted` rebuys or the like in large chips, as runs of so many with one make-up. One run if possible."""
    if alike := _make_up(amount, {chip: count // wanted for chip, count in chips.items()}, {}):
        return [(wanted, alike)]
    runs = []
    while wanted and (stack := _make_up(amount, chips, {})):
        times = min(wanted, *(chips[chip] // count for chip, count in stack.items()))
        runs.append((times, stack))
        chips, wanted = without(chips, stack, times), wanted - times
    return runs


def without(chips: Chips, stack: Chips, times: int) -> Chips:
    return {chip: count - stack.get(chip, 0) * times for chip, count in chips.items()}


def colour_ups(chips: Chips, levels: Sequence[Level], *, smallest: Chip, in_play: int) -> list[ColourUp]:
    """A chip may leave after the last level that needs it, if the set's larger chips can stand for all in play."""
    kept = [chip for chip in sorted(chips) if chip >= smallest]
    leaving: list[tuple[int, Chip]] = []
    index = 1
    while len(kept) > 1 and worth({chip: chips[chip] for chip in kept[1:]}) >= in_play:
        larger = [chip.value for chip in kept[1:]]
        index = max([index, *(place + 1 for place, level in enumerate(levels) if unpayable(level, larger))])
        if all(level.is_break for level in levels[index:]):
            break
        leaving.append((index, kept.pop(0)))

    def into(index: int, chip: Chip) -> Chip:
        staying = [later for when, later in leaving if when > index] + kept
        return next((larger for larger in staying if larger.value % chip.value == 0), staying[0])

    return [ColourUp(index, chip, into(index, chip)) for index, chip in leaving]


def _make_up(amount: int, available: Chips, piles: Chips) -> Chips | None:
    """From the smallest chip up, the count nearest its pile that leaves an amount which the larger ones can make."""
    chips = sorted(chip for chip, count in available.items() if count and chip.value <= amount)
    unit = math.gcd(*(chip.value for chip in chips))
    if not chips or amount % unit or amount > min(worth(available), unit * LARGEST_SEARCH):
        return None
    rest = amount // unit
    sums = [1]  # Bit n of sums[k] says whether the k largest chips can make n units.
    for chip in reversed(chips):
        sums.append(_add(sums[-1], chip.value // unit, available[chip], up_to=rest))
    if not sums.pop() >> rest & 1:
        return None
    stack, size = {}, rest // 8 + 1
    for chip in chips:
        step, bits = chip.value // unit, sums.pop()
        least, larger = (rest - bits.bit_length()) // step, bits.to_bytes(size, "little")
        counts = _nearest_first(piles.get(chip, 0), least=least, most=min(available[chip], rest // step))
        remainders = ((count, rest - count * step) for count in counts)
        stack[chip] = next(count for count, left in remainders if larger[left // 8] >> left % 8 & 1)
        rest -= stack[chip] * step
    return {chip: count for chip, count in stack.items() if count}


def _nearest_first(pile: int, *, least: int, most: int) -> Iterator[int]:
    """The counts worth trying. None at all is the last choice where a pile is wanted."""
    near = sorted(range(1, min(2 * pile, most) + 1), key=lambda count: abs(count - pile))
    far = range(max(2 * pile + 1, least), most + 1)
    return chain(near, far, [0]) if pile else chain([0], far)


def _add(sums: int, step: int, count: int, *, up_to: int) -> int:
    """The sums with up to `count` more chips. Lots of 1, 2, 4 and so on reach every count in a few shifts."""
    count, lot = min(count, up_to // step), 1
    while count:
        lot = min(lot, count)
        sums |= sums << lot * step
        count, lot = count - lot, lot * 2
    return sums & (2 << up_to) - 1


@lru_cache(maxsize=256)
def _least_by_remainder(values: tuple[int, ...]) -> dict[int, int]:
    """The least amount that can be paid for each remainder of the smallest value, which then pays all above it."""
    least = {0: 0}
    reached = [0]
    for amount in reached:
        for more in (amount + value for value in values[1:]):
            if more < least.get(more % values[0], math.inf):
                least[more % values[0]] = more
                reached.append(more)
    return least
