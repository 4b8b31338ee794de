"""The link to a game's call."""

from django.urls import reverse

from accounts.rows import change
from tests.routes import ORGANIZER

ROUTES = {"calls:edit": (ORGANIZER, "GET POST")}
NO_PAGE = set()


def values(get):
    return {}


def scenes(tour):
    host = tour.get("client_for")(tour.get("organizer"))
    game = tour.get("make_tournament")([]).game
    change(game, call_link="https://the-friday-night-poker-club.my.webex.example/meet/1234")
    tour.visit("with a call", host, ["tournaments:detail"], game_id=game.pk)
    tour.keep("refused call link", host.post(reverse("calls:edit", args=[game.pk]), {"link": "?"}))
