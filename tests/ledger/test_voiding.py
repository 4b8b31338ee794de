"""Voiding a cash game that was played online. One with real cards is in tests/cash/."""

import pytest

from accounts.errors import Refused
from accounts.ledger import services, sheets, voiding
from accounts.models import Game
from config.commands.audit import findings
from tables.services.floor import open_floor


def test_an_online_game_is_voided_as_it_was_seen_and_its_hands_still_add_up(
    room, club, players, organizer, open_cash_game, client_for
):
    ann, bob, _ = players
    table = open_cash_game([ann, bob])
    room.ask(table, organizer, "end")
    room.play_hand(table)
    room.next_hand()
    game, asking = Game.objects.get(), {"by": organizer, "reason": "A test run"}
    seen = voiding.version(game)
    services.correct(club=club, game=game, source=ann, target=bob, amount=5, author=organizer, reason="A misclick")
    before = sheets.balances(club)
    with pytest.raises(Refused, match="has changed"):
        voiding.void(game=game, seen=seen, **asking)

    voiding.void(game=game, seen=voiding.version(game), **asking)
    with open_floor(game.pk):
        game.refresh_from_db()
    assert (sheets.balances(club), Game.objects.get().summary, list(findings())) == ({}, "Voided", [])
    assert "Voided" in client_for(ann).get(club.get_absolute_url()).text.partition("Recent results")[2]

    voiding.reinstate(game=game, seen=voiding.version(game), **asking)
    assert (sheets.balances(club), list(findings())) == (before, [])
    assert before
