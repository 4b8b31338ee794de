"""The table on a TV."""

from tables.screen import links
from tests.routes import ANYONE, ORGANIZER

ROUTES = {"screen:page": (ANYONE, "GET"), "screen:link": (ORGANIZER, "GET POST")}
NO_PAGE = set()


def values(get):
    players = [get("make_member")(f"Guest {number}") for number in range(1, 5)]
    game = get("start_tournament")(players, table_size=3).game
    screen = links.screen_of(game)
    links.show_code(screen=screen, by=get("organizer"), on=True)
    return {("screen:page", "token"): screen.token, ("screen:link", "game_id"): game.pk}
