"""Beginning and ending a device's session. Open sockets are told of each end, and check themselves again."""

from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest

from accounts import broadcast, clock, rows
from accounts.access import CARDS_SINCE
from accounts.conf import NAME_BACKEND
from accounts.errors import Refused
from accounts.models import Member, User
from accounts.words.phrases import phrase

# A guest has nothing but the cookie, so it lasts as long as browsers allow.
SESSION_LIFE = timedelta(days=400)


def begin(*, request: HttpRequest, user: User) -> None:
    """Sign this browser in, always in a new session, so that an earlier one cannot take on new rights."""
    end(request=request)
    auth.login(request, user, NAME_BACKEND)
    prepare(session=request.session, user=user)


def prepare(*, session: SessionBase, user: User) -> None:
    session.set_expiry(int(SESSION_LIFE.total_seconds()))
    if user.recovered_at is not None:
        session[CARDS_SINCE] = clock.millis(user.recovered_at)


def renew(*, session: SessionBase) -> None:
    """Start the session's life again, at most once a day."""
    today = clock.now().date().isoformat()
    if session.get("renewed_on") != today:
        session["renewed_on"] = today


def end(*, request: HttpRequest) -> None:
    user = request.user
    if isinstance(user, User):
        auth.logout(request)
        recheck_sockets(user=user)


def end_all(*, user: User) -> None:
    """Sign out every device. The caller holds the lock on `user`."""
    user.session_epoch += 1
    user.save(update_fields=["session_epoch"])
    recheck_sockets(user=user)


@transaction.atomic
def end_others(*, request: HttpRequest, user: User) -> None:
    user = lock_signed_in(user)
    end_all(user=user)
    keep(request=request, user=user)


def keep(*, request: HttpRequest, user: User) -> None:
    """Let this browser stay after a change that signs out the others. Its key stays too, and so its sockets do."""
    request.session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    request.session.save()


def lock(user_id: int) -> User:
    # `no_key` lets rows that point to the user be written meanwhile.
    return rows.lock(User, user_id)


def lock_signed_in(user: User) -> User:
    """Lock the user, refusing a request whose session was ended while it was on its way."""
    locked = lock(user.pk)
    if locked.get_session_auth_hash() != user.get_session_auth_hash():
        raise Refused(phrase("session_ended", "You have been signed out."), "signed_out")
    return locked


def recheck_sockets(*, user: User) -> None:
    members = list(Member.objects.filter(user=user).values_list("pk", flat=True))
    message = {"type": "access.changed", "members": members}
    transaction.on_commit(lambda: broadcast.publish("people", message), robust=True)
