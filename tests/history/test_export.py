"""Exports hold what their reader may see, and no more."""

import asyncio
import re
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from urllib.request import Request, urlopen

import pytest
from django.db import connection
from django.test import AsyncRequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import clock as time
from accounts.access import Viewer
from accounts.errors import Refused
from accounts.models import Club, Game
from accounts.views.common import streamed
from tables.history import reading
from tables.history.check import check_file
from tables.history.export import files, services
from tables.history.models import Hand
from tables.history.review import reveal_game, reveal_hand
from tables.history.review_models import Review
from tests.support.server import BURNCARD, ROOT, clean_environment
from tests.support.services import wait_until

from .dealing import WALK, open_table, record, words_on
from .importing.bringing import Bringing
from .test_pokerstars_converted import POKER_NOWS_WORDS

BOARD = {"2c", "7d", "9c", "Jd", "3h"}
ACES, KINGS, QUEENS = {"As", "Ah"}, {"Ks", "Kh"}, {"Qs", "Qh"}


@pytest.fixture
def trio(make_member):
    return [make_member(name) for name in ("Ann", "Bo", "Cy")]


@pytest.fixture
def table(trio):
    return open_table(trio)


def download(client, route, pk, name="phh"):
    response = client.get(reverse(f"export:{route}", args=[pk]), {"format": name})
    assert response.status_code == 200
    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    return response.getvalue().decode()


def cards_in(text):
    runs = re.findall(r"\b(?:[2-9TJQKA][cdhs])+\b", text)
    return {card for run in runs for card in re.findall("..", run)}


def phh_of(hands):
    return "".join(files.write_many(hands, files.FORMATS["phh"]))


def finish(game):
    game.status = Game.Status.FINISHED
    game.save()


@pytest.mark.parametrize("name", files.FORMATS)
def test_a_download_holds_what_was_public_and_the_readers_own_cards(name, trio, table, admin, client_for, tmp_path):
    hand = record(table)
    for member, own in (trio[0], set()), (trio[2], QUEENS), (admin, set()):
        client = client_for(member)
        for route, pk in ("hand", hand.pk), ("game", hand.game_id), ("club", hand.club_id):
            text = download(client, route, pk, name)
            assert cards_in(text) == BOARD | ACES | KINGS | own
            (tmp_path / "file").write_text(text, encoding="utf-8")
            assert [verdict.status for verdict in check_file(tmp_path / "file")] == ["ok"]


@pytest.mark.parametrize("name", files.FORMATS)
def test_a_download_follows_what_happened_after_the_hand(name, trio, room, open_cash_game, client_for, tmp_path):
    ann, bo, cy = trio
    room.rig({ann: "7c 2d", bo: "Ks Kh", cy: "Qs Qh"}, "As 8d 4c Jd 3h")
    table = open_cash_game(trio, show=True, rabbit=True, seven_deuce=50)
    room.play_hand(table, all_in=[ann])
    room.ask(table, bo, "show", hand=1, cards=["Kh"])
    room.ask(table, ann, "show", hand=1)
    room.ask(table, cy, "rabbit", hand=1)
    text = download(client_for(cy), "game", table.game_id, name)
    assert cards_in(text) == QUEENS | {"7c", "2d", "Kh", "As", "8d", "4c", "Jd", "3h"}
    assert "Kings" not in text
    (tmp_path / "file").write_text(text, encoding="utf-8")
    [verdict] = check_file(tmp_path / "file")
    assert (verdict.status, sorted(verdict.stacks)) == (
        "ok",
        sorted(seat["stack"] for seat in room.state(table)["seats"]),
    )
    assert max(verdict.stacks) > 2100


def test_a_sign_in_from_an_organizers_link_exports_no_earlier_cards(trio, table):
    record(table, WALK)
    viewer = Viewer(trio[0].pk, cards_since=time.millis(time.now()) + 1)
    assert cards_in(phh_of(services.hands_seen_by(Hand.objects.all(), trio[0], viewer))) == set()


def test_a_player_exports_only_the_games_that_they_took_part_in(trio, table, make_member, client_for):
    ours = record(table)
    theirs = record(open_table([make_member(name) for name in ("Di", "Ed", "Flo")]))
    client = client_for(trio[0])
    assert list(tomllib.loads(download(client, "club", ours.club_id))) == [str(ours.pk)]
    assert client.get(reverse("export:game", args=[theirs.game_id])).status_code == 403
    assert client.get(reverse("export:hand", args=[theirs.pk])).status_code == 403


def test_an_admin_exports_the_hidden_cards_of_just_the_hands_that_they_reviewed(trio, table, admin, client_for):
    first = record(table, WALK)
    reveal_game(game=table.game, admin=admin, reason="A complaint")
    later = [record(table, WALK) for _ in range(3)]
    reveal_hand(hand=later[1], admin=admin, reason="Another")
    finish(table.game)
    reveal_game(game=table.game, admin=None, reason="Not this admin's")
    hands = [first, *later]
    opened = [
        cards_in(str(each["actions"]))
        for each in tomllib.loads(download(client_for(admin), "club", admin.club_id)).values()
    ]
    assert opened == [ACES | KINGS | QUEENS, set(), ACES | KINGS | QUEENS, set()]
    assert [reading.has_reviewed(hand, admin) for hand in hands] == list(map(bool, opened))
    assert cards_in(download(client_for(trio[0]), "club", admin.club_id)) == ACES


def test_a_download_that_cannot_be_made_says_why(trio, table, client_for):
    client = client_for(trio[0])
    assert "no finished hands" in words_on(client.get(reverse("export:game", args=[table.game_id])))
    Game.objects.filter(pk=table.game_id).update(kind=Game.Kind.CASH, money=True)
    Club.objects.update(currency="KWD")
    hand = record(table)
    url = reverse("export:hand", args=[hand.pk])
    assert "which KWD needs" in words_on(client.get(url, {"format": "pokerstars"}))
    assert client.get(url, {"format": "pdf"}).status_code == 400
    assert download(client, "game", table.game_id, "pokerstars").startswith(f"# Hand {hand.pk} is left out")


def test_hands_are_read_a_batch_at_a_time_oldest_first_and_up_to_the_start(admin, table, monkeypatch):
    monkeypatch.setattr(services, "BATCH", 10)
    ids = [record(table, WALK).pk for _ in range(25)]
    hands = services.hands_seen_by(Hand.objects.all(), admin, Viewer(admin.pk))
    first = next(hands)
    record(table, WALK)
    with CaptureQueriesContext(connection) as queries:
        assert [first.id, *(hand.id for hand in hands)] == ids
    assert len(queries) == 6


def test_the_stream_makes_its_text_only_as_it_is_sent():
    pieces = iter(["x"] * services.BATCH * 3)

    async def first_part():
        return await anext(streamed(AsyncRequestFactory().get("/"), pieces, services.BATCH))

    assert asyncio.run(first_part()) == "x" * services.BATCH
    assert len(list(pieces)) == services.BATCH * 2


def test_all_cards_is_a_logged_review_of_each_finished_game(trio, table):
    running = open_table(trio, "Saturday")
    over = record(table, WALK)
    record(running, WALK)
    finish(table.game)
    assert cards_in(phh_of(services.public_hands())) == set()
    with pytest.raises(Refused, match="Give a reason"):
        services.reveal_finished_games(reason=" ")
    hands = services.reveal_finished_games(reason="Season's end")
    assert list(Review.objects.values_list("game", "reviewer", "reason")) == [(table.game_id, None, "Season's end")]
    text = phh_of(hands)
    assert (list(tomllib.loads(text)), cards_in(text)) == ([str(over.pk)], ACES | KINGS | QUEENS)


def export(*flags):
    command = [*BURNCARD, "hands", "export", *map(str, flags)]
    return subprocess.run(
        command, cwd=ROOT, env=clean_environment(), capture_output=True, encoding="utf-8", check=False
    )


def test_the_command_and_the_download_work_while_bots_play(serve, tmp_path):
    server = serve("--players", 0, "--bots", 4, "--fast", command="demo", seed=1)
    with closing(sqlite3.connect(server.data_dir / "burncard.sqlite3", timeout=20)) as database:
        wait_until(lambda: database.execute("SELECT count(*) FROM tables_hand").fetchone()[0] > 1, "two hands")
    public = export("--format", "phh", "--data-dir", server.data_dir)
    assert (public.returncode, public.stderr) == (0, "")
    assert not re.search(r"d dh p\d \w", public.stdout)
    assert "level = 1\n" in public.stdout

    url = server.url + reverse("export:club", args=[1]) + "?format=pokerstars"
    with urlopen(Request(url, headers={"Cookie": server.demo["admin"]["cookie"]})) as response:
        assert response.headers["Transfer-Encoding"] == "chunked"
        downloaded = response.read().decode()
    assert not any("synchronous iterators" in line for line in server.errors)
    for text in public.stdout, downloaded:
        (tmp_path / "file").write_text(text, encoding="utf-8")
        assert {verdict.status for verdict in check_file(tmp_path / "file")} == {"ok"}


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--all-cards"], "needs --reason"), (["--reason", "x"], "goes with --all-cards"), ([], "no Burncard data")],
)
def test_a_wrong_export_command_says_what_to_do(flags, message, tmp_path):
    result = export("--format", "phh", "--data-dir", tmp_path / "typo", *flags)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr


def test_an_imported_hand_is_exported_in_its_own_unit_with_each_readers_own_cards(club, client_for, tmp_path):
    Bringing(club, tmp_path, POKER_NOWS_WORDS).store()
    hand, unshown = Hand.objects.get(), {"6s", "6c", "3s", "4d"}
    for reader, own in ("Ann", set()), ("Cy", unshown):
        client = client_for(club.members.get(name=reader))
        for name in files.FORMATS:
            text = download(client, "hand", hand.pk, name)
            assert cards_in(text) & unshown == own
            (tmp_path / name).write_text(text, encoding="utf-8")
            (verdict,) = check_file(tmp_path / name)
            assert (verdict.status, verdict.in_cents, sorted(verdict.stacks)) == ("ok", True, [35, 35, 880])
