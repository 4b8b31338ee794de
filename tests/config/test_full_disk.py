"""While nothing can be stored, pages that only read are shown, and those that write say so."""

from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.urls import reverse

from accounts.models import Ownership
from tests.test_routes import ROUTES, area, people, routes_of, world  # noqa: F401

# The first two store a calendar's sequence numbers, and the others the link or key that they show.
WRITES_TO_BE_READ = {
    "attendance:calendar",
    "attendance:feed",
    "accounts:to_phone",
    "attendance:subscribe",
    "phones:page",
    "screen:link",
}


@contextmanager
def full_disk():
    def refuse_writes(execute, sql, *args):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *args)

    with connection.execute_wrapper(refuse_writes):
        yield


def test_every_page_that_only_reads_is_shown(area, world, admin, client_for):  # noqa: F811
    Ownership.objects.update_or_create(pk=Ownership.ONLY, defaults={"user": admin.user})
    client, failed = client_for(admin), {}
    for route, parameters in routes_of(area):
        if "GET" in ROUTES[route][1] and route not in WRITES_TO_BE_READ:
            path = reverse(route, kwargs={name: world.get((route, name)) or world[name] for name in parameters})
            with full_disk():
                if (status := client.get(path).status_code) not in (200, 302, 410):
                    failed[route] = status
    assert failed == {}


def test_a_session_that_could_not_be_renewed_is_renewed_later(admin, client_for):
    client = client_for(admin)
    with full_disk():
        assert client.get(admin.club.get_absolute_url()).status_code == 200
    assert "renewed_on" not in client.session
    client.get(admin.club.get_absolute_url())
    assert "renewed_on" in client.session


def test_a_session_that_ended_meanwhile_is_still_an_error(admin, client_for):
    def log_out_first(execute, sql, *args):
        if sql.startswith('UPDATE "django_session"'):
            Session.objects.all().delete()
        return execute(sql, *args)

    client = client_for(admin)
    with connection.execute_wrapper(log_out_first):
        assert client.get(admin.club.get_absolute_url()).status_code == 400


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_form_says_that_it_was_not_saved(admin, client_for, caplog, headers):
    client = client_for(admin)
    with full_disk():
        answer = client.post(reverse("accounts:new_club", args=[admin.club_id]), {"name": "Sunday"}, headers=headers)
        assert answer.status_code == 503
        shown = client.get(admin.club.get_absolute_url()) if "HX-Refresh" in answer else answer
    assert ("HX-Refresh" in answer) == bool(headers)
    assert "That could not be saved" in shown.text
    assert "database or disk is full" in caplog.text
