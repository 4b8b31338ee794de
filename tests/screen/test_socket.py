"""A screen's socket: what it is sent, what it can do, and when it ends."""

import json

import pytest

from accounts import broadcast
from accounts.services import invitations
from tables.live import game_thread, screen_consumer, throttle
from tables.live.hub import Hub
from tables.models import Presence, Screen
from tables.screen import links
from tests.screen.watching import cookie_of, path_of, watch
from tournaments.calls import services as calls
from tournaments.services import setup

pytestmark = pytest.mark.django_db(transaction=True)
do = game_thread.run


def test_a_screen_hears_play_and_reactions_as_nobody_even_with_a_players_cookie(
    room, players, open_cash_game, organizer
):
    table = open_cash_game(players)
    ann, actor = players[0], room.to_act(table)
    path, cookie, cards = (
        path_of(links.screen_of(table.game)),
        cookie_of(actor),
        room.state(table, actor)["you"]["cards"],
    )
    waiting = next(player for player in players if player != actor)
    room.ask(table, ann, "say", text="The key is under the mat")
    room.ask(table, ann, "react", reaction="👏")
    calls.pin(game=table.game, by=organizer, link="https://talk.example.org/friday", seen=calls.version(table.game))
    present = list(Presence.objects.values_list("pk", flat=True))

    async def story(connect):
        screen = await connect(path, cookie)
        first = await screen.until("state")
        await do(room.ask, table, waiting, "advance", hand=1, street="preflop", choice="call_any")
        await do(room.ask, table, ann, "say", text="The key is under the pot")
        await do(room.ask, table, ann, "react", reaction="🔥")
        await do(room.act, table, "call")
        after = await screen.until("state")

        assert (after["version"], after["events"][0]["action"]) == (first["version"] + 1, "call")
        assert set(first["you"].values()) == set(after["you"].values()) == {None}
        assert [line["text"] for frame in screen.heard for line in frame.get("lines", ())] == ["🔥"]
        assert not any(f'"{card}"' in json.dumps(screen.heard) for card in cards)
        assert "talk.example" not in json.dumps(screen.heard)
        assert await do(lambda: list(Presence.objects.values_list("pk", flat=True))) == present

        await screen.send_json_to(
            {"type": "act", "id": "x", "hand": 1, "turn": after["hand"]["turn"], "action": "fold"}
        )
        assert (await screen.until("close"))["code"] == screen_consumer.READ_ONLY
        assert (await do(room.state, table))["version"] == after["version"]

    watch(story)


@pytest.mark.parametrize("word_is_dropped", [False, True])
def test_a_replaced_link_closes_its_sockets_and_no_others(
    players, start_tournament, organizer, monkeypatch, word_is_dropped
):
    game = start_tournament(players).game
    screen, other = links.screen_of(game), links.screen_of(game, 1)
    monkeypatch.setattr("tables.live.hub.HEARTBEAT_SECONDS", 3600)
    if word_is_dropped:
        monkeypatch.setattr(broadcast, "publish", lambda group, message: None)

    async def story(connect):
        *old, kept = [await connect(path_of(each)) for each in (screen, screen, other)]
        for each in *old, kept:
            await each.until("state")
        await do(links.replace, screen=screen, by=organizer, seen=screen.token)
        if word_is_dropped:
            await Hub.of_this_process().lead_screens()

        assert [(await each.until("close"))["code"] for each in old] == [4401, 4401]
        late = await connect(path_of(screen))
        await late.until("close")
        assert late.heard == [{"type": "close", "code": 4401}]
        await (await connect(path_of(await do(Screen.objects.get, pk=screen.pk)))).until("state")
        assert await kept.receive_nothing(0.01)

    watch(story)


def test_a_screen_waits_with_the_code_to_join_and_is_led_to_the_table(
    room, players, make_tournament, organizer, settings
):
    tournament = make_tournament(players)
    screen = links.screen_of(game := tournament.game)

    async def story(connect):
        socket = await connect(path_of(screen))

        async def code_after(change, **arguments):
            await do(change, **arguments)
            await Hub.of_this_process().lead_screens()
            return ((await socket.until("screen"))["join"] or {}).get("url")

        waiting = await socket.until("screen")
        assert (waiting["table"], waiting["join"]) == (None, None)
        assert [each["name"] for each in waiting["players"]] == ["Cy", "Bob", "Ann"]
        await socket.until("heartbeat")

        first = await code_after(links.show_code, screen=screen, by=organizer, on=True)
        second = await code_after(invitations.invite, actor=organizer, game=game)
        latest = await do(invitations.latest_invitation, game)
        assert first != second == settings.PUBLIC_URL + latest.get_absolute_url()
        assert await code_after(invitations.withdraw_invitation, actor=organizer, invitation=latest) == first
        moved = await code_after(lambda: setattr(settings, "PUBLIC_URL", "https://club.example"))
        assert moved.startswith("https://club.example/")
        assert await code_after(links.show_code, screen=screen, by=organizer, on=False) is None

        await do(setup.start, tournament=tournament, by=organizer)
        await Hub.of_this_process().lead_screens()
        assert (await socket.until("close"))["code"] == screen_consumer.MOVED_ON
        state = await (await connect(path_of(screen))).until("state")
        assert (len(state["seats"]), state["table"]["reason"]["code"]) == (3, "hold.deserted"), (
            "It is nobody's presence"
        )

    watch(story)


def test_a_link_has_only_so_many_sockets_and_connects_only_so_often(room, make_tournament, monkeypatch):
    monkeypatch.setattr(throttle, "SOCKETS_AT_A_TABLE", 2)
    monkeypatch.setattr(screen_consumer, "CONNECTIONS_IN_A_BURST", 3)
    path = path_of(links.screen_of(make_tournament().game))

    async def story(connect):
        sockets = [await connect(path) for _ in range(4)]
        assert list(map(bool, sockets)) == [True, True, False, False]
        await sockets[0].disconnect(timeout=30)
        assert not await connect(path), "There is room, but it is too soon"
        room.clock.advance(1)
        assert await connect(path)

    watch(story)
