"""The rulings that Burncard makes by itself, and those that an organizer makes."""

import pytest

from accounts.errors import Refused
from accounts.ledger import sheets
from accounts.models import AuditEntry, Game
from tournaments.models import Extra, Tournament
from tournaments.rules.structures import Level
from tournaments.services import controls, deals, reprieve, setup
from tournaments.services.field import Field


@pytest.fixture
def crowd(make_member):
    return lambda count: [make_member(f"Player {number}") for number in range(count)]


def extra(kind, **terms):
    return Extra(**{"kind": kind, "last_level": 1, "price": 500, "chips": 5000, **terms})


def field(tournament):
    return Field(Tournament.objects.get(pk=tournament.pk))


def nets(tournament):
    return {member: total.net for member, total in sheets.totals(tournament.game).items()}


def players_at(table):
    return [seat.member for seat in table.seats.order_by("number")]


def heads_up(room, start_tournament, players, **options):
    """Bob has just lost everything to Ann."""
    ann, bob = players[:2]
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    tournament = start_tournament(players, **options)
    table = tournament.game.tables.get()
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    return tournament, table


def test_a_tournament_starts_at_its_set_time_once_two_have_registered(room, players, make_tournament):
    tournament = make_tournament(players[:1])
    Game.objects.update(starts_at=room.clock.now())
    room.wait(1)
    assert Game.objects.get().status == "scheduled"

    setup.register(tournament=tournament, member=players[1])
    room.wait(1)

    assert Game.objects.get().status == "running"


def test_a_quiet_hand_and_a_reconnection_leave_the_other_tables_alone(room, crowd, start_tournament, monkeypatch):
    everyone = crowd(4)
    tournament = start_tournament(everyone, table_size=2)
    table = room.table_of(everyone[0])
    monkeypatch.setattr("tables.services.floor.Floor", None)

    room.disconnect(tournament.game, everyone[0])
    room.act(table, "fold")
    room.next_hand()

    state = room.state(table)
    assert (state["hand"]["number"], sorted(seat["connected"] for seat in state["seats"])) == (2, [False, True])


def test_a_late_entry_gets_a_full_stack_until_the_level_ends(room, players, make_member, start_tournament):
    tournament = start_tournament(players[:2], table_size=2, late_levels=1, buy_in=1000, turn_seconds=700)

    setup.register(tournament=tournament, member=players[2])
    room.wait(600)

    assert (room.table_of(players[2]).number, field(tournament).pool) == (2, 3000)
    assert tournament.game.seats.get(member=players[2]).stack == 10_000
    with pytest.raises(Refused, match="has closed"):
        setup.register(tournament=tournament, member=make_member("Di"))


def test_a_moved_player_is_told_where_and_why_also_by_the_old_table(room, crowd, start_tournament):
    tournament = start_tournament(crowd(4), table_size=3, turn_seconds=300)
    first, second = tournament.game.tables.order_by("number")
    while tournament.game.seats.count() == 4:
        room.play_hand(first, all_in=players_at(first))
        room.next_hand()
    (survivor,) = players_at(first)
    assert "final table is drawn" in room.state(first)["table"]["message"]

    room.play_hand(second)
    room.next_hand()

    final = room.table_of(survivor)
    assert (final.number, final.seats.count()) == (3, 3)
    assert room.state(first, survivor)["you"]["moved_to"] == str(final.pk)
    assert room.state(final, survivor)["you"]["tournament"]["arrived"] == "This is the final table."


def test_the_tournament_cannot_end_while_an_offer_is_open_and_silence_declines(room, players, start_tournament):
    tournament, table = heads_up(room, start_tournament, players[:2], buy_in=1000, extras=[extra("rebuy")])
    offer = room.state(table, players[1])["you"]["tournament"]["offer"]
    assert offer["choices"] == [{"kind": "rebuy", "price": 500, "chips": 5000}]
    room.wait(29)
    assert Game.objects.get().status == "running"

    room.wait(1)
    room.wait(reprieve.LASTS.seconds)

    assert Game.objects.get().status == "finished"
    assert nets(tournament) == {players[0].pk: 1000, players[1].pk: -1000}


def test_a_rebuy_counts_once_keeps_the_seat_and_has_a_limit(room, players, start_tournament):
    ann, bob = players[:2]
    tournament, table = heads_up(room, start_tournament, [ann, bob], bounty=200, extras=[extra("rebuy", limit=1)])
    seat = table.seats.get(member=bob).number
    room.rig({ann: "As Ah", bob: "Ks Kh"})

    room.ask(table, bob, "buy", kind="rebuy", bought=1)
    with pytest.raises(Refused, match="just bought"):
        room.ask(table, bob, "buy", kind="rebuy", bought=1)

    assert (table.seats.get(member=bob).number, field(tournament).chips_in_play) == (seat, 25_000)
    assert field(tournament).entries[ann.pk].bounties_won == 0
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    assert nets(tournament) == {ann.pk: 700, bob.pk: -700}


def test_an_offer_outlives_its_level(room, players, start_tournament):
    levels = [Level(50, 100, 0, 20), Level(100, 200, 0, 600)]
    tournament, table = heads_up(room, start_tournament, players, structure=levels, extras=[extra("reentry")])
    room.wait(15)
    assert field(tournament).level_number == 2

    room.ask(table, players[1], "buy", kind="reentry")

    assert (field(tournament).entry_count, field(tournament).entry_open) == (4, False)


def test_a_progressive_bounty_pays_half_and_puts_half_on_the_winners_head(room, players, start_tournament):
    tournament, table = heads_up(room, start_tournament, players, bounty=1000, progressive=True)

    ann = field(tournament).entries[players[0].pk]
    assert (ann.bounties_won, ann.bounty, ann.knockouts) == (500, 1500, 1)
    assert sorted(room.state(table)["game"]["tournament"]["bounties"].values()) == [1000, 1500]
    assert room.state(table)["game"]["currency"] is None


def test_an_add_on_waits_for_the_end_of_the_hand(room, players, start_tournament):
    tournament = start_tournament(players, extras=[extra("add_on", limit=1)])
    table = tournament.game.tables.get()
    room.ask(table, players[0], "buy", kind="add_on")
    assert field(tournament).chips_in_play == 30_000

    room.play_hand(table)
    room.next_hand()

    assert sum(table.seats.values_list("stack", flat=True)) == 35_000
    assert room.state(table, players[0])["you"]["tournament"]["add_on"] is None


def test_on_the_bubble_tables_wait_for_each_other_and_their_busts_tie(room, crowd, start_tournament):
    tournament = start_tournament(crowd(4), table_size=2, buy_in=1000, payout_shares=[5000, 3000, 2000])
    tables = list(tournament.game.tables.all())
    for table in tables:
        # The big blind wins the small one, and then covers the other player.
        room.rig({each: "Ks Kh" if each == room.to_act(table) else "As Ah" for each in players_at(table)})
    room.act(tables[0], "fold")
    room.next_hand()
    assert "Hand-for-hand" in room.state(tables[0])["table"]["message"]
    room.act(tables[1], "fold")
    room.next_hand()

    for table in tables:
        room.play_hand(table, all_in=players_at(table))
        room.next_hand()

    out = [(entry.place, entry.prize) for entry in field(tournament).entries.values() if entry.place]
    assert out == [(3, 400), (3, 400)]


def test_a_break_holds_the_tables_and_runs_on_with_nobody_there(room, players, start_tournament):
    levels = [Level(50, 100, 0, 10), Level.a_break(300), Level(100, 200, 0, 600)]
    tournament = start_tournament(players, structure=levels)
    table = tournament.game.tables.get()
    room.play_hand(table)
    room.next_hand()
    assert room.state(table)["table"]["message"] == "The tournament is on a break."

    room.disconnect(tournament.game, *players)
    room.wait(300)
    room.wait(300)
    room.connect(tournament.game, *players)

    state = room.state(table)
    assert (state["game"]["clock"]["level"], state["table"]["big_blind"]) == (2, 200)
    assert field(tournament).tournament.clock.left(room.clock.now()).total_seconds() == 600


def test_each_control_takes_effect_and_is_logged_and_announced(room, players, organizer, start_tournament):
    tournament = start_tournament(players)
    table, who = tournament.game.tables.get(), {"game_id": tournament.pk, "by": organizer}

    controls.pause(**who, on=True)
    controls.go_to_level(**who, index=1)
    controls.adjust_time(**who, seconds=-90)
    controls.edit_levels(**who, after=1, levels=[Level(300, 600, 0, 60)])
    with pytest.raises(Refused, match="while you were editing"):
        controls.edit_levels(**who, after=0, levels=[])

    state = room.state(table)
    clock = state["game"]["clock"]
    assert (clock["level"], clock["remaining"], clock["next"]["big_blind"]) == (2, 510_000, 600)
    assert state["notices"][-1]["text"] == "Olga changed the levels to come."
    assert AuditEntry.objects.filter(action="tournament.directed").count() == 4


def test_going_back_a_level_opens_entry_again(room, players, organizer, start_tournament):
    tournament = start_tournament(players, late_levels=1)
    controls.go_to_level(game_id=tournament.pk, by=organizer, index=2)
    assert not field(tournament).late_registration_open

    controls.go_to_level(game_id=tournament.pk, by=organizer, index=0)

    assert field(tournament).late_registration_open


def test_a_prize_rounded_to_nothing_is_no_paid_place(room, crowd, start_tournament):
    options = {"buy_in": 1000, "payout_shares": [5000, 3000, 2000], "payout_unit": 2000, "table_size": 2}
    after = field(start_tournament(crowd(4), **options))

    assert (after.paid_places, after.tournament.hand_for_hand) == (2, False)


def test_a_no_show_is_refunded_and_a_disqualified_player_is_not(room, crowd, organizer, make_tournament):
    absent, cheat, *others = everyone = crowd(4)
    tournament = make_tournament(everyone, buy_in=1000, bounty=100)
    room.connect(tournament.game, cheat, *others)
    setup.start(tournament=tournament, by=organizer)
    table, who = tournament.game.tables.get(), {"game_id": tournament.pk, "by": organizer}
    with pytest.raises(Refused, match="not a no-show"):
        controls.remove_no_show(**who, member_id=cheat.pk)

    controls.remove_no_show(**who, member_id=absent.pk)
    controls.disqualify(**who, member_id=cheat.pk)
    while room.to_act(table):
        room.act(table, "fold")
    room.next_hand()

    after = field(tournament)
    assert (after.pool, after.entries[absent.pk].place, after.entries[cheat.pk].place) == (3000, None, 3)
    assert after.chips_in_play == sum(table.seats.values_list("stack", flat=True))
    assert (nets(tournament)[absent.pk], nets(tournament)[cheat.pk]) == (0, -1100)


def test_cancelling_refunds_everyone_and_takes_bounties_back(room, players, organizer, start_tournament):
    tournament, table = heads_up(room, start_tournament, players, buy_in=1000, bounty=500)

    controls.cancel(game_id=tournament.pk, by=organizer)
    room.play_hand(table)
    room.next_hand()

    assert set(nets(tournament).values()) == {0}
    assert room.state(table)["table"]["status"] == "closed"


def agree(room, table, *members):
    number = room.state(table)["game"]["tournament"]["deal"]["number"]
    for member in members:
        room.ask(table, member, "answer_deal", deal=number, on=True)


def test_play_holds_for_a_deal_until_everyone_has_accepted(room, players, start_tournament):
    ann, _, cy = players
    tournament, table = heads_up(room, start_tournament, players, buy_in=1000, payout_shares=[7000, 3000])
    deals.propose(game_id=tournament.pk, by=cy, method="typed", typed={ann.pk: 1700, cy.pk: 1300})
    room.act(table, "fold")
    room.next_hand()

    agree(room, table, cy)
    assert room.state(table)["table"]["message"] == "A deal is being discussed."
    agree(room, table, ann)

    assert [room.state(table, player)["you"]["place"] for player in players] == [1, 3, 2]
    assert list(map(nets(tournament).get, (ann.pk, cy.pk))) == [700, 300]


def test_what_is_left_to_play_for_goes_to_the_winner(room, players, start_tournament):
    ann, _, cy = players
    tournament, table = heads_up(room, start_tournament, players, buy_in=1000, payout_shares=[7000, 3000])
    deals.propose(game_id=tournament.pk, by=cy, method="typed", reserve=400, typed={ann.pk: 1300, cy.pk: 1300})
    room.act(table, "fold")
    room.next_hand()
    room.rig({ann: "As Ah", cy: "Ks Kh"})

    agree(room, table, ann, cy)
    room.play_hand(table, all_in=[ann, cy])
    room.next_hand()

    assert list(map(nets(tournament).get, (ann.pk, cy.pk))) == [700, 300]


@pytest.mark.parametrize("ending", ["rejected", "unanswered"])
def test_play_goes_on_when_a_deal_fails(room, players, start_tournament, ending):
    tournament = start_tournament(players, buy_in=1000)
    table = tournament.game.tables.get()
    deal = deals.propose(game_id=tournament.pk, by=players[0], method="icm")
    room.play_hand(table)
    room.next_hand()

    room.ask(table, players[1], "answer_deal", deal=deal.pk, on=False) if ending == "rejected" else room.wait(300)

    assert room.state(table)["hand"]["number"] == 2
