"""Set-up, passwords, logging out and the demo's links."""

import logging
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.urls import reverse

from accounts.access import Viewer
from accounts.conf import LOGIN_ATTEMPTS, LOGIN_COOL_OFF_MINUTES
from accounts.errors import Refused
from accounts.models import Club, Member, SetupLink
from accounts.services.setup import first_admin_link
from accounts.services.sign_in import demo_link

PASSWORD = "river rat 72"
FOUNDER = {"club_name": "Friday Club", "name": "Ada", "password": PASSWORD}


def test_the_setup_link_makes_one_admin_once(db, client):
    link, second = first_admin_link(), first_admin_link()
    assert client.get(link).status_code == 200
    assert "Friday Club" in client.post(link, FOUNDER, follow=True).text
    assert [Client().post(each, FOUNDER).status_code for each in (link, second)] == [410, 410]
    assert Member.objects.get().is_admin
    assert first_admin_link() is None


def test_a_stranger_cannot_claim_a_new_server(db, client):
    token = first_admin_link().split("/")[-2]
    stored = SetupLink.objects.get().token_hash
    assert client.post(reverse("accounts:setup", args=[stored]), FOUNDER).status_code == 410
    assert token not in client.get("/", follow=True).text
    assert not Club.objects.exists()


def test_a_weak_password_keeps_the_form_and_the_link(db, client):
    link = first_admin_link()
    answer = client.post(link, FOUNDER | {"password": "password"})
    assert "too common" in answer.text
    assert 'value="Friday Club"' in answer.text
    assert client.post(link, FOUNDER).status_code == 302


def test_a_guest_adds_a_password_and_is_the_same_member_elsewhere(ann, client_for, log_in, viewer):
    phone = client_for(ann)
    phone.post(reverse("accounts:password"), {"password": PASSWORD})
    assert viewer(log_in(" ANN ", PASSWORD)) == viewer(phone) == Viewer(ann.pk)


@pytest.mark.parametrize("password", ["", "!", "wrong", "x" * 5000, "a\x00b"], ids=lambda typed: ascii(typed[:5]))
def test_no_password_opens_a_guests_account(ann, log_in, viewer, password):
    client = log_in("Ann", password)
    assert (client.answer.status_code, viewer(client)) == (200, None)


def test_changing_a_password_takes_the_old_one_and_signs_out_the_rest(ann, give_password, log_in, viewer):
    give_password(ann, PASSWORD)
    phone, laptop, page = log_in("Ann", PASSWORD), log_in("Ann", PASSWORD), reverse("accounts:password")
    assert "not your current" in phone.post(page, {"current": "guess", "password": "a new secret"}).text
    phone.post(page, {"current": PASSWORD, "password": "a new secret"})
    assert (viewer(phone), viewer(laptop), viewer(log_in("Ann", PASSWORD))) == (Viewer(ann.pk), None, None)


def test_namesakes_are_told_apart_by_password(ann, make_member, other_club, give_password, log_in, viewer):
    namesake = make_member("Ann", club=other_club)
    give_password(ann, PASSWORD)
    give_password(namesake, "another one")
    assert viewer(log_in("Ann", PASSWORD)) == Viewer(ann.pk)
    assert viewer(log_in("Ann", "another one"), other_club) == Viewer(namesake.pk)


def test_wrong_passwords_lock_one_name_at_one_address_for_a_while(ann, admin, give_password, log_in, viewer):
    give_password(ann, PASSWORD)
    give_password(admin, PASSWORD)
    for attempt in range(LOGIN_ATTEMPTS):
        log_in(["Ann", "ANN"][attempt % 2], "wrong guess")
    locked = log_in("Ann", PASSWORD)
    assert (locked.answer.status_code, viewer(locked)) == (429, None)
    assert "Try again in 5 minutes" in locked.answer.text
    assert "wrong guess" not in str(list(AccessAttempt.objects.values()))
    assert viewer(log_in("Ada", PASSWORD))
    assert viewer(log_in("Ann", PASSWORD, REMOTE_ADDR="192.0.2.9"))
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=LOGIN_COOL_OFF_MINUTES, seconds=1))
    assert viewer(log_in("Ann", PASSWORD))


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/profile/", "/profile/"), ("//evil.example/", "/"), ("https://evil.example/", "/"), ("accounts:club", "/")],
)
def test_logging_in_leads_back_only_to_our_own_pages(ann, give_password, log_in, asked, reached):
    give_password(ann, PASSWORD)
    assert log_in("Ann", PASSWORD, f"?next={asked}").answer.url == reached


@pytest.mark.parametrize(("route", "stays"), [("logout", [False, True]), ("sign_out_others", [True, False])])
def test_signing_out_tells_the_sockets(
    ann, client_for, viewer, published, django_capture_on_commit_callbacks, route, stays
):
    this, other, sockets_cookie = client_for(ann), client_for(ann), Client()
    sockets_cookie.cookies.load(this.cookies.output(header=""))
    with django_capture_on_commit_callbacks(execute=True):
        this.post(reverse(f"accounts:{route}"))
    assert [bool(viewer(sockets_cookie)), bool(viewer(other))] == stays
    assert published == [("people", {"type": "access.changed", "members": [ann.pk]})]


def test_a_socket_needs_a_live_session_in_its_own_club(ann, client_for, client, viewer, other_club):
    phone = client_for(ann)
    assert (viewer(phone), viewer(phone, other_club), viewer(client)) == (Viewer(ann.pk), None, None)
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=401))
    assert viewer(phone) is None


def test_a_demo_link_has_full_rights_and_signs_nobody_out(admin, client, client_for, viewer, caplog):
    caplog.set_level(logging.DEBUG)
    Club.objects.update(is_demo=True)
    script, link = client_for(admin), demo_link(member=admin, next_path="/profile/")
    assert client.get(link).text.count("<button") == 1
    assert viewer(client) is None
    assert client.post(link).url == "/profile/"
    assert viewer(client) == viewer(script) == Viewer(admin.pk)
    assert link.split("/")[-2] not in caplog.text


def test_a_real_club_has_no_demo_links(admin):
    with pytest.raises(Refused, match="demo club"):
        demo_link(member=admin, next_path="/")
