"""Moving to a phone: a browser shows a code that signs in one more device, with no more rights than its own."""

from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts import clock
from accounts.access import CARDS_SINCE
from accounts.errors import Refused
from accounts.links import absolute, hash_token, new_token
from accounts.models import Game, Member, PhoneLink, User
from accounts.models.people import MemberQuerySet
from accounts.services import sessions
from accounts.words.phrases import phrase

LIFE = timedelta(minutes=2)


@transaction.atomic
def make_link(*, user: User, session_key: str) -> str:
    """A one-time link, which replaces any earlier one of this user's."""
    user = sessions.lock_signed_in(user)
    token = new_token()
    PhoneLink.objects.filter(user=user).delete()
    PhoneLink.objects.create(
        user=user, token_hash=hash_token(token), session_key=session_key, expires_at=clock.now() + LIFE
    )
    return absolute(reverse("accounts:on_phone", args=[token]))


def find_link(*, token: str) -> PhoneLink:
    """The link, if it is still young and the browser that showed it is still signed in."""
    fresh = PhoneLink.objects.filter(expires_at__gt=clock.now()).select_related("user")
    link = fresh.filter(token_hash=hash_token(token)).first()
    if link is None or not constant_time_compare(
        SessionStore(link.session_key).get(auth.HASH_SESSION_KEY, ""), link.user.get_session_auth_hash()
    ):
        raise Refused(
            phrase(
                "phone_code_dead",
                "This code has been used or has expired. "
                "Choose “Move to your phone” on your other device for a new one.",
            ),
            "dead_link",
        )
    return link


def use_link(*, request: HttpRequest, token: str, keep_others: bool = False) -> User:
    """Spend the link and sign this browser in. The cards hidden from the first browser are hidden from this one."""
    with transaction.atomic():
        user = sessions.lock(find_link(token=token).user_id)
        link = find_link(token=token)  # Again, now that no other use or signing out can be under way.
        cards_since = SessionStore(link.session_key).get(CARDS_SINCE)
        link.delete()
    sessions.begin(request=request, user=user, keep_others=keep_others)
    if cards_since is not None:
        request.session[CARDS_SINCE] = max(cards_since, request.session.get(CARDS_SINCE, 0))
    return user


def game_in_play(*, user: User) -> Game | None:
    """The latest online game in which the user is playing."""
    return game_online(Member.objects.filter(user=user))


def game_online(members: MemberQuerySet) -> Game | None:
    """The latest in which one of these is playing. Practice comes last."""
    games = Game.objects.filter(
        status=Game.Status.RUNNING,
        real_cards=False,
        participants__member__in=members.current(),
        participants__playing=True,
    )
    return games.order_by("practice", "-started_at", "-pk").first()
