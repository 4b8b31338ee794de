"""What a new club's organizers have still to do. It is read from what the club holds, and never stored."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Game, Member
from accounts.services.owning import is_owner


@dataclass(frozen=True, slots=True)
class FirstStep:
    name: str
    title: str
    hint: str
    url: str
    is_done: bool


def first_steps(member: Member) -> list[FirstStep]:
    """None once all are done, or once the club has finished a game without them. A past one does not count."""
    club = member.club
    played = club.games.counted().filter(status=Game.Status.FINISHED, origin="")
    if not member.can_organize or club.is_demo or played.exists():
        return []
    steps = [_reach()] if member.user and is_owner(member.user) else []
    steps += [_game(member), _friends(member)]
    return [] if all(step.is_done for step in steps) else steps


def _reach() -> FirstStep:
    return FirstStep(
        "reach",
        _("Let friends reach the club"),
        _("Only this computer can open it now. Open it to your Wi-Fi, or to anywhere."),
        reverse("server:reach"),
        settings.REACHABLE_BY_PHONES,
    )


def _game(member: Member) -> FirstStep:
    return FirstStep(
        "game",
        _("Set up your first game"),
        _("Online or with real cards, for tonight or for next week."),
        reverse("tournaments:new_game", args=[member.club_id]),
        member.club.games.of_the_club().filter(status__in=Game.UNFINISHED).exists(),
    )


def _friends(member: Member) -> FirstStep:
    return FirstStep(
        "friends",
        _("Bring in your friends"),
        _("Send them one link. This is done when the first of them is in."),
        reverse("accounts:invitations", args=[member.club_id]),
        member.club.members.current().filter(is_bot=False).exclude(pk=member.pk).exists(),
    )
