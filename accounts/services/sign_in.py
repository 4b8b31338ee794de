"""Links that sign a member in: an organizer's for a lost phone, the command line's for an admin, and the demo's.

An organizer could use their own link, so it must give them nothing: no earlier cards, no role, no club that they do
not run, no hold on the password, and no secrecy.
"""

from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts import clock
from accounts.conf import NAME_BACKEND
from accounts.errors import Refused
from accounts.facts.statements import Fact, who
from accounts.facts.telling import tell
from accounts.links import absolute, hash_token, new_token
from accounts.models import Game, Member, Role, SignInLink, User
from accounts.services import audit, facts, games, sessions
from accounts.words.phrases import phrase

LOST_PHONE_MINUTES = 30
DEMO_LIFE = timedelta(days=7)


@transaction.atomic
def lost_phone_link(*, actor: Member, member: Member) -> str:
    """A one-time link for `member`, which replaces any earlier one."""
    user = sessions.lock(_user_of(member).pk)
    check_may_recover(actor=actor, member=member)
    SignInLink.objects.filter(member__user=user, kind=SignInLink.Kind.LOST_PHONE, used_at=None).delete()
    tell(facts.LinkMade(by=who(actor), player=who(member)), member.club)
    return _make_link(SignInLink.Kind.LOST_PHONE, member, timedelta(minutes=LOST_PHONE_MINUTES), created_by=actor)


@transaction.atomic
def locked_out_link(*, member: Member) -> str:
    """A one-time link for an admin, which replaces any earlier one. It has no maker, which means the command line.

    Whoever can run that can read the database too, so this link keeps the admin's rights and their earlier cards.
    """
    user = sessions.lock(_user_of(member).pk)
    _check_admin(member)
    SignInLink.objects.filter(member__user=user, kind=SignInLink.Kind.LOST_PHONE, used_at=None).delete()
    for each in Member.objects.current().filter(user=user).select_related("club"):
        tell(facts.LinkMade(player=who(each)), each.club)
    life = timedelta(minutes=LOST_PHONE_MINUTES)
    return _make_link(SignInLink.Kind.LOST_PHONE, member, life, next_path=reverse("accounts:password"))


def check_may_recover(*, actor: Member, member: Member) -> None:
    """Refuse unless `member` is a plain player in every club of theirs, and `actor` runs them all."""
    theirs = list(Member.objects.current().filter(user=_user_of(member)))
    if member.is_bot or member not in theirs:
        raise Refused(
            phrase("link_not_for_this_club", "{name} cannot sign in to this club.", name=str(member)), "not_a_member"
        )
    running = Member.objects.current().filter(user=_user_of(actor)).exclude(role=Role.PLAYER)
    if not {each.club_id for each in theirs} <= {each.club_id for each in running}:
        raise Refused(
            phrase(
                "link_needs_all_clubs",
                "A sign-in link for {name} must come from someone who runs all of their clubs.",
                name=str(member),
            ),
            "other_club",
        )
    if any(each.role != Role.PLAYER for each in theirs):
        raise Refused(
            phrase(
                "link_only_for_players",
                "Sign-in links are only for plain players, and {name} is an organizer or admin.",
                name=str(member),
            ),
            "role",
        )


def demo_link(*, member: Member, next_path: str) -> str:
    """A link with the member's full rights, good for any number of browsers."""
    _check_demo(member)
    return _make_link(SignInLink.Kind.DEMO, member, DEMO_LIFE, next_path=next_path)


def open_session(*, member: Member) -> str:
    """Sign a member in without a browser, and return the session key for the cookie."""
    user = User.objects.get(pk=_user_of(member).pk)
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = NAME_BACKEND
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    sessions.prepare(session=session, user=user)
    session.create()
    return str(session.session_key)


def find_link(*, token: str) -> SignInLink:
    """The link, if it would work now. Much can change between making a link and using it."""
    unspent = SignInLink.objects.filter(used_at=None, expires_at__gt=clock.now())
    link = unspent.filter(token_hash=hash_token(token)).first()
    if link is None:
        raise Refused(
            phrase("sign_in_link_dead", "This link has been used or has expired. Ask an organizer for a new one."),
            "dead_link",
        )
    if link.kind == SignInLink.Kind.DEMO:
        _check_demo(link.member)
    elif link.created_by is None:
        _check_admin(link.member)
    else:
        check_may_recover(actor=link.created_by, member=link.member)
    return link


@transaction.atomic
def use_link(*, token: str) -> User:
    """Spend the link, and return the user to begin a session for."""
    user = sessions.lock(_user_of(find_link(token=token).member).pk)
    link = find_link(token=token)  # Again, now that no other use or promotion can be under way.
    if link.kind == SignInLink.Kind.DEMO:
        return user
    link.used_at = clock.now()
    link.save(update_fields=["used_at"])
    if link.created_by is None:
        user.set_unusable_password()  # So that a new one can be chosen without knowing it.
    else:
        user.recovered_at = link.used_at
    user.save(update_fields=["password", "recovered_at"])
    sessions.end_all(user=user)
    for member in Member.objects.current().filter(user=user).select_related("club"):
        _tell_of_use(member, link.created_by)
    return user


def _tell_of_use(member: Member, maker: Member | None) -> None:
    by = who(member)
    if maker is None:
        tell_of(member, facts.CommandLineLinkUsed(by=by), facts.CommandLineLinkUsedInPlay(by=by))
        return
    # The maker runs each of these clubs, and may go by another name in each.
    known_as = who(Member.objects.get(club=member.club_id, user=maker.user_id))
    tell_of(member, facts.LinkUsed(by=by, maker=known_as), facts.LinkUsedInPlay(by=by, maker=known_as))


def tell_of(member: Member, logged: Fact, announced: Fact) -> None:
    """Log a change of hands in the member's club, and announce it in each running game that they play in."""
    tell(logged, member.club)
    for game in _games_in_play(member):
        tell(announced, game)


def tell_clubs(*, user: User, action: str, news: str) -> None:
    """For other programs: `tell_of` in each of the user's clubs, with their own English."""
    for member in Member.objects.current().filter(user=user).select_related("club"):
        audit.record(club=member.club, actor=member, action=action, text=news[0].upper() + news[1:])
        for game in _games_in_play(member):
            games.announce(game=game, text=f"{member} {news}.")


def _games_in_play(member: Member) -> QuerySet[Game]:
    playing = Game.objects.filter(participants__member=member, participants__playing=True)
    return playing.filter(status=Game.Status.RUNNING).order_by("pk")


def _make_link(
    kind: SignInLink.Kind, member: Member, life: timedelta, *, created_by: Member | None = None, next_path: str = ""
) -> str:
    token = new_token()
    SignInLink.objects.create(
        kind=kind,
        token_hash=hash_token(token),
        member=member,
        created_by=created_by,
        next_path=next_path,
        expires_at=clock.now() + life,
    )
    return absolute(reverse("accounts:sign_in", args=[token]))


def _check_admin(member: Member) -> None:
    if not member.is_admin:
        raise Refused(
            phrase(
                "link_only_for_admins",
                "A link from the command line is only for an admin, and {name} is not one.",
                name=str(member),
            ),
            "role",
        )


def _check_demo(member: Member) -> None:
    if Member.objects.filter(user=_user_of(member), club__is_demo=False).exists():
        raise Refused(phrase("link_only_for_demos", "A demo link works only in a demo club."), "not_a_demo")


def _user_of(member: Member) -> User:
    if member.user is None:
        raise Refused(
            phrase("link_needs_account", "{name} has no account to sign in to.", name=str(member)), "cannot_sign_in"
        )
    return member.user
