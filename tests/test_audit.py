"""`burncard audit` passes what was really played, and catches a changed row of each kind."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.db.models import F

from accounts.ledger import services as ledger
from accounts.models import Transfer
from accounts.services.clubs import create_club
from config.commands.audit import findings
from tables.history.models import Hand, HandPlayer
from tables.models import Seat, Table
from tests.config import commands
from tests.support.services import wait_until
from tournaments.models import Extra, Receipt
from tournaments.services import controls


def report():
    text = "\n".join(findings())
    assert not re.search(r"\b[2-9TJQKA][cdhs]\b", text)
    return text


def play(room, table, hands):
    for _ in range(hands):
        room.play_hand(table)
        room.next_hand()


@pytest.fixture
def tournament(room, players, start_tournament):
    """Three hands are stored, and a fourth is running."""
    room.rig(dict(zip(players, ["As Ah", "Ks Kh", "Qs Qh"], strict=True)))
    table = start_tournament(players).game.tables.get()
    play(room, table, 3)
    assert report() == ""
    return table


@pytest.fixture
def cash(room, players, open_cash_game):
    """Bob has bust and rebought, Cy has come late, and a hand is running."""
    ann, bob, cy = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob])
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    room.ask(table, bob, "add_chips", amount=1500)
    room.connect(table.game, cy)
    room.ask(table, cy, "sit", seat=3, amount=1000)
    play(room, table, 3)
    assert report() == ""
    return table


@pytest.fixture
def ended(room, organizer, cash):
    room.ask(cash, organizer, "end")
    play(room, cash, 1)
    cash.game.refresh_from_db()
    assert cash.game.is_over
    assert report() == ""
    return cash.game


def test_a_change_to_any_column_of_a_hand_is_caught(tournament):
    hand = Hand.objects.earliest("pk")
    row = Hand.objects.filter(pk=hand.pk)
    changes = dict.fromkeys(["small_blind", "big_blind", "ante", "pot", "events_format"], 7)
    changes |= dict.fromkeys(["started_at", "finished_at"], hand.started_at.replace(year=2020))
    changes |= {"board": "As Ah 2c", "betting": "x", "showdown": False, "all_in": True, "winning_category": "Flush"}
    changes |= {"club_id": create_club(name="Other").pk}
    for column, value in changes.items():
        row.update(**{column: value})
        assert report() == f"Hand {hand.pk} (table {tournament.pk}, number 1): {column} disagrees with its events."
        row.update(**{column: getattr(hand, column)})


def test_a_change_to_any_column_of_a_players_result_is_caught(tournament, organizer):
    result = HandPlayer.objects.earliest("pk")
    row = HandPlayer.objects.filter(pk=result.pk)
    changes = {"net": 1, "won": 1, "starting_stack": 9999, "shown": not result.shown, "member_id": organizer.pk}
    for column, value in changes.items():
        row.update(**{column: value})
        assert f"number 1): seat {result.seat} has {column} {value}, but" in report()
        row.update(**{column: getattr(result, column)})
    row.delete()
    assert "its players are not those who were dealt in" in report()


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [('"Ks","Kh"', '"Jc","Jh"', "replays to other events"), ('"type":"dealt"', '"type":"As"', "cannot be replayed")],
)
def test_changed_events_are_caught_without_showing_a_card(tournament, old, new, finding):
    hand = Hand.objects.earliest("pk")
    Hand.objects.filter(pk=hand.pk).update(events=hand.events.replace(old, new))
    assert re.match(f"Hand {hand.pk} .*{finding}", report())


def test_a_missing_hand_is_caught(tournament):
    Hand.objects.get(number=2).delete()
    assert "its hands go from number 1 to number 3" in report()
    assert "which does not follow from" in report()
    Hand.objects.get(number=3).delete()
    assert "it has finished 3 hands, but the last one stored is number 1" in report()


@pytest.mark.parametrize(("gains", "finding"), [((5, 0), "does not add up"), ((5, -5), "not what its events lead to")])
def test_a_changed_running_hand_is_caught(tournament, gains, finding):
    state = json.loads(Table.objects.get().state)
    for player, gain in zip(state["players"], gains, strict=False):
        player["stack"] += gain
    Table.objects.update(state=json.dumps(state))
    assert finding in report()


def test_a_changed_seat_is_caught_in_a_tournament(tournament):
    seat = Seat.objects.earliest("pk")
    Seat.objects.filter(pk=seat.pk).update(stack=F("stack") + 1)
    assert f"Seat {seat.pk} (game {seat.game_id}): it holds {seat.stack + 1}" in report()
    assert "its seats hold 30001 chips, but its entries brought 30000" in report()
    assert "does not hold the player and stack that began the running hand" in report()


def test_a_finished_tournament_adds_up(room, players, tournament):
    while Seat.objects.count() > 1:
        room.play_hand(tournament, all_in=players)
        room.next_hand()
    assert report() == ""


@pytest.fixture
def prize_game(room, organizer, players, make_member, start_tournament):
    """Di was disqualified, Bob rebought once, and Ann has knocked out the others."""
    ann, bob, cy = players
    di = make_member("Di")
    rebuy = Extra(kind="rebuy", last_level=1, price=700, chips=5000, limit=1)
    tournament = start_tournament([*players, di], buy_in=1000, bounty=300, progressive=True, extras=[rebuy])
    table = tournament.game.tables.get()
    controls.disqualify(game_id=tournament.pk, by=organizer, member_id=di.pk)
    room.rig({ann: "As Ah", bob: "Ks Kh", cy: "Qs Qh"})
    room.play_hand(table, all_in=[ann])
    room.next_hand()
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    room.play_hand(table, all_in=players)
    room.next_hand()
    room.ask(table, bob, "buy", kind="rebuy")
    room.ask(table, cy, "decline")
    assert report() == ""
    return tournament


@pytest.fixture
def paid_out(room, players, prize_game):
    room.play_hand(prize_game.game.tables.get(), all_in=players)
    room.next_hand()
    prize_game.game.refresh_from_db()
    assert prize_game.game.status == "finished"
    assert report() == ""
    return prize_game


def test_chips_taken_out_of_play_must_be_those_that_the_player_had(prize_game):
    Receipt.objects.filter(kind="forfeit").update(chips=F("chips") + 5)
    assert "they have no seat, but their hands and receipts leave them 5" in report()
    assert "but its entries brought" in report()


def test_prizes_must_come_to_the_pool(paid_out):
    paid_out.entries.filter(place=1).update(prize=F("prize") + 1)
    assert "its prizes come to 4701, but its pool is 4700" in report()
    assert "their prize total is 4700 in the ledger, but 4701 in the tournament" in report()


def test_bounties_must_come_to_what_was_paid_for_them(paid_out):
    paid_out.entries.filter(place=1).update(bounties_won=F("bounties_won") - 1)
    assert "its bounties come to 1199, but 1200 was paid for them" in report()
    assert "their bounty total is 1200 in the ledger, but 1199 in the tournament" in report()


def test_a_changed_price_is_caught(paid_out):
    Receipt.objects.filter(kind="rebuy").update(price=600)
    assert "their buy-in total is 2000 in the ledger, but 1900 in the tournament" in report()


@pytest.mark.parametrize("place", [None, 4])
def test_a_gap_in_the_places_is_caught(paid_out, place):
    paid_out.entries.filter(place=2).update(place=place)
    assert report() == f"Game {paid_out.pk}: its places are not complete."


def test_a_cancelled_tournament_adds_up(organizer, prize_game):
    controls.cancel(game_id=prize_game.pk, by=organizer)
    assert report() == ""


def test_a_changed_seat_is_caught_in_a_cash_game(cash):
    Seat.objects.filter(number=1).update(stack=F("stack") + 1)
    assert "its bank holds 6500, but its seats hold 6501" in report()


def change_transfers(*changes):
    """As someone with the database's file could."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DROP TRIGGER transfer_no_update")
        else:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; DROP TRIGGER transfer_no_change ON accounts_transfer")
    for transfer, fields in changes:
        Transfer.objects.filter(pk=transfer.pk).update(**fields)


def test_a_changed_cash_out_is_caught(ended):
    change_transfers((ended.transfers.filter(kind="cash_out").first(), {"amount": F("amount") + 5}))
    assert f"Game {ended.pk}: it is over, but its bank holds -5" in report()
    assert f"Club {ended.club_id}: its members' balances sum to 5" in report()


def test_money_moved_between_two_cash_outs_is_caught(ended):
    first, second, *_ = ended.transfers.filter(kind="cash_out")
    change_transfers((first, {"amount": first.amount + 5}), (second, {"amount": second.amount - 5}))
    assert sorted(re.findall(r"member (\d+): their net", report())) == sorted(
        map(str, [first.target_id, second.target_id])
    )


def test_corrections_and_payments_are_no_fault_until_changed(ended, club, organizer, players, make_member):
    ann, bob, _ = players
    ledger.correct(club=club, game=ended, source=ann, target=bob, amount=50, author=organizer, reason="A misclick")
    payment = ledger.record_payment(club=club, payer=bob, payee=ann, amount=100, author=bob)
    undoing = ledger.reverse(transfer=payment, author=ann, reason="It never came")
    assert report() == ""
    change_transfers((payment, {"target": make_member("Sam", club=create_club(name="Other"))}))
    assert f"Transfer {payment.pk}: it names a game or a member of another club" in report()
    assert f"Transfer {undoing.pk}: it is not the mirror image" in report()


def audit(folder):
    return commands.run("audit", "--data-dir", folder)


def test_a_missing_folder_is_an_error_and_is_not_made(tmp_path):
    result = audit(tmp_path / "typo")
    assert (result.returncode, result.stdout) == (1, "")
    assert "There is no Burncard data in" in result.stderr
    assert not (tmp_path / "typo").exists()


def test_the_command_works_while_bots_play_and_names_a_changed_row(serve):
    server = serve("--players", 0, "--bots", 6, "--fast", "--game", "cash", command="demo", seed=1)
    with closing(sqlite3.connect(server.data_dir / "burncard.sqlite3", timeout=20, isolation_level=None)) as database:
        wait_until(lambda: database.execute("SELECT count(*) FROM tables_hand").fetchone()[0] > 1, "two hands")
        passed = audit(server.data_dir)
        assert (passed.returncode, passed.stdout[:12]) == (0, "All adds up."), passed
        database.execute("UPDATE tables_hand SET pot = pot + 1 WHERE id = 1")
    failed = audit(server.data_dir)
    assert (failed.returncode, failed.stdout) == (1, "Hand 1 (table 1, number 1): pot disagrees with its events.\n")
