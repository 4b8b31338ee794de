"""Who may enter a tournament or leave it, and by whose hand."""

from django.db.models import QuerySet

from accounts.errors import Refused
from accounts.models import Game, Member
from accounts.words.phrases import phrase
from tournaments.models import Entry, Extra
from tournaments.services import setup
from tournaments.services.field import Field


def could_play(game: Game) -> QuerySet[Member]:
    """Online it takes an account, and at a real table a person."""
    members = game.club.members.current()
    return members.filter(is_bot=False) if game.real_cards else members.exclude(user=None, is_bot=False)


def newcomers(field: Field) -> list[Member]:
    """Those whom an organizer could register late, or re-enter, in a running tournament."""

    def may_enter(entry: Entry | None) -> bool:
        if entry is None or field.has_left(entry):
            return field.late_registration_open
        return not entry.offer_open and bool(field.choices(entry))

    return [each for each in could_play(field.tournament.game) if may_enter(field.entries.get(each.pk))]


def reentry_price(field: Field, entry: Entry | None) -> int | None:
    """With the new bounty, or None if they cannot re-enter."""
    offers = field.choices(entry) if entry else []
    return next((extra.price + field.tournament.bounty for extra in offers if extra.kind == Extra.Kind.REENTRY), None)


def register_oneself(*, game: Game, member: Member) -> None:
    _require_online(game)
    setup.register_oneself(tournament=game.tournament, member=member)


def withdraw_oneself(*, game: Game, member: Member) -> None:
    _require_online(game)
    setup.unregister(tournament=game.tournament, member=member)


def add(*, game: Game, by: Member, player: Member) -> None:
    by.require_organizer()
    if not could_play(game).filter(pk=player.pk).exists():
        if game.real_cards:
            raise Refused(phrase("cannot_play_real_cards", "{name} cannot play with real cards.", name=str(player)))
        raise Refused(phrase("cannot_play_online", "{name} cannot play online.", name=str(player)))
    setup.register(tournament=game.tournament, member=player)


def remove(*, game: Game, by: Member, player: Member) -> None:
    by.require_organizer()
    setup.unregister(tournament=game.tournament, member=player)


def _require_online(game: Game) -> None:
    if game.real_cards:
        raise Refused(
            phrase(
                "host_enters_players",
                "With real cards the host enters the players. Answer whether you are coming instead.",
            )
        )
