"""Someone disqualified wins no prize, and the pool is still paid out in full."""

import pytest

from tests.tournaments.test_director import agree, extra, field, heads_up
from tests.tournaments.test_offers import fold_round
from tournaments.audit import findings
from tournaments.services import controls, deals

PAID = {"buy_in": 1000, "payout_shares": [5000, 3000, 2000]}


@pytest.fixture
def disqualify(room, organizer):
    def show_out(tournament, member):
        controls.disqualify(game_id=tournament.pk, by=organizer, member_id=member.pk)
        fold_round(room, tournament.game.tables.get())

    return show_out


def result(tournament):
    assert field(tournament).tournament.game.status == "finished"
    assert list(findings()) == []
    return {str(entry): (entry.place, entry.prize) for entry in field(tournament).entries.values()}


def test_the_prize_passes_to_the_next_player_down(room, players, make_member, start_tournament, disqualify):
    (ann, bob, cy), di = players, make_member("Di")
    tournament, table = heads_up(room, start_tournament, [*players, di], **PAID)
    room.rig({ann: "As Ah", di: "Ks Kh"})

    disqualify(tournament, cy)
    mine = [room.state(table, each)["you"]["tournament"] for each in (bob, cy)]
    assert [(each["prize"], each["disqualified"]) for each in mine] == [(800, False), (0, True)]
    room.play_hand(table, all_in=[ann, di])
    room.next_hand()

    assert result(tournament) == {"Ann": (1, 2000), "Di": (2, 1200), "Cy": (3, 0), "Bob": (4, 800)}


def test_with_nobody_below_the_others_divide_the_whole_pool(room, players, start_tournament, disqualify):
    tournament, _ = heads_up(room, start_tournament, players, **PAID)
    disqualify(tournament, players[2])
    assert result(tournament) == {"Ann": (1, 1875), "Cy": (2, 0), "Bob": (3, 1125)}


def test_a_share_of_a_deal_is_left_to_play_for(room, players, make_member, start_tournament, disqualify):
    (ann, _, cy), di = players, make_member("Di")
    tournament, table = heads_up(room, start_tournament, [*players, di], **PAID)
    typed = {ann.pk: 1500, cy.pk: 1200, di.pk: 1000}
    deals.propose(game_id=tournament.pk, by=ann, method="typed", reserve=300, typed=typed)
    fold_round(room, table)
    agree(room, table, ann, cy, di)

    disqualify(tournament, cy)
    deals.propose(game_id=tournament.pk, by=di, method="typed", typed={ann.pk: 900, di.pk: 600})
    fold_round(room, table)
    agree(room, table, ann, di)

    assert result(tournament) == {"Ann": (1, 2400), "Di": (2, 1600), "Cy": (3, 0), "Bob": (4, 0)}


@pytest.mark.parametrize("rebuys", [False, True])
def test_winning_the_last_all_in_does_not_lift_a_disqualification(room, players, organizer, start_tournament, rebuys):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    tournament = start_tournament([ann, bob], buy_in=1000, bounty=100, extras=[extra("rebuy")] if rebuys else [])
    table = tournament.game.tables.get()
    if room.to_act(table) == bob:
        room.act(table, "call")
    room.act(table, "raise", 10_000)

    controls.disqualify(game_id=tournament.pk, by=organizer, member_id=ann.pk)
    room.act(table, "call")
    room.next_hand()

    assert result(tournament) == {"Bob": (1, 2000), "Ann": (2, 0)}


def test_with_real_cards_too_a_tie_with_someone_disqualified_is_no_tie(players, make_member, start_tournament):
    tournament = start_tournament([*players, make_member("Di")], real_cards=True, **PAID)
    ann, bob, cy, di = tournament.entries.order_by("pk").values_list("pk", flat=True)
    tournament.entries.filter(pk=bob).update(exit="disqualified")

    assert field(tournament).prizes_for({ann: 1, bob: 2, cy: 2, di: 4}) == {ann: 2000, bob: 0, cy: 1200, di: 800}
