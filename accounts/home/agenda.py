"""The games on a club's home page."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from accounts import clock
from accounts.attendance.entering import registrar_of
from accounts.attendance.guests import guest_lists, is_planned
from accounts.attendance.replacing import without_replaced
from accounts.attendance.terms import FUND, PRICE, terms_of
from accounts.facts.reading import sentences
from accounts.models import Club, Game, Member, Participant, Transfer
from accounts.services.games import due_at, due_next

RECENT_RESULTS = 10


@dataclass(frozen=True, slots=True)
class Agenda:
    """Each game has a `worded_summary`. All but the results have `is_mine`, and a planned one `guests` and `me`."""

    # The reader's seats, or else the game that started last.
    live: list[Any]
    also_running: list[Any]
    # With its `price` and `terms`, and whether `yes_registers`.
    next: Any | None
    later: list[Any]
    called_off: list[Any]
    results: list[Any]


def current_games(club: Club) -> list[Game]:
    """Those that are on or to come, soonest first, each with its `price`."""
    # A cancelled game stays until its time, or those who said yes would never learn of it.
    called_off = Q(status=Game.Status.CANCELLED, started_at=None, starts_at__gt=clock.now())
    games = club.games.of_the_club().filter(Q(status__in=Game.UNFINISHED) | called_off).annotate(price=PRICE, **FUND)
    return without_replaced(list(games.order_by(F("starts_at").asc(nulls_first=True), "pk")))


def next_of(games: list[Game]) -> Game | None:
    """If all are long overdue, the least so."""
    scheduled = [game for game in games if game.status == Game.Status.SCHEDULED]
    return due_next(scheduled) or max(scheduled, key=due_at, default=None)


def agenda_for(member: Member, games: list[Any]) -> Agenda:
    """`games` are the club's current ones."""
    results = _results(member.club)
    for game, summary in zip(games + results, sentences(games + results), strict=True):
        game.worded_summary = summary
    mine = set(Participant.objects.filter(game__in=games, member=member, playing=True).values_list("game", flat=True))
    for game in games:
        game.is_mine = game.pk in mine
    running = [game for game in games if game.status == Game.Status.RUNNING]
    running.sort(key=lambda game: (game.is_mine, game.started_at or game.created_at), reverse=True)
    live = [game for game in running if game.is_mine and not game.real_cards] or running[:1]
    coming = [game for game in games if game not in running]
    _add_guests([game for game in coming if is_planned(game)], member)
    first: Any = next_of(coming)
    if first:
        first.terms, first.yes_registers = terms_of(first, first.price), registrar_of(first) is not None
    return Agenda(
        live=live,
        also_running=[game for game in running if game not in live],
        next=first,
        later=[game for game in coming if game != first and not game.is_over],
        called_off=[game for game in coming if game.is_over],
        results=results,
    )


def _add_guests(games: list[Any], member: Member) -> None:
    lists = guest_lists(games)
    for game in games:
        game.guests, game.me = lists[game.pk], lists[game.pk].of(member)


def _results(club: Club) -> list[Any]:
    # A game that was voided, or cancelled during play, may be reinstated or have payments to give back.
    has_entries = Exists(Transfer.objects.filter(game=OuterRef("pk")).standing())
    was_played = Q(has_entries) | Q(kind=Game.Kind.TOURNAMENT, started_at__isnull=False) | ~Q(origin="")
    games = club.games.of_the_club()
    played = games.filter(Q(status=Game.Status.FINISHED) | Q(was_played, status=Game.Status.CANCELLED))
    return list(played.order_by("-finished_at", "-pk")[:RECENT_RESULTS])
