"""Members without an account."""

from django.contrib.auth.hashers import make_password
from django.test import Client
from django.urls import reverse

from accounts.models import Game, Invitation, User
from accounts.roster import claims
from accounts.roster.typing import members_named
from accounts.services.games import join_game
from accounts.services.members import remove_member
from accounts.services.sign_in import lost_phone_link
from tests.history.dealing import open_table, record
from tests.ledger.nights import night
from tests.routes import ANYONE, ORGANIZER, PLAYER
from tests.routes.online import LONG_NAME

ROUTES = {
    "roster:add": (ORGANIZER, "GET POST"),
    "roster:import": (ORGANIZER, "GET POST"),
    "roster:rename": (ORGANIZER, "GET POST"),
    "roster:merge": (ORGANIZER, "GET POST"),
    "roster:join_as": (ANYONE, "POST"),
    "roster:claim": (PLAYER, "GET POST"),
    "roster:withdraw": (PLAYER, "POST"),
    "roster:answer": (ORGANIZER, "POST"),
}
NO_PAGE = set()


def values(get):
    (typed,) = members_named(actor=get("organizer"), names=[LONG_NAME])
    token = Invitation.objects.earliest("pk").token
    return {(route, "member_id"): typed.pk for route in ROUTES} | {("roster:join_as", "token"): token}


def scenes(tour):
    cast, client_for = tour.get("people"), tour.get("client_for")
    organizer, club_id = cast["organizer"], cast["organizer"].club_id
    host = client_for(organizer)
    typed, rita = members_named(actor=organizer, names=[LONG_NAME, "Rita"])
    game = night({typed: 4500, rita: -4500})
    game.real_cards = True
    join_game(game=game, member=typed)
    tour.visit("", host, ROUTES)
    tour.keep("no account", host.get(reverse("accounts:member", args=[club_id, typed.pk])))
    tour.keep("merging", host.get(reverse("roster:merge", args=[club_id, typed.pk]), {"into": cast["player"].pk}))
    pasted = f"Name,Phone\nAnn Lee,1\nRita,2\n,3\nann lee,4\n{LONG_NAME * 2},5\nBob,6"
    tour.keep("preview", host.post(reverse("roster:import", args=[club_id]), {"pasted": pasted}))
    tour.keep("that is me", Client().post(Invitation.objects.earliest("pk").get_absolute_url(), {"name": "rita"}))
    _ways_back_in(tour)
    claims.claim(claimant=cast["player"], named=typed)
    claims.claim(claimant=organizer, named=rita)
    tour.visit("with claims", host, ["accounts:members"])


def _ways_back_in(tour):
    cast, client_for, make_member = map(tour.get, ["people", "client_for", "make_member"])
    admin, club, sam = client_for(cast["admin"]), cast["admin"].club, cast["outsider"]
    zed, will = make_member("Zed"), make_member("Will")
    night({zed: -4500, will: 4500})
    tour.visit("with a debt", admin, ["accounts:remove_member"], member_id=will.pk)
    remove_member(actor=cast["admin"], member=zed)
    tour.keep("removed", client_for(zed).get(club.get_absolute_url()))
    again = make_member("Zed")
    tour.visit("with a namesake", admin, ["accounts:restore_member"], member_id=zed.pk)
    tour.keep("merging the removed", admin.get(reverse("roster:merge", args=[club.pk, zed.pk]), {"into": again.pk}))

    hand = record(open_table([will, again, cast["player"]]))
    Game.objects.filter(pk=hand.game_id).update(status=Game.Status.FINISHED)
    url, phone, namesake = (
        reverse("accounts:password_link", args=[club.pk, will.pk]),
        Client(),
        make_member("Will", club=sam.club),
    )
    tour.keep("cards without a reason", admin.post(url, {"cards": "on"}))
    link = admin.post(url, {"cards": "on", "reason": "Will"})
    tour.keep("link for a new password", link)
    tour.keep("using a link for a new password", phone.get(link.context["url"]))
    for each in lost_phone_link(actor=sam, member=namesake), link.context["url"]:
        phone.post(each)
    tour.visit("with cards given back", phone, ["accounts:profile", "history:game"], game_id=hand.game_id)
    User.objects.filter(members__name="Will").update(password=make_password("river rat 72"))
    tour.keep("which club", Client().post(reverse("accounts:login"), {"name": "Will", "password": "river rat 72"}))
