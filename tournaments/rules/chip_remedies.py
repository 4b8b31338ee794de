"""What would fit, when a set is too small for an evening. Each answer has been dealt out in full, without a fault."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tournaments.rules.chip_dealing import TALLEST_STACK, Evening, deal
from tournaments.rules.chips import Chip, Chips, can_pay, unpayable
from tournaments.rules.structure_builder import LEAST_DEPTH, MOST_DEPTH, preset_for
from tournaments.rules.structures import PRESETS, Level, blinds_from

_MOST_OF_A_COLOUR = 10_000  # That a club can enter.
_ROLL = 25  # As chips are sold.
_ROUND_STACKS: list[int] = [
    digits * 10**power for power in range(1, 8) for digits in (10, 15, 20, 25, 30, 40, 50, 60, 80)
]


@dataclass(frozen=True)
class OtherStack:
    amount: int
    purchases_too: bool  # Every purchase is of that amount too.
    needs_preset: bool  # The evening's own blinds do not suit it.


def most_players(evening: Evening) -> int | None:
    fewer = range(evening.players - 1, 1, -1)
    return _first(fewer, lambda players: _fits(replace(evening, players=players, late=0)))


def smaller_stack(evening: Evening) -> OtherStack | None:
    """Blinds follow the stack until they are edited, so it must fit a preset, and is best if it fits both."""
    values = [chip.value for chip in evening.chips]
    own_blind = blinds_from(evening.structure, 0).big_blind
    found = None
    for amount in (each for each in reversed(_ROUND_STACKS) if evening.stack / 100 <= each < evening.stack):
        if found and amount < LEAST_DEPTH * own_blind:
            break
        presets = [preset_for(preset, stack=amount, chips=values) for preset in PRESETS.values()]
        if not LEAST_DEPTH <= amount / presets[0][0].big_blind <= MOST_DEPTH:
            continue
        shrunk = [replace(purchase, amount=amount) for purchase in evening.purchases]
        for purchases_too, purchases in enumerate([evening.purchases, shrunk] if shrunk else [()]):
            smaller = replace(evening, stack=amount, purchases=purchases)
            if all(_fits(replace(smaller, structure=blinds)) and _can_pay(blinds, values) for blinds in presets):
                if amount >= LEAST_DEPTH * own_blind and _fits(smaller):
                    return OtherStack(amount, bool(purchases_too), needs_preset=False)
                found = found or OtherStack(amount, bool(purchases_too), needs_preset=True)
    return found


def chips_to_add(evening: Evening) -> Chips | None:
    """From plenty of every colour down to as few as will do, the smallest first."""
    stacks = evening.entries * (1 + sum(purchase.each for purchase in evening.purchases))
    chips = {chip: max(count, min(stacks * TALLEST_STACK, _MOST_OF_A_COLOUR)) for chip, count in evening.chips.items()}
    if not _fits(replace(evening, chips=chips)):
        return None
    for chip in sorted(chips):
        chips[chip] = _fewest(replace(evening, chips=chips), chip, owned=evening.chips[chip])
    return {chip: count - evening.chips[chip] for chip, count in sorted(chips.items()) if count > evening.chips[chip]}


def _fewest(evening: Evening, chip: Chip, *, owned: int) -> int:
    def is_enough(count: int) -> bool:
        return _fits(replace(evening, chips=evening.chips | {chip: count}))

    plenty = evening.chips[chip]
    return owned if is_enough(owned) else _first(range(owned + _ROLL, plenty, _ROLL), is_enough) or plenty


def _first(numbers: range, fits: Callable[[int], bool]) -> int | None:
    """By halving. Fitting is not strictly in order, but what is returned has been tried."""
    place = bisect_left(numbers, True, key=fits)
    return numbers[place] if place < len(numbers) else None


def _fits(evening: Evening) -> bool:
    """An amount that no chips come to has a warning of its own."""
    values = [chip.value for chip in evening.chips]
    dealt = deal(replace(evening, purchases=[each for each in evening.purchases if can_pay(each.amount, values)]))
    return dealt is not None and not any(dealt.faults)


def _can_pay(levels: Sequence[Level], values: Sequence[int]) -> bool:
    return not any(unpayable(level, values) for level in levels)
