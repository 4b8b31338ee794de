import pytest
from django.urls import reverse

from accounts.models import Club, Game
from accounts.services import owning


@pytest.fixture(autouse=True)
def unreachable(settings, admin):
    settings.REACHABLE_BY_PHONES = False
    owning.settle()


def left(page):
    page.poll()
    return [step.name for step in page.page.context["first_steps"] if not step.is_done]


def test_the_steps_tick_themselves_off_and_go(home, club, admin, make_member, settings):
    page = home(admin)
    assert left(page) == ["reach", "game", "friends"]
    assert reverse("server:reach") in page.page.text
    settings.REACHABLE_BY_PHONES = True
    assert left(page) == ["game", "friends"]
    assert "Let friends reach the club Done" in page.words
    Game.objects.create(club=club, kind="cash", name="Friday")
    assert left(page) == ["friends"]
    make_member("Ann")
    assert "First steps" not in page.now()


def test_only_the_owner_is_asked_about_the_server_and_players_about_nothing(home, organizer, players):
    assert left(home(organizer)) == ["game"]
    assert "First steps" not in home(players[0]).words


def test_a_club_that_has_played_needs_no_steps_but_an_import_is_not_play(home, club, admin):
    page = home(admin)
    Game.objects.create(club=club, kind="cash", name="Poker Now", status="finished", origin="poker-now")
    assert "First steps" in page.now()
    Game.objects.create(club=club, kind="cash", name="Friday", status="finished")
    assert "First steps" not in page.now()


def test_the_demo_has_no_steps(home, admin):
    Club.objects.update(is_demo=True)
    assert "First steps" not in home(admin).words
