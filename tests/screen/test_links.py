"""A screen's link: who gets it, which table it shows, and what is public there."""

import json
import logging

import pytest
from django.test import Client
from django.urls import reverse

from accounts.facts.statements import kinds
from accounts.models import AuditEntry, Invitation
from accounts.services.invitations import withdraw_invitation
from config.logs import RedactingFormatter
from tables.models import Screen, Table
from tables.screen import links, programme, public
from tables.services import publishing

# What members are sent, and a link's holder is not.
WITHHELD = {
    "cash": {"game.chat"}
    | {
        f"game.cash.{name}"
        for name in (
            "min_buy_in",
            "max_buy_in",
            "rebuys",
            "options",
            "waiting",
            "seats_on_offer",
            "requests",
            "capacity",
        )
    },
    "tournament": {"game.chat", *(f"game.tournament.{name}" for name in ("deal", "lapsed", "reprieve"))},
}


def page_of(game, **query):
    return reverse("screen:link", args=[game.pk], query=query)


def lost(whole, kept, path=""):
    if isinstance(whole, list) and len(whole) == len(kept):
        return {name for pair in zip(whole, kept, strict=True) for name in lost(*pair, path)}
    if not isinstance(whole, dict):
        return set()
    within = (lost(whole[name], kept[name], f"{path}{name}.") for name in whole if name in kept)
    return {path + name for name in whole if name not in kept}.union(*within)


@pytest.mark.parametrize("kind", WITHHELD)
def test_every_field_of_a_state_is_public_or_withheld_on_purpose(players, open_cash_game, start_tournament, kind):
    """A new field goes into tables/screen/public.py, or into `WITHHELD`."""
    table = open_cash_game(players) if kind == "cash" else start_tournament(players).game.tables.get()
    text = publishing.current(table.pk).public + "}"
    whole, kept = json.loads(text), json.loads(public.only(text))

    assert lost(whole, kept) == WITHHELD[kind]


def test_only_listed_frames_and_notices_reach_a_screen(room, players, open_cash_game, organizer):
    table = open_cash_game(players)
    room.ask(table, organizer, "remove", seat=3)
    text = publishing.current(table.pk).public + "}"
    members, screens = ({each["code"] for each in json.loads(said)["notices"]} for said in (text, public.only(text)))

    assert (members - screens, screens) == ({"cash.removed"}, {"cash.bought_in"})
    assert kinds().keys() >= public.NOTICES
    assert public.only('{"type": "whisper", "text": "psst"}') is None


def test_the_page_reads_no_session_and_keeps_its_address_to_itself(make_tournament, organizer, client_for):
    path = links.screen_of(make_tournament().game).get_absolute_url()
    page = client_for(organizer).get(path)

    assert page.text == Client().get(path).text
    assert (page.cookies, page["Referrer-Policy"], page["X-Robots-Tag"]) == ({}, "no-referrer", "noindex, nofollow")
    for line in f"Not Found: {path}", f"WSCONNECT /ws{path}":
        assert "/screen/[redacted]/" in RedactingFormatter().format(logging.makeLogRecord({"msg": line}))


def test_replacing_ends_the_old_link_once_however_often_it_is_tapped(make_tournament, organizer, client_for):
    game, host = make_tournament().game, client_for(organizer)
    assert page_of(game) in host.get(game.get_absolute_url()).text
    old = host.get(page_of(game)).context["screen"]
    first, second = (host.post(page_of(game), {"do": "replace", "seen": old.token}, follow=True) for _ in range(2))
    new = Screen.objects.get()

    assert all(new.token in page.text for page in (first, second))
    assert "already been replaced" in second.text
    assert [Client().get(each.get_absolute_url()).status_code for each in (old, new)] == [404, 200]
    assert AuditEntry.objects.filter(action="screen.link_replaced").count() == 1


def test_the_code_is_off_until_shown_makes_one_invitation_and_ends_with_the_game(
    room, open_cash_game, organizer, client_for
):
    table, host = open_cash_game(), client_for(organizer)
    page = page_of(table.game)
    assert page in host.get(table.get_absolute_url()).text
    assert page in host.get(table.game.get_absolute_url()).text
    assert "Show the code" in host.get(page).text
    assert programme.join_url(Screen.objects.get()) is None

    for _ in range(2):
        assert "Hide the code" in host.post(page, {"do": "show"}, follow=True).text
    assert programme.join_url(Screen.objects.get()).endswith(Invitation.objects.get().get_absolute_url())

    withdraw_invitation(actor=organizer, invitation=Invitation.objects.get())
    assert "invitation has ended" in host.get(page).text
    assert "On the screen" in host.post(page, {"do": "show"}, follow=True).text

    room.ask(table, organizer, "end")
    assert programme.join_url(Screen.objects.get()) is None
    assert page in host.get(table.game.get_absolute_url()).text, "The link still works, so it can still be replaced"
    assert "This game is over." in host.post(page, {"do": "show"}, follow=True).text


def test_real_cards_and_unknown_tables_have_no_link(make_tournament, organizer, client_for):
    host, online = client_for(organizer), make_tournament().game
    pages = [page_of(make_tournament(real_cards=True).game), page_of(online, table=1), page_of(online, table="²")]

    assert {host.get(page).status_code for page in pages} == {404}
    assert not Screen.objects.exists()


def test_each_table_has_a_link_and_all_lead_to_the_final_table(
    room, make_member, start_tournament, organizer, client_for
):
    game = start_tournament([make_member(f"Guest {number}") for number in range(7)], table_size=3).game
    host = client_for(organizer)
    assert host.get(page_of(game)).context["tables"] == [1, 2, 3]
    for number in 1, 2, 3:
        host.get(page_of(game, table=number))
    seen = []

    while True:
        screens = Screen.objects.order_by("table_number")
        shown = [Table.objects.get(pk=programme.for_link(each.token).table_id).number for each in screens]
        seen += [] if shown in seen else [shown]
        if not (playing := list(game.tables.exclude(status="closed").order_by("number"))):
            break
        for table in playing:
            seated = [seat.member for seat in table.seats.all()]
            room.play_hand(table, all_in=seated[:2] if table == playing[0] else ())
        room.next_hand()

    first, *between, last = seen
    assert (first, last) == ([1, 1, 2, 3], [4, 4, 4, 4])
    assert [len(set(each)) for each in between] == [2], "The broken table's link went on to an open one"
    assert host.get(page_of(game)).context["tables"] == [1, 2, 3], "Their links can still be replaced"
