"""Who may enter and leave a tournament, and what an edit may change."""

import pytest

from accounts.errors import Refused
from accounts.models import Club, Game
from accounts.roster.typing import members_named
from tournaments.models import Extra, Tournament
from tournaments.rules.structures import Level
from tournaments.services import editing, registration
from tournaments.services.field import Field

LEVELS = [Level(25, 50, 0, 600)]


def entered(tournament):
    return sorted(str(entry) for entry in tournament.entries.all())


def draft(settings=None, **changes):
    usual = {"name": "Sunday", "settings": settings or Tournament(), "structure": LEVELS, "currency": "EUR"}
    return editing.Draft(**usual | changes)


def test_players_enter_and_withdraw_themselves_only_online(players, make_tournament):
    ann = players[0]
    online, live = make_tournament(), make_tournament([ann], real_cards=True)
    registration.register_oneself(game=online.game, member=ann)
    assert entered(online) == ["Ann"]
    registration.withdraw_oneself(game=online.game, member=ann)
    for service in registration.register_oneself, registration.withdraw_oneself:
        with pytest.raises(Refused, match="the host enters the players"):
            service(game=live.game, member=ann)
    assert (entered(online), entered(live)) == ([], ["Ann"])


def test_online_takes_an_account_and_real_cards_a_person(organizer, make_member, make_tournament):
    [guest], bot = members_named(actor=organizer, names=["Gus"]), make_member("Robo", is_bot=True)
    online, live = make_tournament(), make_tournament(real_cards=True)
    for tournament, welcome, barred, why in (online, bot, guest, "online"), (live, guest, bot, "with real cards"):
        registration.add(game=tournament.game, by=organizer, player=welcome)
        with pytest.raises(Refused, match=f"{barred} cannot play {why}"):
            registration.add(game=tournament.game, by=organizer, player=barred)
        assert entered(tournament) == [welcome.name]


def test_only_an_organizer_adds_removes_or_edits(players, make_tournament):
    ann, bob, cy = players
    tournament = make_tournament([bob])
    for attempt in (
        lambda: registration.add(game=tournament.game, by=ann, player=cy),
        lambda: registration.remove(game=tournament.game, by=ann, player=bob),
        lambda: editing.change(by=ann, draft=draft(tournament)),
        lambda: editing.create(by=ann, draft=draft()),
    ):
        with pytest.raises(Refused):
            attempt()
    assert (entered(tournament), Game.objects.get().name) == (["Bob"], "Friday")


@pytest.mark.parametrize(("late_levels", "names"), [(0, []), (2, ["Cy", "Olga"])])
def test_newcomers_are_offered_while_late_registration_is_open(players, start_tournament, late_levels, names):
    tournament = start_tournament(players[:2], late_levels=late_levels)
    assert sorted(map(str, registration.newcomers(Field(tournament)))) == names


def test_only_a_tournament_for_money_sets_the_currency(organizer, club):
    before = club.currency
    tournament = editing.create(by=organizer, draft=draft(place="The shed", seat_limit=8))
    game = Game.objects.get()
    assert (Club.objects.get().currency, game.place, game.seat_limit) == (before, "The shed", 8)
    add_on = Extra(kind=Extra.Kind.ADD_ON, last_level=1, price=500, chips=1000)
    editing.change(by=organizer, draft=draft(tournament, name="Monday", extras=[add_on]))
    game = Game.objects.get()
    assert (Club.objects.get().currency, game.name, game.money) == ("EUR", "Monday", True)


def test_names_are_entered_only_with_real_cards(organizer):
    with pytest.raises(Refused, match="only with real cards"):
        editing.create(by=organizer, draft=draft(), names=["Gus"])
    assert entered(editing.create(by=organizer, draft=draft(), real_cards=True, names=["Gus"])) == ["Gus"]


def test_a_refused_draft_leaves_nothing_behind(organizer, club):
    before = club.currency
    with pytest.raises(Refused):
        editing.create(by=organizer, draft=draft(Tournament(buy_in=500), name=" "))
    assert (Club.objects.get().currency, Game.objects.exists()) == (before, False)


def test_a_started_tournament_cannot_be_changed(organizer, players, start_tournament):
    tournament = start_tournament(players)
    tournament.starting_stack = 500
    with pytest.raises(Refused, match="The settings are fixed"):
        editing.change(by=organizer, draft=draft(tournament))
    assert Tournament.objects.get().starting_stack == 10_000
