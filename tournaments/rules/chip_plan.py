"""What a chip set means for one tournament: what to hand out, when to colour up, and what will not work."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tournaments.rules import chip_wording as say
from tournaments.rules import chips as rules
from tournaments.rules.chips import Chips, ColourUp
from tournaments.rules.structure_builder import LEAST_DEPTH, preset_for
from tournaments.rules.structures import PRESETS, Level, level_at, number_at

USUAL_PURCHASES = 2  # Of each kind for each player, unless the limit is lower.
FEWEST_SMALL_CHIPS = 4
TALLEST_STACK = 60
# Levels past the end of a structure count until all the chips come to this many big blinds.
LAST_BLINDS = 10

_ROUND_STACKS: list[int] = [
    digits * 10**power for power in range(1, 8) for digits in (10, 15, 20, 25, 30, 40, 50, 60, 80)
]


@dataclass(frozen=True)
class Purchase:
    name: str  # "Rebuy"
    plural: str  # "rebuys"
    amount: int
    limit: int | None

    @property
    def each(self) -> int:
        return min(self.limit or USUAL_PURCHASES, USUAL_PURCHASES)


@dataclass(frozen=True)
class Handout:
    name: str
    times: int
    stack: Chips
    then_smaller: bool = False  # More can be made after these, of the chips that remain.

    @property
    def amount(self) -> int:
        return rules.worth(self.stack)

    @property
    def title(self) -> str:
        return say.title(self.name, self.amount)


@dataclass(frozen=True, kw_only=True)
class Evening:
    chips: Chips
    structure: Sequence[Level]
    stack: int
    players: int
    late: int = 0  # Entries beyond `players`, made when the stacks had been handed out.
    purchases: Sequence[Purchase] = ()
    sold: int | None = None  # The chips in play, once it has started.

    @property
    def entries(self) -> int:
        return self.players + self.late

    @property
    def in_play(self) -> int:
        return self.sold or self.players * self.stack

    def levels(self) -> list[Level]:
        """The structure, and the levels after it that play might reach."""
        levels = list(self.structure)
        while (level := level_at(self.structure, len(levels))).big_blind * LAST_BLINDS <= self.in_play:
            levels.append(level)
        return levels

    def starting_stack(self) -> Chips | None:
        """As it was handed out, whatever has been sold since."""
        levels = replace(self, sold=None).levels()
        return rules.starting_stack(self.stack, self.chips, players=self.players, levels=levels)


@dataclass(frozen=True)
class Plan:
    handouts: list[Handout]
    warnings: list[str]


def plan(evening: Evening) -> Plan:
    warnings = unpayable_levels(evening.chips, evening.structure) or _unpayable_after_the_end(evening)
    if not (stack := evening.starting_stack()):
        return Plan([], [_no_stack(evening), *warnings])
    if awkward := _awkwardness(evening, stack):
        warnings.append(f"{awkward} {_remedies(evening)}")
    alike = min(evening.entries, *(evening.chips[chip] // count for chip, count in stack.items()))
    handouts = [Handout(say.STARTING_STACK, alike, stack)]
    left = rules.without(evening.chips, stack, alike)
    needs = [(purchase, purchase.each * evening.entries) for purchase in evening.purchases]
    if alike < evening.entries:
        needs.insert(0, (Purchase(*say.LATE_ENTRY, evening.stack, None), evening.entries - alike))
    for purchase, wanted in needs:
        runs = rules.purchases(purchase.amount, left, wanted=wanted)
        for times, bought in runs:
            left = rules.without(left, bought, times)
        if runs:
            handouts.append(Handout(purchase.name, *runs[0], then_smaller=len(runs) > 1))
        if (made := sum(times for times, _ in runs)) < wanted:
            warnings.append(_too_few_purchases(evening, purchase, wanted, made))
    return Plan(handouts, warnings)


def colour_ups(evening: Evening) -> list[ColourUp]:
    levels = evening.levels()
    smallest = min([*rules.needed(evening.chips, levels), *(evening.starting_stack() or ())])
    return rules.colour_ups(evening.chips, levels, smallest=smallest, in_play=evening.in_play)


def unpayable_levels(chips: Chips, levels: Sequence[Level], *, first_number: int = 1) -> list[str]:
    """One warning for them all, or none."""
    values = [chip.value for chip in chips]
    faults = [(index, amounts[0]) for index, level in enumerate(levels) if (amounts := rules.unpayable(level, values))]
    if not faults:
        return []
    index, amount = faults[0]
    number = number_at(levels, index) + first_number - 1
    return [say.unpayable(number, levels[index], later=len(faults) - 1, amount=amount, nearest=_nearest(amount, chips))]


def _unpayable_after_the_end(evening: Evening) -> list[str]:
    values = [chip.value for chip in evening.chips]
    if level := next((level for level in evening.levels() if rules.unpayable(level, values)), None):
        return [say.unpayable_after_the_end(level)]
    return []


def _nearest(amount: int, chips: Chips) -> int:
    return max(round(amount / min(chips).value), 1) * min(chips).value


def _no_such_amount(name: str, plural: str, amount: int, chips: Chips) -> str | None:
    if rules.can_pay(amount, (chip.value for chip in chips)):
        return None
    return say.inexact(name, plural, amount, _nearest(amount, chips))


def _no_stack(evening: Evening) -> str:
    if fault := _no_such_amount(say.STARTING_STACK, "", evening.stack, evening.chips):
        return fault
    fewer = range(1, evening.players)
    most = bisect_left(fewer, True, key=lambda players: not replace(evening, players=players).starting_stack())
    return f"{say.too_few_stacks(evening.players, made=most, stack=evening.stack)} {_remedies(evening)}"


def _awkwardness(evening: Evening, stack: Chips) -> str | None:
    smallest = rules.needed(evening.chips, evening.levels())[0]
    if (count := stack.get(smallest, 0)) < FEWEST_SMALL_CHIPS:
        return say.short_of_change(evening.players, smallest, count)
    if (pieces := sum(stack.values())) > TALLEST_STACK:
        return say.too_tall(evening.players, pieces)
    return None


def _remedies(evening: Evening) -> str:
    """Only what has been tried, and gives stacks that play well."""
    more = min(_top_ups(evening), key=lambda chips: sum(chips.values()), default=None)
    return say.remedies_for_stacks(_smaller_stack(evening), more)


def _good_stack(evening: Evening) -> Chips | None:
    stack = evening.starting_stack()
    return stack if stack and not _awkwardness(evening, stack) else None


def _smaller_stack(evening: Evening) -> int | None:
    values = [chip.value for chip in evening.chips]
    for amount in (each for each in reversed(_ROUND_STACKS) if evening.stack / 100 <= each < evening.stack):
        # Blinds follow the stack, so a smaller one may bring smaller chips into play.
        blinds = preset_for(PRESETS["standard"], stack=amount, chips=values)
        smaller = replace(evening, stack=amount, structure=blinds, sold=None)
        if amount >= LEAST_DEPTH * blinds[0].big_blind and _good_stack(smaller):
            return amount
    return None


def _top_ups(evening: Evening) -> Iterator[Chips]:
    """Chips to buy that would do: a few more of the smallest, and any number of one of the largest."""
    useful = [chip for chip in rules.needed(evening.chips, evening.levels()) if chip.value < evening.stack]
    for few, kinds, large in product((FEWEST_SMALL_CHIPS, rules.PILE), (1, 2), ([], useful[-1:], useful[-2:-1])):
        each = dict.fromkeys(useful[:kinds], few) | dict.fromkeys(large, TALLEST_STACK)
        chips = {chip: max(count, each.get(chip, 0) * evening.players) for chip, count in evening.chips.items()}
        if stack := _good_stack(replace(evening, chips=chips)):
            left = rules.without(evening.chips, stack, evening.players)
            yield {chip: -count for chip, count in left.items() if count < 0}


def _too_few_purchases(evening: Evening, purchase: Purchase, wanted: int, made: int) -> str:
    if fault := _no_such_amount(purchase.name, purchase.plural, purchase.amount, evening.chips):
        return fault
    fitting = max((chip for chip in evening.chips if purchase.amount % chip.value == 0), default=None)
    more = (wanted - made) * purchase.amount // fitting.value if fitting else 0
    shortage = say.too_few_purchases(purchase.name, purchase.plural, wanted=wanted, each=purchase.each, made=made)
    return f"{shortage} {say.remedies_for_purchases(fitting, more, may_shrink=not evening.sold)}"
