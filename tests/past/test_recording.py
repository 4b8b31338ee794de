"""What a past game counts for."""

from datetime import date

import pytest

from accounts.errors import Refused
from accounts.ledger import plans, sheets
from accounts.models import Batch, Origin
from tests.past.games import DAY, nets, record
from tournaments.league.days import noon_of
from tournaments.league.leaders import leaders_of
from tournaments.league.past import services
from tournaments.league.past.services import PastLine
from tournaments.league.standings import Standings


def season_of(organizer, **changes):
    [season] = services.make_seasons(by=organizer, batch=None, years=[DAY.year], cash_games=True)
    type(season).objects.filter(pk=season.pk).update(**changes)
    season.refresh_from_db()
    return season


def points(season):
    return {row.member.name: row.score.total for row in Standings(season).rows}


def test_results_stay_as_stated_when_some_went_on_pizza_and_nobody_owes(organizer, club):
    record(organizer, Ann={"net": 2500}, Bob={"net": -4000}, Cy={"net": 0}, Di={}, options={"settled": False})
    assert nets(club) == {"Ann": [2500], "Bob": [-4000], "Cy": [0]}
    assert not plans.for_club(club).dues
    assert not sheets.unbalanced_games(club)
    assert points(season_of(organizer)) == {"Ann": 400, "Cy": 300, "Bob": 200, "Di": 100}


def test_a_game_that_nobody_has_paid_for_makes_debts(organizer, club):
    record(organizer, Ann={"place": 1, "net": 20}, Bob={"place": 2, "net": -20}, options={"settled": False})
    assert [(due.payer.name, due.payee.name, due.amount) for due in plans.for_club(club).dues] == [("Bob", "Ann", 20)]


def test_those_without_a_place_share_the_places_left_and_kept_points_stand(organizer):
    record(organizer, Ann={"place": 1, "points": 1250}, Bob={"place": 2}, Cy={}, Di={})
    season = season_of(organizer)
    assert points(season) == {"Ann": 1250, "Bob": 300, "Cy": 150, "Di": 150}
    assert [row.places for row in Standings(season).rows] == [[1], [2], [], []]


@pytest.mark.parametrize(
    "players",
    [
        {"Ann": {"place": 1, "net": 50, "paid": 40, "buy_in": 20}, "Bob": {"place": 9, "knockouts": 2}, "Cy": {}},
        {"Ann": {"net": 500, "paid": 4000}, "Bob": {"net": -500, "paid": 2000}, "Cy": {"net": 0, "paid": 1000}},
        {"Ann": {"net": 500}, "Bob": {"net": -500, "paid": 2000}, "Cy": {}},
    ],
)
def test_a_preview_has_the_points_that_the_game_then_scores(organizer, club, players):
    season = season_of(organizer, formula="neau", knockout_points=50)
    [preview] = services.points_here(club, [(DAY, [PastLine(name, **line) for name, line in players.items()])])
    record(organizer, **players)
    assert preview == points(season)


def test_seasons_are_made_once_for_the_years_that_lack_them(organizer, club):
    season_of(organizer, name="2020 season")
    years = services.years_without_season(club, [DAY, date(2020, 5, 1), date(2021, 1, 1)])
    batch = Batch.objects.create(club=club, by=organizer)
    for _ in range(2):
        services.make_seasons(by=organizer, batch=batch, years=years, cash_games=False)
    assert [season.name for season in batch.seasons.all()] == ["2021 season", "2020 season (2)"]


def test_a_game_of_hands_alone_is_in_no_season(organizer, club):
    batch = Batch.objects.create(club=club, by=organizer)
    times = {"started_at": noon_of(DAY), "finished_at": None}
    for kind in "cash", "tournament":
        services.record_game_without_result(by=organizer, kind=kind, name="", origin=Origin.PHH, batch=batch, **times)
    assert batch.parts.count() == 2
    assert not club.audit_entries.exclude(game=None)
    assert not Standings(season_of(organizer)).games
    assert not leaders_of(club).games


@pytest.mark.parametrize("line", [{"net": 10**18}, {"place": -1}, {"knockouts": 10**12}, {"points": 10**12}])
def test_a_figure_out_of_range_is_refused(organizer, club, line):
    with pytest.raises(Refused, match="Ann's is out of range"):
        record(organizer, Ann=line)
    assert not club.games.exists()
