"""Bots in a game, and practice."""

from django.urls import reverse

from tables.cash import hosting, practice
from tables.models import CashGame
from tests.routes import ORGANIZER, PLAYER

ROUTES = {"cash:practise": (PLAYER, "POST"), "tournaments:bots": (ORGANIZER, "POST")}
NO_PAGE = set()


def values(get):
    return {}


def scenes(tour):
    by = tour.get("people")["admin"]
    host = tour.get("client_for")(by)
    stakes = CashGame(small_blind=10, big_blind=20, min_buy_in=400, max_buy_in=2000)
    game = hosting.open_game(by=by, name="Sunday", money=False, settings=stakes, size=6, turn_seconds=30).game
    tour.visit("for chips", host, ["cash:detail"], game_id=game.pk)
    tour.keep("bots added", host.post(reverse("tournaments:bots", args=[game.pk]), {"count": 2}, follow=True))
    tour.visit("practice", host, ["tables:table"], table_id=practice.table_for(by).pk)
