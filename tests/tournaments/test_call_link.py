"""The link to the group's call: what is read as one, who gets it, and which games keep it."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.models import Game
from tables.services import publishing
from tests.series.conftest import THURSDAY, make_game, make_series, tend_at  # noqa: F401
from tournaments.calls.reading import link_in

MEET = "https://meet.google.com/abc-defg-hij"
ZOOM = "https://us02web.zoom.us/j/8123?pwd=aB.1"
TEAMS = "https://teams.microsoft.com/l/meetup-join/19%3ameeting_x%40thread.v2/0?context=%7b%22Tid%22%7d"


def seen_by(client, game):
    return re.search(r'name="seen" value="(\w+)"', client.get(reverse("calls:edit", args=[game.pk])).text)[1]


def pin(client, game, link, seen=None, query=""):
    return client.post(
        reverse("calls:edit", args=[game.pk]) + query, {"link": link, "seen": seen or seen_by(client, game)}
    )


def test_the_link_is_found_however_it_is_typed_or_pasted():
    cases = {
        f" {MEET}\n": MEET,
        "meet.google.com/abc-defg-hij": MEET,
        f"\u200e{MEET}\u200e": MEET,
        f"Link:{MEET}": MEET,
        f"Tonight: we talk here ({MEET}).": MEET,
        "See you.Bring snacks, ask ann@example.com or join meet.google.com/abc-defg-hij!": MEET,
        f"Ann is inviting you.\r\nAgenda https://example.com/a\r\nJoin Zoom Meeting\r\n{ZOOM}\r\n\r\nID: 812 3": ZOOM,
        f"Need help?<https://aka.ms/JoinTeamsMeeting>\nJoin the meeting now<{TEAMS}>": TEAMS,
        "talk.example.org": "https://talk.example.org",
        "talk.example.org:8443/poker": "https://talk.example.org:8443/poker",
        "http://192.168.1.4/room_(2)": "http://192.168.1.4/room_(2)",
    }
    assert {typed: link_in(typed) for typed in cases} == cases


def test_anything_but_a_web_link_is_refused():
    for typed in [
        *("javascript:alert(1)", f"JavaScript:open('{MEET}')", "java\nscript:alert(1)", "data:text/html,<b>a.b/c</b>"),
        *("zoommtg://zoom.us/join?confno=1", "tel:+441234", "file:///etc/hosts", "ftp://example.com/a"),
        *("https://", "https://[", "ask Ann", "Discord", "ann@example.com", "812.345.678", "/tables/1/", "\u200e"),
        *("https://meet.google.com@example.com/a", "https://example.com\\.meet.google.com/a", f"{MEET}\x07"),
    ]:
        with pytest.raises(Refused, match="not a web link"):
            link_in(typed)
    for length in 1000, 3000:
        with pytest.raises(Refused, match="up to 1,000"):
            link_in(f"{MEET}?{'a' * length}")


@pytest.mark.parametrize("kind", ["tournament", "cash"])
def test_it_reaches_members_at_open_tables_and_is_never_in_the_public_part(
    kind, room, players, organizer, client_for, start_tournament, open_cash_game
):
    table = start_tournament(players).game.tables.get() if kind == "tournament" else open_cash_game(players)
    game, host, player = table.game, client_for(organizer), client_for(players[0])
    before = room.state(table, players[0])
    assert "Join the call" not in player.get(game.get_absolute_url()).text

    assert pin(host, game, "meet.google.com/abc-defg-hij", query="?table=1").url == table.get_absolute_url()

    after = room.state(table, players[0])
    assert after["version"] > before["version"]
    assert after["hand"] == before["hand"]
    assert after["notices"][-1]["text"] == f"{organizer} pinned a link to the call."
    assert after["you"]["call_link"] == room.state(table, organizer)["you"]["call_link"] == MEET
    assert "meet.google" not in publishing.current(table.pk).public
    assert re.search(rf'href="{MEET}" target="_blank".*>meet.google.com<', player.get(game.get_absolute_url()).text)

    assert pin(host, game, "").url == game.get_absolute_url()
    assert room.state(table)["version"] > after["version"]
    assert "call_link" not in room.state(table, players[0])["you"]


def test_a_bad_or_stale_form_keeps_what_was_typed_and_a_second_tap_changes_nothing(make_game, organizer, client_for):  # noqa: F811
    game, host = make_game("online cash"), client_for(organizer)
    seen = seen_by(host, game)
    page = pin(host, game, "javascript:alert(1)").text
    assert "not a web link" in page
    assert "javascript:alert(1)</textarea>" in page

    assert [pin(host, game, MEET, seen).status_code for _ in range(2)] == [302, 302]
    page = pin(host, game, ZOOM, seen).text

    assert "just changed the link" in page
    assert f"{ZOOM}</textarea>" in page
    assert f'href="{MEET}"' in page
    assert game.audit_entries.filter(action="call.pinned").count() == 1
    assert host.get(reverse("calls:edit", args=[make_game("real cash").pk])).status_code == 404


def test_a_series_next_game_keeps_it_even_if_it_has_been_made(make_series, tend_at, organizer, client_for):  # noqa: F811
    first, host = make_series("online tournament").last, client_for(organizer)
    pin(host, first, MEET)
    tend_at(THURSDAY + timedelta(days=1, hours=-7))
    following = Game.objects.filter(starts_at__gt=THURSDAY)
    assert following.get().call_link == MEET

    pin(host, first, ZOOM)
    assert following.get().call_link == ZOOM

    pin(host, following.get(), TEAMS)
    pin(host, first, "")
    assert following.get().call_link == TEAMS
