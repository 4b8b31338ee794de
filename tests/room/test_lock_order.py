"""A game is locked before its club. The other way round, PostgreSQL ends one of two requests as a deadlock."""
# ruff: noqa: F811

from functools import partial

import pytest

from accounts.models import Game, Role
from accounts.privacy.services import anonymize
from accounts.roster.renaming import rename
from accounts.roster.typing import members_named
from tests.room.host import Host
from tests.room.test_pages import FORM, names, url
from tests.support.people import ticking_all
from tests.test_races import race  # noqa: F401
from tournaments.models import Extra

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def host(start_tournament, players, organizer):
    extras = [Extra(kind="rebuy", last_level=2, price=1000, chips=10_000)]
    return Host(start_tournament(players, real_cards=True, buy_in=1000, late_levels=1, extras=extras), organizer)


def test_a_typed_name_enters_late_while_a_rebuy_is_undone(host, organizer, client_for, race):
    night = host.field.tournament
    enter = partial(client_for(organizer).post, url("room:late_entry", night), {"name": "Zed", "key": "a"})

    race(partial(host.undo, host.buy("Ann")), enter)

    assert (names(night), host.field.pool) == (["Ann", "Bob", "Cy", "Zed"], 4000)


def test_a_name_is_taken_out_of_a_games_place_while_a_rebuy_is_undone(host, make_member, race):
    admin, gone = make_member("Root", role=Role.ADMIN), make_member("Zed")
    Game.objects.update(place="Zed's kitchen")

    race(partial(host.undo, host.buy("Ann")), partial(anonymize, actor=admin, member=gone, review=ticking_all(gone)))

    assert (Game.objects.get().place, host.field.pool) == (f"Former member {gone.pk}'s kitchen", 3000)


@pytest.mark.parametrize(
    ("route", "typed"), [("room:add_players", {"names": "Yan"}), ("tournaments:edit", FORM | {"buy_in": "10"})]
)
def test_a_tournament_is_set_up_while_someone_is_renamed(make_tournament, organizer, client_for, race, route, typed):
    night = make_tournament(real_cards=True)
    (zed,) = members_named(actor=organizer, names=["Zed"])
    post, answers = partial(client_for(organizer).post, url(route, night), typed), []

    accepted = race(partial(rename, actor=organizer, member=zed, name="Zoe"), lambda: answers.append(post()))

    assert (accepted, answers[0].status_code) == ([True, True], 302)
