"""The form's folded sections, the lobby, the controls and the deal page."""

import re
from datetime import UTC, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.games import STRUCTURE
from tests.tournaments.test_pages import FORM
from tournaments.models import Deal, Entry, Extra, Tournament
from tournaments.rules.structures import Level
from tournaments.services import controls

EVENT = FORM | {
    "currency": "EUR",
    "buy_in": "12,50",
    "bounty": "5",
    "progressive": "on",
    "payout_shares": "70 / 30",
    "payout_unit": "5",
    "late_levels": "2",
    "rebuy-offered": "on",
    "rebuy-last_level": "3",
    "add_on-offered": "on",
    "add_on-first_level": "3",
    "add_on-last_level": "3",
    "add_on-price": "0",
    "add_on-chips": "8k",
    "add_on-limit": "1",
    "reentry-price": "not offered, so never read",
}


def url(name, tournament):
    return reverse(f"tournaments:{name}", args=[tournament.pk])


def open_sections(page):
    return re.findall(r"<details open>\s*<summary>([\w-]+)", page.text)


@pytest.fixture
def host(client_for, organizer):
    return client_for(organizer)


@pytest.fixture
def new(organizer):
    return reverse("tournaments:create", args=[organizer.club_id])


def test_an_event_is_saved_with_its_money_and_extras(host, new):
    host.post(new, EVENT)

    made = Tournament.objects.get()
    assert (made.game.money, made.game.club.currency, made.ante_kind) == (True, "EUR", "each")
    assert (made.buy_in, made.bounty, made.payout_shares, made.payout_unit) == (1250, 500, [7000, 3000], 500)
    assert set(made.extras.values_list("kind", "first_level", "last_level", "price", "chips", "limit")) == {
        ("rebuy", 1, 3, 1250, 5000, None),
        ("add_on", 3, 3, 0, 8000, 1),
    }


def test_same_as_last_time_copies_the_whole_event(host, new):
    host.post(new, EVENT)
    first = Tournament.objects.get()
    assert f'href="?like={first.pk}"' in host.get(new).text

    shown = host.get(new, {"like": first.pk}).context
    form, editor = shown["form"], shown["editor"]
    fields = {field.html_name: field.value() for each in [form, *form.extra_forms] for field in each}
    rows = {name: [row[name] for row in editor.rows] for name in editor.rows[0]}
    host.post(new, {name: value for name, value in fields.items() if value} | rows | {"ante_kind": editor.ante_kind})

    def whole(tournament):
        settings = Tournament.objects.filter(pk=tournament.pk).values()[0] | {"game_id": None, "clock_token": None}
        extras = set(tournament.extras.values_list("kind", "first_level", "last_level", "price", "chips", "limit"))
        return settings, extras, tournament.structure(), tournament.game.name

    assert whole(Tournament.objects.exclude(pk=first.pk).get()) == whole(first)


def test_a_start_time_is_read_in_the_viewers_zone(host, new, clock):
    day = (clock.now() + timedelta(days=2)).date()

    host.post(new, FORM | {"starts_at": f"{day}T20:00", "utc_offset": "330"})

    assert f"{Tournament.objects.get().game.starts_at.astimezone(UTC):%F %R}" == f"{day} 14:30"


@pytest.mark.parametrize(
    ("typed", "section", "words"),
    [
        ({"starts_at": "2001-01-01T20:00"}, "Start", "That time has passed"),
        ({"starts_at": "9999-12-31T23:59", "utc_offset": "-600"}, "Start", "more than a year away"),
        ({"starts_at": "Friday"}, "Start", "Enter a date and a time"),
        ({"payout_shares": "60, 30"}, "Buy-in", "add up to 90"),
        ({"progressive": "on"}, "Buy-in", "Enter the bounty"),
        ({"add_on-offered": "on", "add_on-first_level": "4", "add_on-last_level": "2"}, "Rebuys", "4 or later"),
        ({"table_size": "11"}, "Table", "less than or equal to 10"),
    ],
)
def test_the_section_with_an_error_opens(host, new, typed, section, words):
    page = host.post(new, FORM | typed)

    assert (open_sections(page), words in page.text) == ([section], True)
    assert not Tournament.objects.exists()


def test_the_preview_shows_prizes_and_saves_nothing(host, new):
    page = host.post(new, EVENT | {"preview": "prizes", "trial_entries": "8"})

    assert re.findall(r"<b>(€.*?)</b>", page.text) == ["€70.00", "€30.00"]
    assert not Tournament.objects.exists()


def test_a_late_entry_goes_straight_to_their_seat(room, start_tournament, players, make_member, client_for):
    tournament = start_tournament(players, late_levels=1, buy_in=1000, bounty=200)
    dee = make_member("Dee")
    assert "Register late for $12.00" in client_for(dee).get(url("detail", tournament)).text

    page = client_for(dee).post(url("register", tournament), follow=True)

    assert page.redirect_chain[-1][0] == room.table_of(dee).get_absolute_url()
    assert "HX-Redirect" not in client_for(dee).get(url("detail", tournament), {"was": "seated"})


def test_someone_who_is_out_sees_a_provisional_place_and_may_re_enter(room, start_tournament, players, client_for):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    tournament = start_tournament(players, extras=[Extra(kind="reentry", last_level=2, price=500, chips=9000)])
    room.play_hand(room.table_of(ann), all_in=[ann, bob])
    room.next_hand()
    room.wait(31)

    page = client_for(bob).get(url("detail", tournament)).text
    assert "3rd for now" in page
    assert "Re-enter for $5.00" in page
    client_for(bob).post(url("register", tournament))
    assert tournament.game.seats.get(member=bob).stack == 9000


def test_the_lobbys_queries_do_not_grow_with_the_field(start_tournament, make_member, host):
    def queries(count):
        field = [make_member(f"Player {count}-{number}") for number in range(count)]
        tournament = start_tournament(field, table_size=3, buy_in=100, bounty=100)
        with CaptureQueriesContext(connection) as made:
            assert "Table 2" in host.get(url("detail", tournament)).text
        return len(made)

    assert queries(4) == queries(12)


def test_the_controls_direct_the_tournament(start_tournament, players, make_member, host):
    tournament = start_tournament(players, late_levels=3)
    dee = make_member("Dee")

    def do(order, **fields):
        return host.post(url("direct", tournament), {"do": order, **fields}, follow=True).text

    assert "<small>Paused" in do("pause")
    assert "9:00" in do("time:-60")
    assert "Dee joins" in do("register", member=dee.pk)
    do(f"no_show:{dee.pk}")
    do("disqualify", member=players[0].pk)
    do("level", level=2)
    assert "Make a choice first" in do("disqualify", member="")

    exits = dict(Entry.objects.exclude(exit="").values_list("member", "exit"))
    assert exits == {dee.pk: "no_show", players[0].pk: "disqualified"}
    assert Tournament.objects.get().level_index == 2
    assert "Cancelled" in host.post(url("cancel", tournament), follow=True).text


def test_levels_typed_while_a_new_one_begins_are_kept(start_tournament, players, organizer, host):
    tournament = start_tournament(players)
    rows = {"small_blind": ["100", "300"], "big_blind": ["200", "600"], "ante": ["", ""], "minutes": ["10", "7"]}
    controls.go_to_level(game_id=tournament.pk, by=organizer, index=1)

    shown = host.post(url("levels", tournament), {"after": 0, **rows}).context
    assert (shown["after"], [row["big_blind"] for row in shown["editor"].rows]) == (1, ["600"])
    host.post(url("levels", tournament), {"after": 1, **{name: cells[1:] for name, cells in rows.items()}})

    assert tournament.structure() == [*STRUCTURE[:2], Level(300, 600, 0, 420)]


def test_a_typed_deal_must_add_up_and_ends_in_the_results(room, start_tournament, players, client_for):
    tournament = start_tournament(players, buy_in=1000, payout_shares=[7000, 3000])
    deal, ann = url("deal", tournament), client_for(players[0])
    assert [(row["icm"], row["by_chips"]) for row in ann.get(deal, {"reserve": "3"}).context["rows"]] == [
        (900, 900)
    ] * 3
    assert "At most $12.00" in ann.get(deal, {"reserve": "13"}).text

    def propose(*amounts):
        typed = {f"amount-{player.pk}": amount for player, amount in zip(players, amounts, strict=True)}
        return ann.post(deal, {"propose": "typed", **typed})

    refused = propose("15", "8,50", "5").text
    assert "$1.50 too little" in refused
    assert 'value="8,50"' in refused
    propose("15", "8,50", "6.50")
    room.play_hand(room.table_of(players[0]))
    room.next_hand()
    assert "Accept</button>" in ann.get(deal).text
    for player in players:
        page = client_for(player).post(deal, {"answer": "accept", "deal": Deal.objects.get().pk}, follow=True)

    assert all(words in page.text for words in ("Results", "after a deal", "$15.00", "$8.50", "$6.50"))
    assert reverse("ledger:sheet_part", args=[tournament.pk]) in page.text
