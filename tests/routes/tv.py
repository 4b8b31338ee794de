"""The clock for a TV, and the pages to print."""

from django.test import Client
from django.urls import reverse

from tests.routes import ANYONE, ORGANIZER, PLAYER
from tournaments.services import setup

ROUTES = {
    "tv:clock": (ANYONE, "GET"),
    "tv:state": (ANYONE, "GET"),
    "tv:link": (ORGANIZER, "GET POST"),
    "tv:structure": (PLAYER, "GET"),
    "tv:seats": (PLAYER, "GET"),
}
NO_PAGE = {"tv:state"}


def values(get):
    players = [get("make_member")(f"Guest {number}") for number in range(1, 8)]
    tournament = get("start_tournament")(players, real_cards=True, buy_in=2000, table_size=6)
    return {(route, "token"): tournament.clock_token for route in ROUTES} | {
        (route, "game_id"): tournament.pk for route in ROUTES
    }


def scenes(tour):
    """The draw before the start of a rotation, and a link that has been replaced."""
    get = tour.get
    players = [get("make_member")(f"Wolfeschlegelsteinhaus{number:02}") for number in range(14)]
    rotation = {"mix": "rotation", "mix_games": ["omaha-5-hi-lo/fixed-limit", "holdem/no-limit"]}
    tournament = get("make_tournament")(players, real_cards=True, table_size=8, **rotation)
    setup.draw_seats(tournament=tournament, by=get("organizer"))
    routes = ["tv:clock", "tv:seats", "tv:structure"]
    tour.visit("drawn", get("client_for")(players[0]), routes, token=tournament.clock_token, game_id=tournament.pk)
    tour.keep("tv:clock replaced", Client().get(reverse("tv:clock", args=["replaced"])))
