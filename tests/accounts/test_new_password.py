"""An admin's link replaces a forgotten password, and may give back its member's own cards in finished games."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.clock import millis
from accounts.errors import Refused
from accounts.models import CardReturn, Game, Member, Role, SignInLink
from accounts.privacy.services import anonymize
from accounts.services.members import change_role, remove_member, restore_member
from accounts.services.sign_in import lost_phone_link, new_password_link
from tests.history.dealing import WALK, cards_on, open_table, record, words_on
from tests.support.people import ticking_all

pytestmark = pytest.mark.usefixtures("clock")

FORGOTTEN, NEW, REASON = "river rat 72", "chosen afterwards", "Ann's phone fell in the lake"
ACES = {"As", "Ah"}


@pytest.fixture
def deal(make_member):
    """A hand in which `member` folds aces unseen."""

    def play(member, status=Game.Status.FINISHED):
        rivals = [make_member(f"{name} {Game.objects.count()}", club=member.club) for name in ("Bob", "Cy")]
        hand = record(open_table([member, *rivals]), WALK)
        Game.objects.filter(pk=hand.game_id).update(status=status)
        return hand

    return play


@pytest.fixture
def come_back(admin, ann, client_for, clock):
    def use(client=None, **form):
        clock.advance(60)
        page = client_for(admin).post(reverse("accounts:password_link", args=[ann.club_id, ann.pk]), form)
        client = client or Client()
        assert client.post(page.context["url"]).url == reverse("accounts:password")
        return client

    return use


def cards(client, hand):
    return cards_on(client.get(reverse("history:hand", args=[hand.pk])))


@pytest.mark.parametrize("role", Role.values)
def test_a_forgotten_password_is_replaced(club, ann, give_password, come_back, log_in, client_for, viewer, role):
    Member.objects.filter(pk=ann.pk).update(role=role)
    give_password(ann, FORGOTTEN)
    old_session = client_for(ann)
    old_code = old_session.get(reverse("accounts:to_phone")).context["url"]
    come_back().post(reverse("accounts:password"), {"password": NEW})
    assert viewer(log_in("Ann", NEW)).member_id == ann.pk
    assert (viewer(log_in("Ann", FORGOTTEN)), viewer(old_session)) == (None, None)
    assert Client().post(old_code).status_code == 410
    assert [entry.text for entry in club.audit_entries.all()] == [
        "Signed in with a link from Ada, which removed any password",
        "Made a link for a new password",
    ]


def test_only_another_admin_of_the_club_allows_it(admin, organizer, ann, make_member, other_club):
    outsider, typed = make_member("Sam", Role.ADMIN, other_club), make_member("Ty", with_user=False)
    for actor, member in (organizer, ann), (outsider, ann), (admin, admin), (admin, typed):
        with pytest.raises(Refused):
            new_password_link(actor=actor, member=member)
    assert not SignInLink.objects.exists()


@pytest.mark.parametrize("change", ["maker demoted", "removed and restored", "replaced", "remembered", "expired"])
def test_an_unspent_link_dies_with_what_it_rested_on(
    admin, organizer, ann, make_member, give_password, log_in, clock, viewer, change
):
    give_password(ann, FORGOTTEN)
    link = new_password_link(actor=admin, member=ann, cards_reason=REASON)
    {
        "maker demoted": lambda: change_role(actor=make_member("Abe", Role.ADMIN), member=admin, role=Role.ORGANIZER),
        "removed and restored": lambda: [each(actor=admin, member=ann) for each in (remove_member, restore_member)],
        "replaced": lambda: lost_phone_link(actor=organizer, member=ann),
        "remembered": lambda: log_in("Ann", FORGOTTEN),
        "expired": lambda: clock.advance(30 * 60),
    }[change]()
    assert Client().post(link).status_code == 410
    assert viewer(log_in("Ann", FORGOTTEN)).cards_since is None


def test_a_new_password_alone_gives_back_no_card(ann, deal, come_back):
    hand = deal(ann)
    assert cards(come_back(reason=REASON), hand) == set()


@pytest.mark.parametrize("reason", ["", "\u200b"])
def test_cards_take_a_reason(admin, ann, client_for, reason):
    url = reverse("accounts:password_link", args=[ann.club_id, ann.pk])
    assert "Give a reason" in client_for(admin).post(url, {"cards": "on", "reason": reason}).text
    assert not SignInLink.objects.exists()


def test_own_cards_come_back_in_finished_games_and_in_no_other(ann, deal, come_back, log_in, viewer):
    over, running = deal(ann), deal(ann, Game.Status.RUNNING)
    phone = come_back(cards="on", reason=REASON)
    phone.post(reverse("accounts:password"), {"password": NEW})
    for client in phone, log_in("Ann", NEW):
        assert (cards(client, over), cards(client, running)) == (ACES, set())
        assert viewer(client).owner_of(millis(running.started_at)) is None
    download = b"".join(phone.get(reverse("accounts:my_data", args=[ann.club_id])).streaming_content)
    assert (download.count(b'"As"'), download.count(b'"Ks"')) == (1, 0)
    Game.objects.update(status=Game.Status.FINISHED)
    assert cards(phone, running) == set()


def test_giving_cards_back_is_logged_as_a_review_is(club, admin, ann, deal, come_back, client_for):
    hand = deal(ann)
    come_back(cards="on", reason=REASON)
    rival = client_for(hand.players.get(seat=2).member)
    for page in reverse("history:game", args=[hand.game_id]), reverse("history:hand", args=[hand.pk]):
        assert "Ada gave Ann their own cards back, with a sign-in link Reason: Ann" in words_on(rival.get(page))
    entry = club.audit_entries.first()
    assert (entry.actor, entry.subject) == (admin, ann)
    assert entry.text == f"Gave back their own cards in 1 finished game. Reason: {REASON}"
    assert cards(client_for(admin), hand) == set()
    anonymize(actor=admin, member=ann, review=ticking_all(ann))
    assert CardReturn.objects.get().reason == f"Former member {ann.pk}'s phone fell in the lake"


def test_cards_given_back_do_not_pass_to_a_later_link(organizer, ann, deal, come_back, clock):
    hand = deal(ann)
    come_back(cards="on", reason=REASON)
    clock.advance(1)
    later = Client()
    later.post(lost_phone_link(actor=organizer, member=ann))
    assert cards(later, hand) == set()


def test_another_clubs_cards_are_neither_opened_nor_hidden(ann, other_club, deal, come_back, client_for):
    elsewhere = Member.objects.create(club=other_club, user=ann.user, name="Ann")
    here, there, old_session = deal(ann), deal(elsewhere), client_for(ann)
    holder = come_back(cards="on", reason=REASON)
    assert (cards(holder, here), cards(old_session, there)) == (ACES, ACES)
    for client, hand in (holder, there), (old_session, here):
        assert client.get(reverse("history:hand", args=[hand.pk])).status_code == 404
    assert list(CardReturn.objects.get().games.all()) == [here.game]
