"""Recording, correcting and voiding a past game on its pages."""

from datetime import date

import pytest
from django.urls import get_resolver, reverse

from accounts.ledger import plans, voiding
from accounts.models import Game, Origin
from config.commands.audit import findings
from tests.league.nights import result_of
from tests.past.games import DAY, nets, record
from tests.past.pages import fields_of, outline, send
from tests.test_routes import ROUTES, walk
from tournaments.league.days import noon_of
from tournaments.league.past import correcting
from tournaments.league.past.services import record_game_without_result

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def client(client_for, organizer):
    return client_for(organizer)


def dues(club):
    return [(due.payer.name, due.payee.name, due.amount) for due in plans.for_club(club).dues]


def places(game):
    return {line.member.name: line.place for line in correcting.lines_of(game)}


def test_a_tournament_is_recorded_once_however_often_it_is_sent(client, club, make_member):
    make_member("Smith, Jo")
    page = outline(client, club, players="1. Ann\nSmith, Jo\nCy", money="all", buy_in="20", currency="EUR")
    answers = [send(page, won=[60, "", ""], place=[1, 2, ""], unpaid=True) for _ in range(2)]

    game = Game.objects.get()
    assert [each.url for each in answers] == [game.get_absolute_url()] * 2
    assert (game.name, game.club.currency) == ("Tournament, 14 Mar 2019", "EUR")
    assert places(game) == {"Ann": 1, "Smith, Jo": 2, "Cy": None}
    assert dues(club) == [("Cy", "Ann", 2000), ("Smith, Jo", "Ann", 2000)]


def test_a_twin_and_results_that_do_not_cancel_are_asked_about(client, club, organizer):
    first = record(organizer, Ann={"net": 100}, Bob={"net": -100})
    page = outline(client, club, kind="cash", players="Bob, Ann", money="net")
    assert "To show who pays whom" in send(page, up=[5, ""], down=["", 8], unpaid=True).text
    asked = send(page, up=[5, ""], down=["", 8])
    assert (asked.context["twin"], asked.context["total"], Game.objects.count()) == (first, "−$3.00", 1)
    send(asked), send(asked)
    assert nets(club) == {"Ann": [100, -800], "Bob": [-100, 500]}


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"day": "2030-01-05"}, "still to come"),
        ({"players": "Ann"}, "Name from 2"),
        ({"players": "Olga\nAnn\nolga"}, "is there twice"),
        ({"kind": "cash"}, "is its money"),
    ],
)
def test_a_faulty_outline_is_refused_and_the_lines_are_kept(client, club, typed, fault):
    page = send(outline(client, club), knockouts=[7, "", ""], **typed)
    assert fault in page.text
    assert 'value="7"' in page.text
    assert (Game.objects.count(), club.members.count()) == (0, 1)


def test_it_is_already_tomorrow_in_auckland(client, club, clock):
    send(outline(client, club, day="2030-01-05", time_zone="Pacific/Auckland"))
    assert Game.objects.get().started_at == clock.now()


def test_a_changed_list_is_shown_before_it_is_recorded(client, club):
    page = send(outline(client, club), knockouts=[2, "", ""], players="Di\nAnn\nCy")
    shown = [(name, *(field.value() for field in fields)) for name, _, fields in page.context["form"].rows()]
    assert shown == [("Di", 1, None), ("Ann", 2, "2"), ("Cy", 3, "")]
    assert not Game.objects.exists()


def test_a_correction_can_change_the_date_the_players_and_the_money(client, club, organizer):
    game = record(organizer, Ann={"place": 1, "net": 2000, "points": 0}, Bob={"place": 2, "net": -2000}, Cy={})
    first = client.get(reverse("league:correct_past", args=[game.pk]))
    assert "Change something first" in send(first, reason="None").text

    page = send(first, players="Bob\nAnn\nDi", day="2018-03-14")
    done = fields_of(page, up=[30, "", ""], down=["", 20, 10], reason="Misread")
    for _ in range(2):
        client.post(page.request["PATH_INFO"], done)
    game.refresh_from_db()
    assert (game.name, correcting.day_of(game)) == ("Tournament, 14 Mar 2018", date(2018, 3, 14))
    assert (game.summary, places(game)) == ("Won by Bob", {"Bob": 1, "Ann": 2, "Di": 3})
    assert [line.points for line in correcting.lines_of(game)] == [None, 0, None]
    assert nets(club) == {"Ann": [-2000], "Bob": [3000], "Di": [-1000]}
    assert (dues(club), list(findings()), game.tournament.corrections.count()) == ([], [], 1)
    assert "Prize" not in client.get(reverse("league:result", args=[game.pk])).text


@pytest.mark.parametrize("place", [1, None])
@pytest.mark.parametrize("amounts", [(500, -800), (None, None)])
def test_voiding_and_reinstating_leave_no_debts(client, club, organizer, place, amounts):
    game = record(organizer, Ann={"place": place, "net": amounts[0]}, Bob={"net": amounts[1]})
    stated = nets(club)
    for status, results in (Game.Status.CANCELLED, {}), (Game.Status.FINISHED, stated):
        route, seen = ("league:void", result_of(game).version) if place else ("ledger:void", voiding.version(game))
        assert client.post(reverse(route, args=[game.pk]), {"seen": seen, "reason": "Wrong"}, follow=True)
        game.refresh_from_db()
        assert (game.status, nets(club), dues(club), list(findings())) == (status, results, [], [])


def test_of_a_bare_net_no_buy_in_is_stated(client, organizer):
    game = record(organizer, Ann={"net": 500}, Bob={"net": -500}, Cy={"net": 0}, Di={})
    page, entries, csv = (
        client.get(reverse(f"ledger:{route}", args=[game.pk])).getvalue().decode()
        for route in ("sheet", "game_entries", "sheet_csv")
    )
    assert "Bought in" not in page
    assert "with no money recorded: Di" in page
    assert "Net loss for Bob" in entries
    assert csv.splitlines()[1:3] == ['"Ann","","","",0.00,0.00,5.00,"USD"', '"Cy","","","",0.00,0.00,0.00,"USD"']


def test_no_page_of_a_game_fails_for_a_past_one(client, club, organizer):
    times = {"started_at": noon_of(DAY), "finished_at": None, "origin": Origin.PHH, "batch": None}
    games = [record(organizer, Ann={"place": 2, "net": 5}, Bob={})]
    games += [record_game_without_result(by=organizer, kind=kind, name="", **times) for kind in Game.Kind]
    routes = [
        route for route, names in walk(get_resolver()) if list(names) == ["game_id"] and "GET" in ROUTES[route][1]
    ]
    for game in games:
        for route in routes:
            assert client.get(reverse(route, args=[game.pk])).status_code < 500
    form = client.get(reverse("tournaments:create", args=[club.pk]))
    assert form.context["last"] is None
