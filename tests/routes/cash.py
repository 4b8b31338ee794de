"""Scheduled cash games, and those with real cards."""

from datetime import timedelta

from django.urls import reverse

from accounts import clock
from accounts.ledger import services as ledger
from accounts.ledger import voiding
from tables.cash import hosting
from tables.cash.room import banking, closing
from tables.cash.room.books import Books
from tables.models import CashGame
from tests.ledger.nights import night
from tests.routes import ORGANIZER

ROUTES = {
    "cash:start": (ORGANIZER, "POST"),
    "cash:cancel": (ORGANIZER, "POST"),
    "cash:add_player": (ORGANIZER, "GET POST"),
    "cash:buy_in_all": (ORGANIZER, "POST"),
    "cash:player": (ORGANIZER, "GET POST"),
    "cash:count": (ORGANIZER, "GET POST"),
    "cash:end": (ORGANIZER, "GET POST"),
    "cash:reopen": (ORGANIZER, "POST"),
    "ledger:void": (ORGANIZER, "GET POST"),
}
NO_PAGE = set()


def values(get):
    """Three are counted, and the count is short. One has left and one has not come."""
    host = {"by": get("organizer")}
    names = ["Abe", "Mary-Jane van der Berg", "Pat", "Uma", "Zed"]
    host["game"] = game = banking.create(**host, name="Kitchen table", money=True, buy_in=2000, names=names)
    abe, mary, pat, uma, _ = (player.member for player in Books(game).players)
    banking.buy_in_all(**host, members=[abe, mary, pat, uma], amount=2000)
    banking.buy_in(**host, member=abe, amount=100_000, seen=1)
    banking.cash_out(**host, member=uma, amount=1250, seen=1)
    closing.save_counts(**host, counts={abe: 0, mary: 103_000, pat: 3250})
    over = {("ledger:void", "game_id"): night({abe: 700, pat: -700}).pk}
    return {(route, "game_id"): game.pk for route in ROUTES} | {("cash:player", "member_id"): abe.pk} | over


def scenes(tour):
    people, client_for = tour.get("people"), tour.get("client_for")
    by, host, player = people["admin"], client_for(people["admin"]), client_for(people["player"])
    game = by.club.games.get(pk=tour.values["cash:end", "game_id"])
    tour.keep("cash:create real", host.get(reverse("cash:create", args=[by.club_id]), {"cards": "real"}))
    tour.keep("cash:end shared", host.get(reverse("cash:end", args=[game.pk]), {"way": "in-proportion"}))
    tour.visit("real", host, ["cash:detail", "ledger:sheet"], game_id=game.pk)
    tour.visit("real, as a player", player, ["cash:detail"], game_id=game.pk)
    closing.end(game=game, by=by, fingerprint=Books(game).fingerprint, way=closing.Share.EQUALLY, reason="Lost a chip")
    tour.visit("real, over", host, ["cash:detail", "ledger:sheet"], game_id=game.pk)
    game.refresh_from_db()
    voiding.void(game=game, by=by, seen=voiding.version(game), reason="Lost a chip")
    game.refresh_from_db()
    tour.visit("voided", host, ["cash:detail", "ledger:sheet", "ledger:void"], game_id=game.pk)
    voiding.reinstate(game=game, by=by, seen=voiding.version(game), reason="It was real")
    closing.reopen(game=game, by=by)
    ledger.record_payment(club=by.club, payer=Books(game).played[0].member, payee=by, amount=99_000, author=by)
    tour.visit("reopened", host, ["ledger:balances"], club_id=by.club_id)
    tour.visit("reopened", host, ["ledger:game_entries"], game_id=game.pk)
    stakes = CashGame(small_blind=10, big_blind=20, min_buy_in=400, max_buy_in=2000)
    tomorrow = clock.now() + timedelta(days=1)
    later = hosting.open_game(
        by=by, name="Sunday", money=True, settings=stakes, starts_at=tomorrow, size=6, turn_seconds=30
    )
    tour.visit("scheduled", host, ["cash:detail", "cash:edit"], game_id=later.pk)
    mixed = CashGame(small_blind=10, big_blind=20, min_buy_in=400, max_buy_in=2000, seven_deuce=50, bomb_pots=True)
    mixed.mix, mixed.mix_games = "choice", ["holdem/no-limit", "omaha-5-hi-lo/fixed-limit"]
    mixed.bomb_game, mixed.bomb_double_board = "omaha/pot-limit", True
    hosting.open_game(by=by, name="Sunday", money=True, settings=mixed, starts_at=tomorrow, size=6, turn_seconds=30)
    tour.visit("mixed", host, ["cash:detail", "cash:edit"], game_id=mixed.pk)
