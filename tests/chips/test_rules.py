import random
from functools import cache
from itertools import pairwise, product

import pytest

from tables.engine import AnteKind
from tournaments.chips.models import COLOURS
from tournaments.chips.services import CASES
from tournaments.rules import chips as rules
from tournaments.rules.chip_plan import Evening, Purchase, colour_ups, plan
from tournaments.rules.chips import Chip
from tournaments.rules.structure_builder import Wishes, build, fit_to_chips, preset_for
from tournaments.rules.structures import PRESETS, Level, fault_in, level_at

SETS = [
    (25, 100, 500, 1000, 5000),
    (1, 5, 25, 100),
    (5, 10, 25, 50, 100),
    (10, 20, 50, 100),
    (20, 50, 250),
    (30, 70, 110),
    (100,),
]
BREAK = Level.a_break(600)


def set_of(values, counts):
    return {Chip(value, colour): count for value, count, colour in zip(values, counts, COLOURS, strict=False)}


def blinds(*smalls):
    return [Level(small, 2 * small, 0, 600) if small else BREAK for small in smalls]


def evening(**changes):
    usual = {"chips": CASES["500"], "stack": 10_000, "players": 9, "structure": blinds(25, 100, 500, 5000)}
    return Evening(**usual | changes)


def by_value(stack):
    return {chip.value: count for chip, count in stack.items()}


@cache
def payable(amount, values):
    """By trying every count, and so sharing nothing with the rules."""
    *smaller, largest = values
    if not smaller:
        return amount % largest == 0
    return any(payable(rest, tuple(smaller)) for rest in range(amount % largest, amount + 1, largest))


def amounts(levels):
    return {amount for level in levels for amount in (level.small_blind, level.big_blind, level.ante)}


def test_a_stack_is_found_exactly_when_one_exists_within_the_counts():
    rng = random.Random(1)
    for _ in range(150):
        values, players = rng.choice(SETS), rng.randint(2, 9)
        chips = set_of(values, [rng.randint(1, 5 * players) for _ in values])
        shares = product(*(range(0, count // players * chip.value + 1, chip.value) for chip, count in chips.items()))
        possible = set(map(sum, shares)) - {0}
        for amount in [*rng.sample(sorted(possible), min(len(possible), 4)), *rng.sample(range(5, 900, 5), 4)]:
            stack = rules.starting_stack(amount, chips, players=players, levels=blinds(rng.choice(values)))

            assert rules.can_pay(amount, values) == payable(amount, values), (amount, values)
            assert bool(stack) == (amount in possible), (amount, chips, players)
            if stack:
                assert rules.worth(stack) == amount
                assert min(rules.without(chips, stack, players).values()) >= 0


def test_a_stack_has_a_pile_of_each_small_chip_and_none_that_no_level_needs():
    assert by_value(evening(players=6).starting_stack()) == {25: 8, 100: 8, 500: 4, 1000: 7}
    assert min(evening(structure=blinds(100, 200, 5000)).starting_stack()).value == 100
    assert min(evening(structure=blinds(100, 125, 5000)).starting_stack()).value == 25


def test_purchases_come_in_large_chips_from_what_is_left():
    left = set_of([100, 500, 1000], [12, 4, 5])
    runs = rules.purchases(2000, left, wanted=9)

    assert [(times, by_value(stack)) for times, stack in runs] == [
        (2, {1000: 2}),
        (1, {500: 2, 1000: 1}),
        (1, {100: 10, 500: 2}),
    ]


def test_a_chip_leaves_at_the_break_after_its_last_blind_or_ante():
    structure = [*blinds(25, 100), Level(200, 400, 25, 600), *blinds(0, 300, 1000, 5000)]

    leaving = [(each.index, each.chip.value, each.into.value) for each in colour_ups(evening(structure=structure))]

    assert leaving == [(3, 25, 100), (5, 100, 1000), (5, 500, 1000), (6, 1000, 5000)]


def test_a_chip_stays_while_the_larger_ones_are_too_few_to_replace_it():
    assert [each.chip.value for each in colour_ups(evening(sold=320_000))] == [25, 100]


def test_a_chip_stays_for_the_levels_past_the_end_that_play_may_reach():
    structure = blinds(25, 100, 500)
    later = [level_at(structure, index) for index in range(3, 6)]
    gone = sum(each.index <= 3 for each in colour_ups(evening(structure=structure)))

    assert all(payable(amount, SETS[0][gone:]) for amount in amounts(later))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"stack": 10_010}, "cannot make a starting stack of exactly 10,010. Change it to 10,000."),
        ({"players": 60}, "too small for 60 players: it cannot give each the same stack of 10,000."),
        ({"players": 20, "chips": CASES["300"]}, "a stack would lack the small chips to play these blinds"),
        ({"players": 12, "chips": CASES["300"]}, "too small to colour up white 25 into red 100 on time"),
        ({"structure": blinds(25, 0, 60, 5000)}, "Level 2 (60/120) cannot be paid with these chips. Change 60 to 50."),
        ({"players": 14, "purchases": [Purchase("Rebuy", "rebuys", 10_000, None)]}, "28 rebuys, allowing 2 for each"),
        ({"purchases": [Purchase("Add-on", "add-ons", 1010, 1)]}, "cannot make add-ons of exactly 1,010"),
    ],
)
def test_what_will_not_work_is_said_in_words(changes, words):
    assert plan(evening()).warnings == []
    assert words in " ".join(plan(evening(**changes)).warnings)


def test_built_preset_and_fitted_levels_can_be_paid_with_the_chips_still_in_play():
    rng = random.Random(2)
    for _ in range(100):
        values = rng.choice(SETS)
        stack, players = values[0] * rng.choice([100, 400, 1000]), rng.choice([2, 9, 30])
        shape = {"players": players, "stack": stack, "minutes": rng.choice([60, 180, 360]), "level_minutes": 15}
        shape |= {"antes": rng.choice([None, *AnteKind]), "break_every": rng.choice([0, 60])}
        built = build(Wishes(smallest_chips=values, **shape))
        preset = preset_for(rng.choice(list(PRESETS.values())), stack=stack, chips=values)
        for levels in (built, preset):
            bigs = [level.big_blind for level in levels if not level.is_break]
            assert all(low < high <= 2 * low for low, high in pairwise(bigs)), (values, shape)
        for levels in (built, preset, fit_to_chips(build(Wishes(**shape)), values)):
            chips = set_of(values, [10_000] * len(values))
            leaving = colour_ups(Evening(chips=chips, structure=levels, stack=stack, players=players))

            assert fault_in(levels, stack=stack) is None, (values, shape)
            for gone, start in enumerate([0, *(each.index for each in leaving)]):
                assert all(payable(amount, values[gone:]) for amount in amounts(levels[start:])), (values, shape)
