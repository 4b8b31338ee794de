from datetime import date

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.ledger import services as ledger
from accounts.ledger import sheets
from config.commands.audit import findings
from tests.league.nights import knock_out, play, result_of, tap
from tests.room.host import Host
from tests.tournaments.test_director import heads_up
from tests.tournaments.test_offers import fold_round
from tournaments.league import services
from tournaments.league.forms.results import CorrectionForm
from tournaments.league.standings import Standings
from tournaments.models import Extra, Receipt
from tournaments.room import steps, undoing
from tournaments.services import controls, corrections

STAKES = {"buy_in": 1000, "bounty": 500, "payout_shares": [7000, 3000]}


@pytest.fixture
def host(client_for, organizer):
    return client_for(organizer)


@pytest.fixture
def correct(host):
    """Send the form as it is shown, but for columns typed by member."""

    def send(tournament, step="confirm", newcomer=None, **columns):
        form = CorrectionForm(result=result_of(tournament))
        typed = {field.name: field.value() or "" for field in form} | {"reason": "Misheard", "step": step}
        typed |= newcomer or {}
        for column, values in columns.items():
            typed |= {f"{column}-{tournament.entries.get(member=who).pk}": value for who, value in values.items()}
        return host.post(reverse("league:correct", args=[tournament.pk]), typed)

    return send


def balances(club):
    assert list(findings()) == []
    return {club.members.get(pk=pk).name: amount for pk, amount in sheets.balances(club).items()}


def test_a_correction_is_previewed_and_then_money_and_the_log_follow(
    club, players, start_tournament, correct, client_for
):
    ann, bob, cy = players
    tournament = play(start_tournament, players, **STAKES)
    typed = {"place": {cy: 1, ann: 2, bob: 2}, "knockouts": {ann: 0, cy: 2}, "bounties": {ann: 0, cy: 15}}
    assert "+$36.00" in correct(tournament, step="", **typed).text
    assert balances(club) == {"Ann": 2100, "Bob": -600, "Cy": -1500}
    correct(tournament, **typed)
    assert balances(club) == {"Ann": -1050, "Bob": -1050, "Cy": 2100}
    assert result_of(tournament).tournament.game.summary == "Won by Cy"
    logged = club.audit_entries.get(action="result.corrected", subject=cy).text
    assert logged == "Place 3rd → 1st, knockouts 0 → 2, prize $0.00 → $21.00, bounties $0.00 → $15.00"
    page = client_for(bob).get(reverse("league:result", args=[tournament.pk])).text
    assert all(part in page for part in [logged, "Misheard", "Olga"])
    assert not undoing.is_open(result_of(tournament).tournament)


def test_a_result_must_stay_whole_and_typed_prizes_outlast_the_next_correction(
    club, players, start_tournament, correct
):
    ann, bob, cy = players
    tournament = play(start_tournament, players, **STAKES)
    for typed, error in [
        ({"place": {bob: 3}}, "Nobody is 2nd"),
        ({"place": {bob: 1, cy: 2}}, "nobody can be 2nd"),
        ({"prize": {ann: 29}}, "must come to $30.00"),
        ({"bounties": {bob: 5}}, "must come to $15.00"),
        ({"knockouts": {bob: 10**20}}, "less than or equal to 3"),
        ({}, "Change something first"),
    ]:
        assert error in correct(tournament, **typed).text
    assert not result_of(tournament).tournament.corrected
    correct(tournament, prize={ann: 15, bob: 15})
    assert correct(tournament, knockouts={ann: 1, bob: 1}).status_code == 302
    assert balances(club) == {"Ann": 1500, "Cy": -1500}


def test_a_deal_is_kept_and_only_what_was_played_for_moves(club, players, start_tournament, correct):
    ann, bob, cy = players
    tournament = start_tournament(players, real_cards=True, buy_in=1000)
    knock_out(tournament, cy, ann)
    agreed = {ann.pk: 1400, bob.pk: 1200}
    steps.deal(tap(tournament), chips=agreed, method="typed", typed=agreed, reserve=400)
    knock_out(tournament, bob, ann)
    assert "do not fit the deal" in correct(tournament, place={cy: 1, ann: 3}).text
    correct(tournament, place={bob: 1, ann: 2})
    assert balances(club) == {"Ann": 400, "Bob": 600, "Cy": -1000}


def test_voiding_leaves_payments_owed_back_and_can_be_taken_back(club, players, admin, start_tournament, host):
    ann, bob, cy = players
    tournament = start_tournament([*players, admin], real_cards=True, **STAKES)
    steps.refund(tap(tournament), entry_id=admin.entries.get().pk)
    ledger.mark_paid_at_door(entry=club.transfers.get(source=cy), holder=ann, author=admin)
    for loser in cy, bob:
        knock_out(tournament, loser, ann)
    before, url = (balances(club), sheets.totals(tournament.game)), reverse("league:void", args=[tournament.pk])
    typed = {"seen": result_of(tournament).version, "reason": "A test run"}
    for _double_tap in range(2):
        host.post(url, typed)
        assert balances(club) == {"Ann": -1500, "Cy": 1500}
    assert result_of(tournament).tournament.game.summary == "Voided"
    host.post(url, typed | {"seen": result_of(tournament).version})
    assert (balances(club), sheets.totals(tournament.game)) == before
    assert result_of(tournament).tournament.game.summary == "Won by Ann"


def test_an_online_result_is_voided_and_reinstated_alike(room, club, players, organizer, start_tournament):
    ann, bob, _ = players
    tournament = start_tournament([ann, bob], buy_in=1000, bounty=500, progressive=True)
    room.rig({ann: "Kc Kd", bob: "As Ah"})
    room.play_hand(tournament.game.tables.get())
    room.next_hand()
    room.play_hand(tournament.game.tables.get(), all_in=[ann, bob])
    room.next_hand()
    for act, due in (corrections.void, {}), (corrections.reinstate, {"Ann": -1500, "Bob": 1500}):
        act(game_id=tournament.pk, by=organizer, seen=result_of(tournament).version, reason="Asked")
        assert balances(club) == due


def test_a_form_from_before_the_game_was_reopened_is_refused(players, organizer, start_tournament):
    ann, bob, _ = players
    tournament = play(start_tournament, players)
    stale = {"game_id": tournament.pk, "by": organizer, "seen": result_of(tournament).version, "reason": "Asked"}
    undoing.undo(game_id=tournament.pk, by=organizer, step_id=tournament.steps.last().pk)
    with pytest.raises(Refused, match="has changed"):
        corrections.void(**stale)
    knock_out(tournament, ann, bob)
    with pytest.raises(Refused, match="has changed"):
        corrections.void(**stale)


def lines(tournament):
    result = result_of(tournament)
    return {str(entry): tuple(result.lines[entry.pk]) for entry in result.placed}


@pytest.mark.parametrize("progressive", [False, True])
def test_swapping_first_and_second_gives_the_result_of_the_other_winner(
    club, players, start_tournament, correct, progressive
):
    ann, bob, cy = players
    tournament, twin = (start_tournament(players, real_cards=True, progressive=progressive, **STAKES) for _ in range(2))
    for game, loser, winner in (tournament, bob, ann), (twin, ann, bob):
        knock_out(game, cy, ann)
        knock_out(game, loser, winner)
    first = lines(tournament), balances(club)

    correct(tournament, place={bob: 1, ann: 2})
    assert lines(tournament) == lines(twin)
    assert sheets.totals(tournament.game) == sheets.totals(twin.game)

    correct(tournament, place={bob: 2, ann: 1})
    assert (lines(tournament), balances(club)) == first


def test_a_swap_hands_over_the_last_knockout_even_after_an_earlier_one_was_mended(
    players, organizer, make_member, start_tournament, correct
):
    ann, bob, _ = players
    people = [*players, make_member("Di")]
    tournament, twin = (start_tournament(people, real_cards=True, progressive=True, **STAKES) for _ in range(2))
    for game, loser, winner in (tournament, "Bob", "Ann"), (twin, "Ann", "Bob"):
        host = Host(game, organizer)
        wrong = host.bust("Di", "Ann")
        host.bust("Cy", "Ann")
        host.bust(loser, winner)
        host.edit(wrong, "Di", "Cy")

    correct(tournament, place={bob: 1, ann: 2})

    assert lines(tournament) == lines(twin)


def test_an_online_winners_bounties_follow_first_place(room, club, players, start_tournament, correct):
    ann, bob, _ = players
    tournament = start_tournament([ann, bob], buy_in=1000, bounty=500, progressive=True)
    room.rig({ann: "Kc Kd", bob: "As Ah"})
    room.play_hand(tournament.game.tables.get())
    room.next_hand()
    room.play_hand(tournament.game.tables.get(), all_in=[ann, bob])
    room.next_hand()

    correct(tournament, place={ann: 1, bob: 2}, newcomer={"newcomer": "Cy"})

    assert lines(tournament) == {"Ann": (1, 1, 3000, 1500), "Bob": (2, 0, 0, 0), "Cy": (3, 0, 0, 0)}
    assert balances(club) == {"Ann": 3000, "Bob": -1500, "Cy": -1500}


def test_a_player_who_was_left_out_is_added_and_can_be_taken_out_again(club, players, start_tournament, correct):
    tournament = play(start_tournament, players, **STAKES)
    before, di = (lines(tournament), balances(club)), {"newcomer": "Di", "place-0": 2}
    assert "already in the result" in correct(tournament, newcomer={"newcomer": "bob"}).text
    assert "Type their name" in correct(tournament, newcomer={"place-0": 2}).text
    assert "paid in $0.00 → $15.00" in correct(tournament, step="", newcomer=di).text
    assert not club.members.filter(name="Di").exists()

    for _again in range(2):
        correct(tournament, newcomer=di)
        assert list(lines(tournament)) == ["Ann", "Di", "Bob", "Cy"]
        assert balances(club) == {"Ann": 3300, "Di": -300, "Bob": -1500, "Cy": -1500}
        assert tournament.game.participants.count() == 4

        correct(tournament, place={club.members.current().get(name="Di"): ""})
        assert (lines(tournament), balances(club)) == before
        assert not club.members.current().filter(name="Di").exists()


def test_the_bounty_of_an_added_player_follows_first_place_unless_it_was_given_to_another(
    club, players, start_tournament, correct
):
    ann, bob, cy = players
    tournament = play(start_tournament, players, **STAKES)
    correct(tournament, newcomer={"newcomer": "Di"})
    correct(tournament, newcomer={"newcomer": "Ed"}, bounties={cy: 5})

    correct(tournament, place={bob: 1, ann: 2})

    won = {name: line[3] for name, line in lines(tournament).items()}
    assert won == {"Bob": 1500, "Ann": 500, "Cy": 500, "Di": 0, "Ed": 0}
    assert balances(club)["Bob"] == 3500


@pytest.mark.parametrize("progressive", [False, True])
def test_after_a_deal_only_a_bounty_that_nobody_won_follows_first_place(
    club, players, make_member, start_tournament, correct, progressive
):
    ann, bob, cy = players
    di = make_member("Di")
    tournament = start_tournament([*players, di], real_cards=True, progressive=progressive, **STAKES)
    knock_out(tournament, di, ann)
    steps.bust(tap(tournament), entry_id=tournament.entries.get(member=cy).pk)
    steps.deal(tap(tournament), chips={ann.pk: 30_000, bob.pk: 10_000}, method="icm")
    assert [line[3] for line in lines(tournament).values()] == [1500, 500, 0, 0]

    correct(tournament, place={bob: 1, ann: 2})

    assert [(name, line[3]) for name, line in lines(tournament).items()][:2] == [("Bob", 1000), ("Ann", 1000)]
    assert sum(balances(club).values()) == 0


def test_a_missed_re_entry_puts_up_a_bounty_and_can_be_taken_back(club, players, start_tournament, correct):
    ann, bob, cy = players
    tournament = start_tournament(
        players, real_cards=True, extras=[Extra(kind="reentry", last_level=1, price=1000, chips=10_000)], **STAKES
    )
    for loser in cy, bob:
        knock_out(tournament, loser, ann)
    steps.finish(tap(tournament))
    before = lines(tournament), balances(club)

    assert "Re-entries 0 → 1, paid in $15.00 → $30.00" in correct(tournament, step="", reentries={cy: 1}).text
    correct(tournament, reentries={cy: 1})
    assert lines(tournament) == {"Ann": (1, 2, 2800, 2000), "Bob": (2, 0, 1200, 0), "Cy": (3, 0, 0, 0)}
    assert (balances(club), result_of(tournament).entry_count) == ({"Ann": 3300, "Bob": -300, "Cy": -3000}, 4)

    correct(tournament, reentries={cy: 0})
    assert (lines(tournament), balances(club)) == before

    correct(tournament, newcomer={"newcomer": "Di", "reentries-0": 1})
    assert balances(club) == {"Ann": 4500, "Cy": -1500, "Di": -3000}
    correct(tournament, place={club.members.get(name="Di"): ""})
    assert (lines(tournament), balances(club)) == before
    assert not Receipt.objects.filter(kind="reentry").exists()


def test_a_re_entry_that_cost_nothing_is_named_in_the_preview_the_history_and_the_log(
    club, players, start_tournament, correct, host
):
    cy, said = players[2], "Re-entries 0 → 1"
    tournament = play(start_tournament, players, extras=[Extra(kind="reentry", last_level=1, price=0, chips=10_000)])
    steps.finish(tap(tournament))

    assert said in correct(tournament, step="", reentries={cy: 1}).text
    correct(tournament, reentries={cy: 1})

    assert said in host.get(reverse("league:result", args=[tournament.pk])).text
    assert club.audit_entries.get(action="result.corrected", subject=cy).text == said


def test_a_changed_buy_in_changes_the_pool_and_keeps_its_mark_at_the_door(
    club, players, admin, start_tournament, correct, host
):
    ann, bob, cy = players
    tournament = play(start_tournament, players, **STAKES)
    paid = club.transfers.get(source=cy)
    ledger.mark_paid_at_door(entry=paid, holder=ann, author=admin)
    assert "Cy paid at least $5.00" in correct(tournament, paid={cy: 4}).text

    correct(tournament, paid={cy: 25, bob: 10})

    totals = sheets.totals(tournament.game)
    assert [(totals[each.pk].bought, totals[each.pk].won) for each in players] == [
        (1500, 3950),
        (1000, 1050),
        (2500, 0),
    ]
    assert balances(club) == {"Ann": 950, "Bob": 50, "Cy": -1000}
    assert club.transfers.standing().filter(pk=paid.pk).exists()
    assert "Paid in $15.00 → $25.00" in host.get(reverse("league:result", args=[tournament.pk])).text


def test_a_correction_gives_someone_disqualified_neither_a_prize_nor_points(
    room, club, players, organizer, start_tournament, correct
):
    ann, bob, cy = players
    tournament, table = heads_up(room, start_tournament, players, buy_in=1000, payout_shares=[7000, 3000])
    controls.disqualify(game_id=tournament.pk, by=organizer, member_id=cy.pk)
    fold_round(room, table)

    correct(tournament, place={bob: 1, ann: 3})

    assert balances(club) == {"Bob": 1100, "Ann": -100, "Cy": -1000}
    days = {"starts_on": date(2030, 1, 1), "ends_on": date(2030, 12, 31), "time_zone": "UTC"}
    rows = Standings(services.save(by=organizer, name="Winter", formula="linear", **days)).rows
    assert {row.member.name: row.score.total for row in rows} == {"Bob": 300, "Ann": 100, "Cy": 0}
