"""Plays each plan out of its case, a chip at a time, with none of the rules' own arithmetic."""

import os
import random
import re
from collections import Counter
from dataclasses import replace

from tables.engine import AnteKind
from tests.chips.test_rules import SETS, amounts, by_value, payable, set_of
from tournaments.chips.services import CASES
from tournaments.rules.chip_plan import Evening, Purchase, colour_ups, plan
from tournaments.rules.structure_builder import Wishes, build, preset_for
from tournaments.rules.structures import PRESETS

SEEDS = int(os.environ.get("BURNCARD_TEST_CHIP_PLANS", "80"))
KINDS = [("Rebuy", "rebuys"), ("Re-entry", "re-entries"), ("Add-on", "add-ons")]


def home(chips, stack, preset="home"):
    return preset_for(PRESETS[preset], stack=stack, chips=[chip.value for chip in chips])


def random_evening(rng):
    values = rng.choice(SETS)
    chips = set_of(values, [rng.choice([25, 50, 50, 100, 150, 300]) for _ in values])
    chips = rng.choice([chips, chips, *CASES.values()])
    values, players = [chip.value for chip in chips], rng.choice([2, 4, 6, 8, 9, 10, 12, 14, 18, 25])
    stack = values[0] * rng.choice([40, 100, 200, 400, 800])
    wishes = Wishes(
        players=players,
        stack=stack,
        minutes=180,
        level_minutes=15,
        antes=rng.choice([None, *AnteKind]),
        break_every=60,
        smallest_chips=values,
    )
    return Evening(
        chips=chips,
        structure=rng.choice([build(wishes), home(chips, stack, rng.choice(list(PRESETS)))]),
        stack=stack,
        players=players,
        late=rng.choice([0, 0, 0, 2]),
        purchases=[
            Purchase(*kind, stack // rng.choice([1, 2]), rng.choice([None, 1])) for kind in KINDS if rng.random() < 0.25
        ],
    )


def sums_of(stack):
    sums = {0}
    for chip, count in stack.items():
        sums = {total + taken * chip.value for total in sums for taken in range(count + 1)}
    return sums


def play_out(evening, handouts, rng):
    """With all that the plan allows sold, with none of it, and with some."""
    leaving = colour_ups(evening)
    first, *later = handouts
    assert first.times >= evening.players
    assert sum(chip.value * count for chip, count in first.stack.items()) == evening.stack
    assert amounts(evening.structure[:1]) <= sums_of(first.stack)
    for sold in (lambda times: times), (lambda times: 0), (lambda times: rng.randint(0, times)):
        case, table = Counter(evening.chips), Counter()

        def take(chip, count, case=case, table=table):
            assert count <= case[chip], f"{count} of {chip} are needed, and {case[chip]} are left"
            case[chip] -= count
            table[chip] += count

        for stack, times in [(first.stack, first.times), *((each.stack, sold(each.times)) for each in later)]:
            for chip, count in stack.items():
                take(chip, count * times)
        for index, level in enumerate(evening.levels()):
            for each in (each for each in leaving if each.index == index):
                needed = -(-table.pop(each.chip, 0) * each.chip.value // each.into.value)
                assert needed <= each.takes
                take(each.into, needed)
            on_table = tuple(sorted(chip.value for chip in +table))
            in_set = tuple(chip.value for chip in evening.chips)
            assert all(payable(amount, on_table) for amount in amounts([level]) if payable(amount, in_set))


def shortage(told):
    return next((each for each in told.warnings if re.search("too small|each stack", each)), None)


def check_that_it_fits(evening, rng):
    told = plan(evening)
    assert shortage(told) is None
    play_out(evening, told.handouts, rng)
    handed_out = Counter()
    for each in told.handouts:
        handed_out[each.name] += each.times * sum(chip.value * count for chip, count in each.stack.items())
    assert handed_out["Starting stack"] + handed_out["Late entry"] == evening.entries * evening.stack
    for each in evening.purchases:
        if payable(each.amount, tuple(chip.value for chip in evening.chips)):
            assert handed_out[each.name] == (each.limit or 2) * evening.entries * each.amount


def as_advised(evening, warning):
    """The evening that each piece of advice leads to, by its words."""

    def number(text):
        return int(text.replace(",", ""))

    if players := re.search(r"The set is enough for ([\d,]+) players", warning):
        yield "players", replace(evening, players=number(players[1]), late=0)
    if advice := re.search(r"Start with ([\d,]*\d)([^.]*)", warning):
        smaller = replace(evening, stack=number(advice[1]))
        if "sell that many" in advice[2]:
            smaller = replace(smaller, purchases=[replace(each, amount=smaller.stack) for each in evening.purchases])
        if "preset" not in advice[2]:
            yield "stack", smaller
        yield "stack", replace(smaller, structure=home(evening.chips, smaller.stack))
    if asked := re.findall(r"([\d,]+) of the (\w+)", warning.partition(", add ")[2]):
        more = {colour: number(count) for count, colour in asked}
        chips = {chip: count + more.get(chip.colour, 0) for chip, count in evening.chips.items()}
        yield "chips", replace(evening, chips=chips)


def test_a_plan_is_dealt_from_the_case_or_says_what_would_fit():
    seen = Counter()
    for seed in range(SEEDS):
        print("Seed", seed)
        rng = random.Random(seed)
        evening = random_evening(rng)
        told = plan(evening)
        if (warning := shortage(told)) is None:
            check_that_it_fits(evening, rng)
            seen["fits"] += 1
            continue
        if told.handouts:
            play_out(evening, told.handouts, rng)
        else:
            assert colour_ups(evening) == []
        advised = list(as_advised(evening, warning))
        assert advised or "Try another stack" in warning
        for kind, other in advised:
            check_that_it_fits(other, rng)
            seen[kind] += 1
    assert min(seen[kind] for kind in ("fits", "players", "stack", "chips")) > SEEDS // 10, seen


def with_the_300_case(players):
    return Evening(chips=CASES["300"], structure=home(CASES["300"], 10_000), stack=10_000, players=players)


def test_six_players_leave_the_300_case_enough_reds_for_the_first_colour_up():
    evening = with_the_300_case(6)
    first = colour_ups(evening)[0]

    assert by_value(evening.starting_stack()) == {25: 8, 100: 3, 500: 5, 1000: 2, 5000: 1}
    assert (first.chip.value, first.into.value, first.takes) == (25, 100, 12)
    check_that_it_fits(evening, random.Random(0))


def test_fourteen_players_get_no_stack_of_two_chips_but_are_told_what_would_fit():
    told = plan(with_the_300_case(14))

    assert told.handouts == []
    assert told.warnings == [
        "The set is too small for 14 players: a stack would lack the small chips to play these blinds. "
        "The set is enough for 10 players. To play it as it is, add 25 of the red 100."
    ]
