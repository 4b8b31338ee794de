"""An organizer's sign-in link brings a player back, and gives an organizer who uses it nothing."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.access import Viewer, viewer_for
from accounts.clock import millis
from accounts.errors import Refused
from accounts.models import Game, Role, SignInLink
from accounts.services.games import join_game
from accounts.services.invitations import invite
from accounts.services.members import change_role, remove_member
from accounts.services.sign_in import lost_phone_link

pytestmark = pytest.mark.usefixtures("clock")

ORIGINAL, CHOSEN = "river rat 72", "chosen afterwards"


@pytest.fixture
def link(organizer, ann, clock):
    return lost_phone_link(actor=organizer, member=ann)


@pytest.fixture
def recover(organizer, ann, clock):
    def use(password=None):
        clock.advance(60)
        client = Client()
        assert client.post(lost_phone_link(actor=organizer, member=ann)).status_code == 302
        if password:
            client.post(reverse("accounts:password"), {"password": password})
        return client

    return use


def test_the_organizers_page_gives_a_link_that_is_stored_only_as_a_hash(club, organizer, ann, client_for, client):
    url = client_for(organizer).post(reverse("accounts:sign_in_link", args=[club.pk, ann.pk])).context["url"]
    assert url.split("/")[-2] not in str(SignInLink.objects.values().get())
    assert client.post(url).url == club.get_absolute_url()


def test_a_link_is_spent_by_one_post_and_no_preview(link, ann, client, viewer):
    assert (client.get(link).status_code, client.head(link).status_code, viewer(client)) == (200, 200, None)
    client.post(link)
    assert viewer(client).member_id == ann.pk
    assert Client().post(link).status_code == 410


def test_using_a_link_signs_out_the_lost_phone(
    link, club, ann, client_for, client, viewer, published, django_capture_on_commit_callbacks
):
    lost = client_for(ann)
    with django_capture_on_commit_callbacks(execute=True):
        client.post(link)
    assert ("people", {"type": "access.changed", "members": [ann.pk]}) in published
    assert viewer(lost) is None
    assert lost.get(club.get_absolute_url()).url.startswith(reverse("accounts:login"))


def test_using_a_link_is_logged_and_announced_where_they_play(club, game, ann, recover):
    elsewhere = Game.objects.create(club=club, kind="tournament", name="Without Ann")
    join_game(game=game, member=ann)
    Game.objects.update(status=Game.Status.RUNNING)
    recover()
    assert game.announcements.get().text == "Ann signed in on a new device with a link from Olga."
    assert not elsewhere.announcements.exists()
    assert [entry.action for entry in club.audit_entries.all()] == ["sign_in_link.used", "sign_in_link.made"]


def test_a_link_shows_cards_only_from_later_hands(ann, recover, viewer, clock):
    client = recover()
    now = millis(clock.now())
    for seen_as in viewer(client), viewer_for(ann, client.session):
        assert [seen_as.owner_of(now + offset) for offset in (-1, 0, 1)] == [None, None, ann.pk]


@pytest.mark.parametrize("role", [Role.ORGANIZER, Role.ADMIN])
def test_there_is_no_link_for_someone_with_a_role(admin, make_member, role):
    with pytest.raises(Refused, match="plain players"):
        lost_phone_link(actor=admin, member=make_member("Rex", role))


@pytest.mark.parametrize("kind", [{"is_bot": True}, {"with_user": False}])
def test_there_is_no_link_for_a_bot_or_someone_without_an_account(admin, make_member, kind):
    with pytest.raises(Refused):
        lost_phone_link(actor=admin, member=make_member("Bob", **kind))


@pytest.mark.parametrize("change", ["promoted", "removed", "maker demoted", "maker removed", "replaced", "expired"])
def test_a_link_is_checked_again_when_it_is_used(link, admin, organizer, ann, clock, client, viewer, change):
    {
        "promoted": lambda: change_role(actor=admin, member=ann, role=Role.ADMIN),
        "removed": lambda: remove_member(actor=admin, member=ann),
        "maker demoted": lambda: change_role(actor=admin, member=organizer, role=Role.PLAYER),
        "maker removed": lambda: remove_member(actor=admin, member=organizer),
        "replaced": lambda: lost_phone_link(actor=admin, member=ann),
        "expired": lambda: clock.advance(30 * 60),
    }[change]()
    assert (client.post(link).status_code, viewer(client)) == (410, None)


def test_a_link_cannot_change_the_password_or_the_name_it_goes_with(club, ann, give_password, recover, log_in, viewer):
    give_password(ann, ORIGINAL)
    client = recover()
    assert "cannot change" in client.post(reverse("accounts:password"), {"current": ORIGINAL, "password": CHOSEN}).text
    assert "Log in with your password" in client.post(reverse("accounts:rename", args=[club.pk]), {"name": "Zed"}).text
    assert viewer(log_in("Ann", CHOSEN)) is None
    assert viewer(log_in("Ann", ORIGINAL))


def test_the_original_password_gets_everything_back_and_ends_the_links_session(
    ann, give_password, recover, log_in, viewer
):
    give_password(ann, ORIGINAL)
    recovered = recover()
    assert viewer(log_in("Ann", ORIGINAL)) == Viewer(ann.pk, cards_since=None)
    assert viewer(recovered) is None


def test_a_password_chosen_after_a_link_shows_no_earlier_cards(ann, recover, log_in, viewer, clock):
    recovered = recover(CHOSEN)
    limited = Viewer(ann.pk, millis(clock.now()))
    clock.advance(3600)
    laptop = log_in("Ann", CHOSEN)
    assert viewer(laptop) == viewer(recovered) == limited
    laptop.post(reverse("accounts:password"), {"current": CHOSEN, "password": "changed once more"})
    laptop.post(reverse("accounts:sign_out_others"))
    assert viewer(laptop) == viewer(log_in("Ann", "changed once more")) == limited


def test_a_password_planted_with_one_link_shows_nothing_played_after_the_next(
    club, ann, recover, log_in, viewer, clock
):
    recover(CHOSEN)
    anns_phone = recover()
    clock.advance(3600)
    assert viewer(log_in("Ann", CHOSEN)) == Viewer(ann.pk, millis(clock.now()))
    assert viewer(anns_phone) is None
    assert club.audit_entries.first().action == "sign_in_link.ended"


def test_a_promotion_after_a_link_needs_the_admin_to_vouch(club, admin, ann, recover, client_for, viewer):
    recovered, page = recover(), reverse("accounts:change_role", args=[club.pk, ann.pk])
    assert "tick the box" in client_for(admin).post(page, {"role": "admin"}).text
    assert recovered.get(reverse("accounts:audit_log", args=[club.pk])).status_code == 403
    client_for(admin).post(page, {"role": "admin", "vouched": "on"})
    assert "vouching" in recovered.get(reverse("accounts:audit_log", args=[club.pk])).text
    assert viewer(recovered).cards_since is not None


def test_a_chosen_password_does_not_clear_the_way_to_a_promotion(admin, ann, recover, log_in):
    recover(CHOSEN)
    log_in("Ann", CHOSEN)
    with pytest.raises(Refused, match="tick the box"):
        change_role(actor=admin, member=ann, role=Role.ORGANIZER)


def test_vouching_for_a_phone_does_not_promote_a_password_from_an_earlier_link(admin, ann, recover):
    recover(CHOSEN)
    recover()
    with pytest.raises(Refused, match="must log in with their password"):
        change_role(actor=admin, member=ann, role=Role.ORGANIZER, vouched=True)


def test_a_club_joined_after_a_link_gives_no_role_unnoticed(ann, recover, make_member, other_club, viewer):
    sam, recovered = make_member("Sam", Role.ADMIN, other_club), recover()
    recovered.post(invite(actor=sam).get_absolute_url(), {"name": "Ann"})
    assert viewer(recovered, other_club).cards_since == viewer(recovered).cards_since is not None
    with pytest.raises(Refused, match="tick the box"):
        change_role(actor=sam, member=other_club.members.get(name="Ann"), role=Role.ADMIN)


def test_an_organizer_who_uses_the_link_is_no_longer_signed_in_as_an_organizer(link, club, organizer, client_for):
    client = client_for(organizer)
    assert "signed in as Olga" in client.get(link).text
    client.post(link)
    assert client.get(reverse("accounts:invitations", args=[club.pk])).status_code == 403
