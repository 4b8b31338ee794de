"""A club's house bots, and the games that they may play in."""

from collections.abc import Collection

from django.db import transaction

from accounts import clock
from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Club, Game, Member
from accounts.names import fold
from accounts.rows import lock
from accounts.services import facts
from accounts.words.phrases import phrase, plural_phrase

MOST_IN_A_GAME = 9
# A bot's name is its label, so no log, sheet or export can lose that. Each is short, and has an initial of its own.
_PLANTS = "Ash", "Bay", "Dill", "Elm", "Fig", "Hops", "Ivy", "Kale", "Lime", "Mint", "Oak", "Pine", "Rue", "Sage"
NAMES = tuple(f"{plant} Bot" for plant in _PLANTS)


def may_play_in(game: Game) -> bool:
    return not (game.money or game.real_cards or game.practice or hasattr(game, "final"))


def require_may_set(*, game: Game, by: Member, count: int) -> None:
    by.require_organizer()
    if not may_play_in(game):
        why = phrase("no_bots_here", "Bots play only in online games for chips, and never in a season's final.")
        raise Refused(why, "no_bots")
    if not 0 <= count <= MOST_IN_A_GAME:
        why = plural_phrase(
            "too_many_bots", "A game takes up to {count} bot.", "A game takes up to {count} bots.", count=MOST_IN_A_GAME
        )
        raise Refused(why, "no_bots")


def no_room() -> Refused:
    return Refused(phrase("no_seat_for_bot", "No seat is free for a bot."), "full")


@transaction.atomic
def others_for(game: Game, count: int, playing: Collection[Member]) -> list[Member]:
    """So many bots besides those `playing`. Each is made when it is first needed, and then serves every game."""
    club = lock(Club, game.club_id)
    people = set(club.members.current().values_list("folded_name", flat=True))
    taken = {each.name for each in playing if each.is_bot}
    # One whose name a person has comes last, and so hardly ever.
    names = sorted((name for name in NAMES if name not in taken), key=lambda name: fold(name) in people)[:count]
    known = {bot.name: bot for bot in club.members.house_bots()}
    return [known.get(name) or club.members.create(name=name, is_bot=True, removed_at=clock.now()) for name in names]


def tell_of_change(game: Game, by: Member, change: int) -> None:
    if change:
        tell((facts.BotsAdded if change > 0 else facts.BotsRemoved)(by=who(by), count=abs(change)), game)
