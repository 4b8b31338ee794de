"""Recording a past game, and the pages of one."""

from datetime import date

from django.urls import reverse

from tests.past.games import record
from tests.past.pages import outline, send
from tests.routes import ORGANIZER
from tournaments.league.past.services import make_seasons

ROUTES = {
    "league:record_past": (ORGANIZER, "GET POST"),
    "league:correct_past": (ORGANIZER, "GET POST"),
}
NO_PAGE = set()


def values(get):
    lines = {"Ivo": {"place": 1, "net": 3000, "knockouts": 2, "points": 1000}, "Jo": {"net": -2000}, "Olga": {}}
    game = record(get("organizer"), date(2019, 3, 14), options={"name": "Winter"}, **lines)
    return {("league:correct_past", "game_id"): game.pk}


def scenes(tour):
    """A night that looks like one already there, and the pages of that one."""
    organizer, game_id = tour.get("organizer"), tour.values["league:correct_past", "game_id"]
    client = tour.get("client_for")(organizer)
    lines = outline(client, organizer.club, players="Ivo\nJo\nOlga", money="all", buy_in="20")
    tour.keep("league:record_past twin", send(lines, seen=game_id, won=[50, "", ""]))
    [season] = make_seasons(by=organizer, batch=None, years=[2019], cash_games=False)
    tour.keep("past tournament", client.get(reverse("tournaments:detail", args=[game_id])))
    tour.keep("past sheet", client.get(reverse("ledger:sheet", args=[game_id])))
    tour.keep("past points", client.get(reverse("league:game", args=[season.club_id, season.pk, game_id])))
