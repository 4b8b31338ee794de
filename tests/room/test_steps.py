"""What a host reports with real cards, and what follows from it."""

from datetime import timedelta

import pytest

from accounts.errors import Refused
from accounts.ledger import services as ledger
from accounts.ledger import sheets
from tables.services import timers
from tests.room.host import Host, rebuys
from tournaments.room import chairs, journal, steps
from tournaments.rules.seating import Reason
from tournaments.services import controls, setup


def test_the_last_bust_pays_prizes_and_bounties_and_undoing_it_takes_them_back(night):
    host = night(bounty=400, progressive=True)
    host.bust("Di", "Cy")
    host.bust("Cy", "Ann", "Bob")
    before = host.nets()
    last = host.bust("Bob", "Ann")

    assert host.of_each("place") == {"Ann": 1, "Bob": 2, "Cy": 3, "Di": 4}
    assert host.of_each("knockouts") == {"Ann": 2, "Bob": 1, "Cy": 1}
    assert host.nets() == {"Ann": 2850, "Bob": -250, "Cy": -1200, "Di": -1400}
    assert not host.findings()

    host.undo(last)
    assert (host.field.tournament.game.status, host.nets()) == ("running", before)
    assert host.field.tournament.level_ends_at
    host.bust("Ann", "Bob")
    assert host.field.tournament.game.summary == "Won by Bob"
    assert not host.findings()


def test_an_earlier_wrong_bust_is_undone_and_the_later_ones_stand(night):
    host = night(5, bounty=200)
    chair = host.entry("Ed").chair
    wrong = host.bust("Ed", "Ann")
    host.bust("Di", "Ann")
    assert host.of_each("place") == {"Ed": 5, "Di": 4}

    host.undo(wrong)

    assert host.of_each("place") == {"Di": 5}
    assert (host.entry("Ed").chair, host.nets()["Ann"]) == (chair, -1000)


def test_a_step_that_a_later_one_rests_on_names_it(night):
    host = night(extras=rebuys())
    bust = host.bust("Di")
    host.buy("Di")

    with pytest.raises(Refused, match="First undo what came after it: Di rebuys, at table 1"):
        host.undo(bust)


def test_an_undo_cannot_put_out_the_last_player(night):
    host = night(2, extras=rebuys())
    host.bust("Ann")
    rebuy = host.buy("Ann")
    host.bust("Bob")

    with pytest.raises(Refused, match="nobody to win"):
        host.undo(rebuy)

    assert [str(entry) for entry in host.field.alive] == ["Ann"]


def test_a_rebuy_is_no_knockout_and_keeps_the_chair(night):
    host = night(bounty=200, extras=rebuys())
    chair = host.entry("Di").chair
    host.bust("Di", "Ann")
    host.buy("Di")

    assert (host.entry("Di").chair, host.of_each("knockouts"), host.of_each("place")) == (chair, {}, {})
    assert host.nets() == {"Ann": -1200, "Bob": -1200, "Cy": -1200, "Di": -2200}


def test_the_tournament_waits_for_a_last_loser_who_may_rebuy(night):
    host = night(2, extras=rebuys())
    host.bust("Bob")
    assert host.field.tournament.game.status == "running"

    steps.finish(host.tap())
    assert host.nets() == {"Ann": 500, "Bob": -500}


def test_the_host_is_told_the_terms_and_can_overrule_them(night, room, make_member):
    host = night(extras=rebuys(limit=1))
    host.buy("Ann")
    with pytest.raises(Refused, match="Ann has reached the limit of 1"):
        host.buy("Ann")
    room.wait(600)
    with pytest.raises(Refused, match="Rebuys ended with level 1"):
        host.buy("Bob")
    host.bust("Di")
    assert host.field.tournament.entry_closed

    host.buy("Bob", anyway=True)
    steps.enter(host.tap(), member=make_member("Late"), anyway=True)
    assert (host.field.pool, host.of_each("place")) == (7000, {"Di": 5})


def test_a_resent_tap_and_a_second_host_book_one_rebuy(night, admin):
    host = night(extras=rebuys())
    first = host.buy("Ann", key="same", seen=0)
    assert host.buy("Ann", key="same", seen=0) == first
    with pytest.raises(Refused, match="Olga has just recorded that: Ann rebuys"):
        Host(host.field.tournament, admin).buy("Ann", seen=0)
    assert host.field.pool == 5000

    host.buy("Ann", seen=first.pk)
    host.undo(first)
    host.undo(first)
    assert host.field.pool == sheets.bank(host.field.tournament.game) == 5000


def test_undoing_a_rebuy_leaves_the_buy_in_that_was_paid_at_the_door(night, organizer):
    host = night(extras=rebuys())
    host.buy("Ann")
    mistake = host.buy("Ann")
    paid = host.field.tournament.game.transfers.filter(source=host.entry("Ann").member).last()
    ledger.mark_paid_at_door(entry=paid, holder=organizer, author=organizer)

    host.undo(mistake)

    assert organizer.club.transfers.standing().filter(pk=paid.pk).exists()


def test_moves_are_proposed_the_same_each_time_and_happen_only_when_confirmed(night):
    host = night(7, table_size=3)
    sizes = lambda: sorted(map(len, chairs.tables(host.field).values()))  # noqa: E731
    assert (sizes(), chairs.proposal(host.field)) == ([2, 2, 3], None)
    host.bust(str(next(iter(chairs.tables(host.field)[3].values()))))
    proposal = chairs.proposal(host.field)
    assert (proposal.reason, proposal.source, sizes()) == (Reason.BREAK, 3, [1, 2, 3])
    assert proposal == chairs.proposal(host.field)

    step = steps.confirm_proposal(host.tap(), layout=proposal.layout)
    assert (sizes(), journal.describe(step, host.field)) == ([3, 3], "Table 3 is broken up")
    with pytest.raises(Refused, match="seats have just changed"):
        steps.confirm_proposal(host.tap(), layout=proposal.layout)

    for entry in list(chairs.tables(host.field)[1].values())[:2]:
        host.bust(str(entry))
    proposal = chairs.proposal(host.field)
    assert (proposal.reason, proposal.source) == (Reason.BALANCE, 2)
    [(table, seat)] = proposal.chairs.values()
    mover = list(chairs.tables(host.field)[2].values())[-1]
    steps.move(host.tap(), entry_id=mover.pk, table=table, seat=seat, layout=proposal.layout)
    assert (sizes(), chairs.proposal(host.field)) == ([2, 2], None)


def test_a_deal_goes_by_the_typed_chips(night):
    host = night(payout_shares=[5000, 3000, 2000])
    host.bust("Di")
    counts = {"Ann": 10_000, "Bob": 20_000, "Cy": 10_000}
    steps.deal(host.tap(), chips={host.entry(name).member_id: n for name, n in counts.items()}, method="chips")

    assert host.of_each("prize") == {"Ann": 1200, "Bob": 1600, "Cy": 1200}
    assert host.of_each("place") == {"Ann": 2, "Bob": 1, "Cy": 2, "Di": 4}
    assert not host.findings()


def test_the_clock_runs_on_through_an_outage(night, clock):
    host = night()
    clock.advance(2 * 600 + 45)
    timers.sweep()

    now = host.field.tournament.clock
    assert (now.index, now.left(clock.now())) == (2, timedelta(seconds=555))


def test_a_forgotten_clock_pauses_itself(night, clock):
    host = night()
    clock.advance(365 * 24 * 3600)
    timers.sweep()

    assert (host.field.tournament.paused, host.field.tournament.level_index) == (True, 103)


def test_the_clocks_steps_are_undone(night, room, clock):
    host = night()
    taken = [
        steps.add_time(host.tap(), seconds=60),
        steps.go_to_level(host.tap(), index=2),
        steps.pause(host.tap(), on=True),
    ]
    for step in reversed(taken):
        host.undo(step)
    room.wait(100)

    now = host.field.tournament.clock
    assert (now.index, now.left(clock.now())) == (0, timedelta(seconds=500))


def test_the_draw_is_kept_at_the_start_and_a_set_time_starts_nothing(make_tournament, players, organizer, room, admin):
    tournament = make_tournament(players, real_cards=True)
    tournament.game.starts_at = room.clock.now()
    tournament.game.save()
    host = Host(tournament, organizer)
    setup.draw_seats(tournament=tournament, by=organizer)
    setup.register(tournament=tournament, member=admin)
    room.wait(5)
    drawn = host.of_each("chair")
    assert (len(drawn), host.field.tournament.game.status) == (4, "scheduled")

    setup.start(tournament=tournament, by=organizer)
    assert host.of_each("chair") == drawn


def test_a_player_reports_nothing_and_a_cancelled_night_stays_cancelled(night, organizer, make_member):
    host = night(bounty=200)
    with pytest.raises(Refused, match="Only an organizer"):
        Host(host.field.tournament, make_member("Pat")).bust("Ann")
    step = host.bust("Di", "Ann")
    controls.cancel(game_id=host.game_id, by=organizer)

    with pytest.raises(Refused, match="cancelled"):
        host.undo(step)
    assert not any(host.nets().values())
    assert not host.findings()
