"""Setting up a tournament with real cards, and the host's remote."""

from uuid import uuid4

from django.urls import reverse

from accounts.attendance import services as attendance
from tests.routes import ORGANIZER
from tests.routes.online import LONG_NAME
from tournaments.models import Extra
from tournaments.room import steps
from tournaments.services import setup

ROUTES = {
    "room:add_players": (ORGANIZER, "GET POST"),
    "room:add_coming": (ORGANIZER, "POST"),
    "room:draw": (ORGANIZER, "POST"),
    "room:remote": (ORGANIZER, "GET POST"),
    "room:journal": (ORGANIZER, "GET POST"),
    "room:player": (ORGANIZER, "GET"),
    "room:step": (ORGANIZER, "GET"),
    "room:late_entry": (ORGANIZER, "GET POST"),
    "room:seats": (ORGANIZER, "GET"),
    "room:levels": (ORGANIZER, "GET"),
    "room:deal": (ORGANIZER, "GET POST"),
}
NO_PAGE = set()
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Finn", "Gus", "Hana", LONG_NAME, "Mary-Jane van der Berg"]


def values(get):
    players = [*map(get("make_member"), NAMES), get("people")["player"]]
    extras = [Extra(kind=kind, last_level=2, price=2000, chips=10_000) for kind in Extra.Kind.values]
    running = get("start_tournament")(players, real_cards=True, buy_in=2000, late_levels=2, table_size=4, extras=extras)
    coming = get("make_tournament")(players[:-2], real_cards=True, buy_in=2000, table_size=6)
    first = running.entries.earliest("pk")
    rebuy = steps.buy(steps.Tap(running.pk, get("people")["admin"], uuid4().hex), entry_id=first.pk, kind="rebuy")
    return {
        "step_id": rebuy.pk,
        **{(route, "game_id"): running.pk for route in ROUTES},
        **{(route, "game_id"): coming.pk for route in ["room:add_players", "room:add_coming", "room:draw"]},
        "entry_id": first.pk,
    }


def scenes(tour):
    """The form, the draw, and a night from a proposal to a deal."""
    people, client_for = tour.get("people"), tour.get("client_for")
    host, player = client_for(people["admin"]), client_for(people["player"])
    club = people["admin"].club
    running, coming = (club.games.get(pk=tour.values[route, "game_id"]) for route in ["room:remote", "room:draw"])

    def show(name, route, game, client=host):
        tour.keep(f"{route} {name}", client.get(reverse(route, args=[game.pk])))

    def knock_out(count):
        for entry in running.tournament.entries.filter(bust_order=None).order_by("table_number")[:count]:
            steps.bust(steps.Tap(running.pk, people["admin"], uuid4().hex), entry_id=entry.pk)

    create = reverse("tournaments:create", args=[club.pk])
    tour.keep("room:add_players new", host.get(create, {"cards": "real"}))
    attendance.schedule(game=coming, by=people["admin"], starts_at=None, place="12 Mill Lane", seat_limit=12)
    attendance.answer(game=coming, member=people["player"], reply="yes", by=people["player"])
    setup.draw_seats(tournament=coming.tournament, by=people["admin"])
    tour.keep("room:add_players lobby", host.get(coming.get_absolute_url()))
    knock_out(2)
    show("to balance", "room:seats", running)
    knock_out(1)
    show("to break", "room:seats", running)
    for route in "room:remote", "room:journal":
        show("later", route, running)
    bust = running.tournament.steps.filter(kind="bust").first()
    tour.keep("room:step bust", host.get(reverse("room:step", args=[running.pk, bust.pk])))
    for name, fields in ("places", {"do": f"undo:{bust.pk}"}), ("stale", {"do": f"buy:{bust.entry_id}:rebuy"}):
        stale = {"key": name, "seen": 0, "amended": 0, **fields}
        tour.keep(f"room:remote {name}", host.post(reverse("room:remote", args=[running.pk]), stale))
    tour.keep("room:remote lobby", player.get(running.get_absolute_url()))
    tour.keep("room:remote refused", host.post(reverse("room:remote", args=[running.pk]), {"key": "k", "do": "finish"}))
    knock_out(5)
    counts = {f"chips-{entry.member_id}": 9000 * entry.pk for entry in running.tournament.entries.all()}
    worked_out = host.post(reverse("room:deal", args=[running.pk]), counts)
    tour.keep("room:deal worked out", worked_out)
    host.post(
        worked_out.request["PATH_INFO"], counts | {"key": "k", "record": "icm", "basis": worked_out.context["basis"]}
    )
    show("over", "room:remote", running)
