"""The pages that set up and run a tournament with real cards."""

import re

import pytest
from django.urls import reverse

from accounts.attendance import services as attendance
from accounts.models import Game, Member
from accounts.roster.typing import members_named
from tests.room.host import Host
from tournaments.models import Extra, Tournament
from tournaments.room import chairs
from tournaments.room.models import Step

FORM = {"name": "Kitchen", "limit": "no-limit", "starting_stack": "10000", "table_size": "10"}
FORM |= {"small_blind": "50", "big_blind": "100", "ante": "0", "minutes": "15"}


def url(route, tournament, *more):
    return reverse(route, args=[tournament.pk, *more])


def names(tournament):
    return sorted(tournament.entries.values_list("member__name", flat=True))


@pytest.fixture
def phone(client_for, organizer):
    return client_for(organizer)


@pytest.fixture
def night(start_tournament, players, make_member):
    extras = [Extra(kind="rebuy", last_level=2, price=1000, chips=10_000, limit=1)]
    field = [*players, *map(make_member, ["Dee", "Eve", "Finn"])]
    return start_tournament(field, real_cards=True, buy_in=1000, table_size=3, late_levels=1, extras=extras)


@pytest.fixture
def host(night, organizer):
    return Host(night, organizer)


@pytest.fixture
def tap(phone, night):
    def send(do, key="page", **fields):
        return phone.post(url("room:remote", night), {"do": do, "key": key, **fields}, follow=True)

    return send


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)">', page.text))


def test_a_night_is_set_up_from_typed_names_and_copied_with_its_real_cards(phone, club, players):
    new = reverse("tournaments:create", args=[club.pk])
    blank = phone.get(new, {"cards": "real"})
    assert "turn_seconds" not in blank.text
    assert [row["minutes"] for row in blank.context["editor"].rows[:5]] == ["15", "15", "15", "15", "10"]

    phone.post(f"{new}?cards=real", FORM | {"names": "ann, Zed\nYan", "place": "Mill Lane", "seat_limit": "8"})

    made = Tournament.objects.get()
    assert (made.game.real_cards, made.game.place, made.game.seat_limit) == (True, "Mill Lane", 8)
    assert names(made) == ["Ann", "Yan", "Zed"]
    for again in phone.get(new, {"like": made.pk}), phone.get(url("tournaments:edit", made)):
        assert again.context["form"].real_cards
        assert "Mill Lane" in again.text
    assert "Same as last time" not in phone.get(new).text


def test_the_host_enters_those_who_said_yes_and_players_cannot_enter_themselves(
    phone, make_tournament, players, client_for
):
    night = make_tournament(real_cards=True)
    ann, bob, cy = players
    for member, reply in (ann, "yes"), (bob, "maybe"):
        attendance.answer(game=night.game, member=member, reply=reply, by=member)

    phone.post(url("room:add_coming", night))
    phone.post(url("room:add_players", night), {"names": "Zed"})
    client_for(cy).post(url("tournaments:register", night))
    client_for(ann).post(url("tournaments:unregister", night))

    assert names(night) == ["Ann", "Zed"]
    assert "Already entered: Zed." in phone.post(url("room:add_players", night), {"names": "zed"}, follow=True).text
    assert "x" * 99 in phone.post(url("room:add_players", night), {"names": "x" * 99}).text
    assert "Table 1" in phone.post(url("room:draw", night), follow=True).text
    assert phone.post(url("tournaments:start", night)).url == url("room:remote", night)


def test_online_play_needs_an_account_and_a_free_seat(phone, make_tournament, players, organizer, client_for):
    online = make_tournament(players[:2])
    (zed,) = members_named(actor=organizer, names=["Zed"])
    Game.objects.update(seat_limit=2)

    page = phone.post(url("tournaments:add", online, zed.pk), follow=True)

    assert ("Zed cannot play online" in page.text, "Add Zed" in page.text) == (True, False)
    assert "Every seat is taken" in client_for(players[2]).post(url("tournaments:register", online), follow=True).text
    assert names(online) == ["Ann", "Bob"]
    assert phone.get(url("room:remote", online)).status_code == 404


def test_members_see_seats_and_nothing_of_online_play(night, host, players, client_for, phone):
    table, seat = host.entry("Ann").chair

    page = client_for(players[0]).get(night.game.get_absolute_url()).text

    assert f"You are at table {table}, in seat {seat}." in page
    assert not re.search('id="(hands|to-table|to-deal|register)"', page)
    assert phone.get(url("tournaments:direct", night)).url == url("room:remote", night)
    assert phone.get(url("tournaments:deal", night)).url == url("room:deal", night)


def test_a_bot_cannot_enter_late_with_real_cards(phone, night, make_member):
    bot = make_member("Robo", with_user=False)
    Member.objects.filter(pk=bot.pk).update(is_bot=True)

    phone.post(url("room:late_entry", night), {"member": bot.pk, "key": "page"})

    assert "Robo" not in names(night)


def test_a_stopped_clock_shows_hours_as_a_running_one_does(tap):
    tap("pause")

    assert tap("time:3600").context["time_left"] == "1:10:00"


def test_a_resent_tap_counts_once_and_two_taps_from_one_page_count_twice(tap, night):
    for do, key in ("time:60", "page"), ("time:60", "page"), ("pause", "page"), ("time:60", "another"):
        tap(do, key)

    assert [step.kind for step in night.steps.all()] == ["time", "pause", "time"]


def test_a_rebuy_that_another_host_has_just_recorded_is_not_booked_again(tap, phone, night, host):
    ann = host.entry("Ann")
    seen = phone.get(url("room:remote", night)).context["seen"]
    host.buy("Ann")

    sheet = phone.get(url("room:player", night, ann.pk), {"seen": seen})
    answer = tap(f"buy:{ann.pk}:rebuy", anyway="yes", **hidden_fields(sheet))

    assert "has just recorded that" in answer.text
    assert night.steps.count() == 1


def test_the_host_is_asked_before_going_past_the_terms(tap, phone, night):
    tap("level:1")

    question = phone.post(url("room:late_entry", night), {"key": "page", "name": "Zed"})

    assert "Late registration has closed" in question.text
    assert not Member.objects.filter(name="Zed").exists()
    phone.post(url("room:late_entry", night), hidden_fields(question) | {"anyway": "yes"})
    assert "Zed" in names(night)


def test_no_step_moves_a_players_button(phone, night, host, make_member):
    def buttons():
        return re.findall(r'data-name="(\w+)"', phone.get(url("room:remote", night)).text)

    before = buttons()
    host.bust("Bob", "Ann")
    phone.post(url("room:late_entry", night), {"key": "page", "member": make_member("Abe").pk})

    assert buttons() == [*before, "Abe"]


def test_the_host_says_who_moved_to_balance_the_tables(tap, phone, night, host):
    short, full = (list(seats.values()) for seats in chairs.tables(host.field).values())
    tap(f"shared_bust:{short[0].pk}", by=[short[1].pk, short[2].pk])
    tap(f"bust:{short[1].pk}:{short[2].pk}")
    assert host.of_each("knockouts") == {str(short[1]): 1, str(short[2]): 2}

    sheet = phone.get(url("room:seats", night))
    assert "Move the next big blind from table 2" in sheet.text
    tap(f"move:{full[2].pk}", **hidden_fields(sheet))

    assert host.entry(str(full[2])).table_number == 1


def test_the_journal_offers_undo_only_where_nothing_is_in_the_way(phone, night, host):
    first, second = host.bust("Ann", "Bob"), host.buy("Ann")

    page = phone.get(url("room:journal", night)).text

    assert re.findall(r'value="undo:(\d+)"', page) == [str(second.pk)]
    assert "first undo: Ann rebuys" in page
    assert "First undo" in phone.post(url("room:journal", night), {"do": f"undo:{first.pk}"}).text


def test_a_deal_records_only_amounts_that_the_host_has_seen_and_can_be_undone(tap, phone, night, host):
    for name in "Cy", "Dee", "Eve", "Finn":
        host.bust(name)
    ann, bob = (f"chips-{host.entry(name).member_id}" for name in ("Ann", "Bob"))
    deal = url("room:deal", night)

    shown = phone.post(deal, {ann: "45k", bob: "14,000"})
    assert "1,000 less than the chips in play" in shown.text
    counts = {ann: "45k", bob: "15,000", "record": "chips"}
    again = phone.post(deal, hidden_fields(shown) | counts)
    assert "worked out again" in again.text
    amounts = {str(row["entry"]): row["by_chips"] for row in again.context["rows"]}
    over = phone.post(deal, hidden_fields(again) | counts | {"basis": again.context["basis"]}, follow=True)

    assert "Settle up" in over.text
    assert (host.of_each("prize"), sum(amounts.values())) == (amounts, 6000)
    assert "2 left" in tap(f"undo:{night.steps.last().pk}").text


def test_a_garbled_tap_is_refused(tap, phone, night, host):
    ann = host.entry("Ann").pk
    for do in "", "bust:x", f"bust:{ann}:{10**30}", f"shared_bust:{ann}", f"buy:{ann}:\0", f"move:{ann}", "level:999":
        assert "Not recorded" in tap(do, seen="9" * 40).text, do
    assert "Not recorded" in tap("pause", key="").text
    assert "Not recorded" in phone.post(url("room:late_entry", night), {"key": "k", "member": "99999"}).text
    assert "one name at a time" in phone.post(url("room:late_entry", night), {"key": "k", "name": "Y, Z"}).text
    assert not Step.objects.exists()
