"""Downloading one's data, and being anonymized."""

import json
import re

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.errors import Refused
from accounts.ledger import audit as ledger_audit
from accounts.ledger import services as ledger
from accounts.models import Member, Role, Transfer, User
from accounts.privacy.masking import Mask
from accounts.privacy.services import anonymize
from accounts.services import games, members
from accounts.services.clubs import create_club
from tables.history.flags.services import raise_flag
from tables.history.models import Hand


@pytest.fixture
def zelda(make_member, admin, organizer, room, start_tournament):
    """Once called Zed, she has won a tournament, chatted, been talked about and flagged a hand."""
    zelda, bob = make_member("Zed"), make_member("Bob")
    room.rig({zelda: "As Ah", bob: "Kd Kc"})
    room.rig({zelda: "Qs Qh", bob: "4d 5c"})
    game = start_tournament([zelda, bob], buy_in=1000).game
    table = game.tables.get()
    games.announce(game=game, text="Zed is late.")
    zelda = members.rename(member=zelda, name="Zelda")
    room.ask(table, zelda, "say", text="my secret")
    room.ask(table, bob, "say", text="good luck zelda")
    room.act(table, "fold")
    room.next_hand()
    room.play_hand(table, all_in=[zelda, bob])
    room.next_hand()
    game.refresh_from_db()
    if not game.is_over:  # The fold left Bob with the larger stack.
        room.rig({zelda: "Qs Qh", bob: "4d 5c"})
        room.play_hand(table)
        room.next_hand()
        room.play_hand(table, all_in=[zelda, bob])
        room.next_hand()
    hand = Hand.objects.earliest("pk")
    raise_flag(hand=hand, member=zelda, note="another secret")
    hand.shares.create(member=zelda, with_cards=True)
    ledger.correct(club=zelda.club, source=bob, target=zelda, amount=500, author=organizer, reason="Zelda's pizza")
    return zelda


def download(client, member):
    response = client.get(reverse("accounts:my_data", args=[member.club_id]))
    assert "no-store" in response["Cache-Control"]
    return json.loads(b"".join(response.streaming_content))


def cards_in(hand):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(hand)))


def tables_holding(pattern):
    return {model.__name__ for model in apps.get_models() if re.search(pattern, str(list(model.objects.values())))}


def test_a_download_holds_ones_own_records_and_no_card_hidden_from_this_sign_in(zelda, client_for, clock):
    data = download(client_for(zelda), zelda)
    assert data["member"]["name"] == "Zelda"
    assert [line["text"] for line in data["chat"]] == ["my secret"]
    assert [flag["note"] for flag in data["flags"]] == ["another secret"]
    assert [entry["place"] for entry in data["tournaments"]] == [1]
    assert data["ledger"][-1]["amount"] == 500
    assert len(data["hands"]) == Hand.objects.count()
    assert cards_in(data["hands"][0]) == {"As", "Ah"}

    User.objects.filter(pk=zelda.user_id).update(recovered_at=clock.now())
    assert cards_in(download(client_for(Member.objects.get(pk=zelda.pk)), zelda)["hands"][0]) == set()


def test_anonymizing_leaves_the_name_only_in_the_stored_ledger_which_still_adds_up(zelda, admin, client_for):
    traces = "(?i)zelda|\\bzed\\b|secret"
    assert tables_holding(traces) >= {"Announcement", "AuditEntry", "ChatLine", "Flag", "Game", "Member"}
    entries, client, other_device = list(Transfer.objects.values()), client_for(zelda), client_for(zelda)

    client.post(reverse("accounts:anonymize_me", args=[zelda.club_id]), {"sure": "on"})

    assert tables_holding(traces) == {
        "Announcement",
        "ChatLine",
        "PendingReview",
        "Transfer",
    }  # By others, so it waits.
    assert tables_holding("secret") == set()
    reviewer, url = client_for(admin), reverse("accounts:anonymize", args=[admin.club_id, zelda.pk])
    assert url in reviewer.get(admin.club.get_absolute_url()).text
    page = reviewer.post(url, {"all": ""}).context
    reviewer.post(url, {"sure": "on", "seen": page["seen"], "change": list(page["ticked"])})

    assert tables_holding(traces) == {"Transfer"}
    assert url not in reviewer.get(admin.club.get_absolute_url()).text
    assert list(Transfer.objects.values()) == entries
    assert list(ledger_audit.findings()) == []
    assert not User.objects.filter(pk=zelda.user_id).exists()
    assert not Hand.objects.earliest("pk").shares.exists()
    assert other_device.get(reverse("accounts:profile")).status_code == 302
    for query in {}, {"format": "csv"}:
        page = client_for(admin).get(reverse("ledger:entries", args=[admin.club_id]), query).getvalue().decode()
        assert "Zelda" not in page
        assert re.search(rf"Former member {zelda.pk}\S+ pizza", page)


def test_nobody_is_anonymized_in_a_game_as_the_last_admin_or_by_an_organizer(
    admin, organizer, players, start_tournament, clock
):
    start_tournament(players[:2])
    User.objects.filter(pk=players[2].user_id).update(recovered_at=clock.now())
    for actor, member, code in [
        (admin, players[0], "playing"),
        (admin, admin, "last_admin"),
        (organizer, players[2], "role"),
        (players[2], players[2], "recovered"),
    ]:
        with pytest.raises(Refused) as refusal:
            anonymize(actor=actor, member=member)
        assert refusal.value.code == code


def test_an_admin_anonymizes_someone_removed_who_keeps_their_other_club(admin, make_member, client_for):
    ann = make_member("Ann")
    elsewhere = Member.objects.create(club=create_club(name="Sunday"), user=ann.user, name="Ann", role=Role.ADMIN)
    members.remove_member(actor=admin, member=ann)
    client, url = client_for(admin), reverse("accounts:anonymize", args=[admin.club_id, ann.pk])
    assert url in client.get(reverse("accounts:restore_member", args=[admin.club_id, ann.pk])).text

    client.post(url)
    assert Member.objects.get(pk=ann.pk).name == "Ann"
    client.post(url, {"sure": "on"})
    assert Member.objects.get(pk=ann.pk).name == f"Former member {ann.pk}"
    assert download(client_for(elsewhere), elsewhere)["member"]["name"] == "Ann"


def test_a_name_is_masked_as_a_whole_word_and_not_inside_a_longer_name():
    mask = Mask(names={"Ann", "(x.*"}, others=["Ann Marie", "Bob"], stand_in="?")
    assert mask.typed("ANN, Anna and Ann Marie beat ann's (x.*") == "?, Anna and Ann Marie beat ?'s ?"
    assert mask.written("Ann and ann") == "? and ann"
    assert Mask(names={"Sam", "O'Neil"}, others=["sam"], stand_in="?").typed("Sam and O’Neil") == "Sam and ?"
    assert Mask(names={"Sam"}, others=["Sam"], stand_in="?").typed("Sam, again") == "Sam, again"
