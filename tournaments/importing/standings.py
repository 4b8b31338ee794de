"""What an import would mean for the standings: the seasons that it lacks, and where a file's points are not ours."""

from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import TypeVar

from accounts.ledger.importing.models import Reading
from accounts.ledger.importing.plan import in_units
from accounts.ledger.money import Currency
from accounts.models import Club
from tournaments.importing.plan import OtherPoints, Plan
from tournaments.importing.showing import LISTED
from tournaments.league.past.services import PastLine, points_here, years_without_season
from tournaments.rules.result_files import PlayerResult

Key = TypeVar("Key", bound=Hashable)


def compare(plan: Plan, club: Club) -> None:
    games = [(evening.day, evening) for evening in plan.new if evening.lines and evening.day]
    plan.years_without_season = years_without_season(club, [day for day, _evening in games])
    scored = [(day, each) for day, each in games if any(line.points is not None for line in each.lines.values())]
    all_ours = points_here(club, [(day, past_lines(evening.lines, club.unit)) for day, evening in scored])
    differences = [
        OtherPoints(day, line.name, line.points, ours.get(key, 0))
        for (day, evening), ours in zip(scored, all_ours, strict=True)
        for key, line in evening.lines.items()
        if line.points is not None and line.points != ours.get(key, 0)
    ]
    plan.other_points, plan.other_points_count = differences[:LISTED], len(differences)


def past_lines(
    results: Mapping[Key, PlayerResult], unit: Currency, *, with_points: bool = False
) -> list[PastLine[Key]]:
    def in_unit(hundredths: int | None) -> int | None:
        return None if hundredths is None else in_units(Decimal(hundredths), Reading.HUNDREDTHS, unit)

    return [
        PastLine(
            key,
            each.place,
            in_unit(each.net),
            in_unit(each.paid),
            in_unit(each.buy_in),
            each.knockouts,
            each.points if with_points else None,
        )
        for key, each in results.items()
    ]
