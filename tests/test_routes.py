"""Every route, by GET and by POST, as a visitor, as another club's admin and in each role.

A new route needs a line in tests/routes/.
"""

from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import Ownership, Role
from accounts.services.clubs import create_club
from tests.routes import OWNER, PEOPLE, areas, online

AREAS = areas()
ROUTES = {route: rule for area in AREAS.values() for route, rule in area.ROUTES.items()}
# A set-up link is dead once there is a club, and a claim while there is an owner.
GONE = {"accounts:setup", "backups:restore", "server:claim"}


def walk(resolver, namespace="", inherited=()):
    """Each route's full name and its parameters."""
    for entry in resolver.url_patterns:
        parameters = [*inherited, *entry.pattern.regex.groupindex]
        if isinstance(entry, URLResolver):
            yield from walk(entry, f"{namespace}{entry.namespace}:" if entry.namespace else namespace, parameters)
        else:
            yield f"{namespace}{entry.name or entry.pattern}", parameters


@pytest.fixture
def people(make_member, organizer, admin):
    outsider = make_member("Sam", Role.ADMIN, create_club(name="Sunday Club"))
    owner = make_member("Odile", Role.ADMIN)
    Ownership.objects.create(pk=Ownership.ONLY, user=owner.user)
    return dict(zip(PEOPLE, [None, outsider, make_member("Pat"), organizer, admin, owner], strict=True))


@pytest.fixture(params=AREAS)
def area(request):
    return AREAS[request.param]


@pytest.fixture
def world(request, area):
    """A value for each parameter of the area's routes."""
    values = online.values(request.getfixturevalue)
    return values if area is online else values | area.values(request.getfixturevalue)


def routes_of(area):
    return [(route, parameters) for route, parameters in walk(get_resolver()) if route in area.ROUTES]


def outcome(route, response):
    to_login = response.status_code == 302 and urlsplit(response.url).path == reverse("accounts:login")
    if to_login and route != "accounts:logout":
        return "log in"
    return "allowed" if response.status_code in ({410} if route in GONE else {200, 302}) else response.status_code


def due(route, method, person):
    least, methods = ROUTES[route]
    may = PEOPLE.index(person) >= PEOPLE.index(least)
    verdict = "allowed" if may else {"visitor": "log in", "outsider": 403 if least == OWNER else 404}.get(person, 403)
    if method in methods.split():
        return {verdict}
    # A page may answer a stray POST as it would a GET, but a GET never reaches what takes only POST.
    return {405} if may and method == "GET" else {405, verdict}


def test_every_route_says_who_may_use_it():
    assert sorted(route for route, _ in walk(get_resolver())) == sorted(ROUTES)


def test_every_route_checks_club_and_role_and_lets_nobody_store_its_answer(area, people, world, client_for):
    wrong = [line for person in PEOPLE for line in wrong_outcomes(area, person, people, world, client_for)]
    assert not wrong, "\n".join(wrong)


def wrong_outcomes(area, person, people, world, client_for):
    client = client_for(people[person]) if people[person] else Client()
    cookies = client.cookies.output(header="")
    for route, parameters in routes_of(area):
        if person == OWNER and ROUTES[route][0] != OWNER:
            continue  # Elsewhere they are one more admin.
        path = reverse(route, kwargs={name: world.get((route, name)) or world[name] for name in parameters})
        for method in "GET", "POST":
            client.cookies.clear()
            client.cookies.load(cookies)
            with transaction.atomic():
                response = client.generic(method, path)
                transaction.set_rollback(True)  # Each request meets the same club.
            if (got := outcome(route, response)) not in due(route, method, person):
                yield f"{method} {route} as {person}: {got}, not {due(route, method, person)}"
            if may_be_stored(response) and (route, response.status_code) != ("faces:photo", 200):
                yield f"{method} {route} as {person}: may be stored"


def may_be_stored(response):
    return not {"no-store", "private"} <= set(response.get("Cache-Control", "").split(", "))


def test_an_answer_that_no_view_gave_is_not_stored_either(db, monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    answers = [client.get("/no-such-sheet.csv"), client.post(reverse("accounts:login"))]
    monkeypatch.setattr("config.health.checks", lambda: 1 / 0)
    answers.append(client.get(reverse("healthz")))
    assert {each.status_code: may_be_stored(each) for each in answers} == {404: False, 403: False, 500: False}


def test_a_huge_id_is_not_found(area, admin, world, client_for):
    client = client_for(admin)
    wrong = []
    for route, parameters in routes_of(area):
        values = {name: world.get((route, name)) or world[name] for name in parameters}
        for name in (name for name in parameters if name.endswith("_id")):
            path = reverse(route, kwargs=values | {name: 2**63})
            if (status := client.generic(ROUTES[route][1].split()[0], path).status_code) != 404:
                wrong.append(f"{path}: {status}")
    assert not wrong
