"""Who is in a game, who is kept out of it, and what its players are told."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction

from accounts import clock
from accounts.errors import Refused
from accounts.facts import telling
from accounts.facts.telling import Listener as Listener
from accounts.models import Announcement, Bar, Club, Game, Member, Participant
from accounts.names import clean_name
from accounts.rows import lock
from accounts.words.phrases import phrase

# A game that nobody has started this long after it was due gives way to those after it.
LATEST_START = timedelta(hours=12)


def create_game(
    *,
    club: Club,
    kind: str,
    name: str,
    created_by: Member | None,
    starts_at: datetime | None = None,
    money: bool = False,
    real_cards: bool = False,
) -> Game:
    return Game.objects.create(
        club=club,
        kind=kind,
        name=clean_name(name, Game.NAME_LENGTH),
        created_by=created_by,
        starts_at=starts_at,
        money=money,
        real_cards=real_cards,
    )


def due_at(game: Game) -> datetime:
    return game.starts_at or game.created_at


def due_next(games: Iterable[Game]) -> Game | None:
    """The soonest of these that is scheduled, and not long overdue."""
    scheduled = (game for game in games if game.status == Game.Status.SCHEDULED)
    fresh = (game for game in scheduled if clock.now() - due_at(game) < LATEST_START)
    return min(fresh, key=lambda game: (due_at(game), game.pk), default=None)


@transaction.atomic
def join_game(*, game: Game, member: Member) -> Participant:
    with_bots = lock(Game, game.pk).with_bots
    may_play = Member.objects.house_bots() if with_bots and member.is_house_bot else Member.objects.current()
    stored = may_play.filter(pk=member.pk, club_id=game.club_id).first()
    if stored is None:
        raise Refused(phrase("not_a_member_to_play", "Only members of the club can play in its games."), "not_a_member")
    # Whoever claims the name later would be shown its hole cards.
    if stored.lacks_account and not game.real_cards:
        why = phrase(
            "no_account", "{name} has no account, and so cannot play online. Send them an invitation.", name=stored.name
        )
        raise Refused(why, "no_account")
    if Bar.objects.filter(game=game, member=member).exists():
        raise Refused(
            phrase("barred", "Someone who has reviewed this game's hidden cards cannot play in it."), "barred"
        )
    participant, _ = Participant.objects.update_or_create(game=game, member=member, defaults={"playing": True})
    return participant


def stop_playing(*, game: Game, member: Member) -> None:
    """They are out for good, and stay on the game's record."""
    Participant.objects.filter(game=game, member=member).update(playing=False)


def withdraw(*, game: Game, member: Member) -> None:
    """They never played, and leave no record."""
    Participant.objects.filter(game=game, member=member).delete()


@transaction.atomic
def bar_from_game(*, game: Game, member: Member) -> None:
    """Keep out someone who is about to see the game's hidden cards. The lock orders this against `join_game`."""
    if not lock(Game, game.pk).is_over and Participant.objects.filter(game=game, member=member, playing=True).exists():
        raise Refused(
            phrase("still_playing", "You cannot review hidden cards while you are still playing in this game."),
            "still_playing",
        )
    Bar.objects.get_or_create(game=game, member=member)


def on_announcement(listener: Listener) -> Listener:
    """Have `listener` called with each new announcement, inside the transaction that stores it."""
    if listener not in telling.listeners:
        telling.listeners.append(listener)
    return listener


@transaction.atomic
def announce(*, game: Game, text: str) -> Announcement:
    """For other programs: a text of their own. Burncard itself tells facts."""
    return telling.post(Announcement(game=game, text=text))
