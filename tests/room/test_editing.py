"""Mending a step in place, and undoing what changed the level."""

from datetime import timedelta

import pytest

from accounts.errors import Refused
from accounts.ledger import services as ledger
from tests.room.host import rebuys
from tournaments.room import steps, story, undoing
from tournaments.room.tapping import Doubt


def agreeing(change):
    """Returns the lines of the warning."""
    with pytest.raises(Doubt, match="This changes places") as warning:
        change(agreed="")
    change(agreed=warning.value.answers[0].value)
    return list(warning.value.lines)


def test_mending_a_knockout_moves_the_bounty_and_no_place(night):
    host = night(5, bounty=200)
    wrong = host.bust("Ed", "Ann")
    host.bust("Di", "Ann")
    host.bust("Cy", "Ann")

    host.edit(wrong, "Ed", "Di", agreed="")

    assert host.of_each("place") == {"Ed": 5, "Di": 4, "Cy": 3}
    assert host.of_each("bounties_won") == {"Ann": 400, "Di": 200}
    assert not host.findings()


def test_a_knockout_is_mended_after_the_end_and_the_night_keeps_its_date(night, room):
    host = night(3, bounty=400, progressive=True)
    wrong = host.bust("Cy", "Ann")
    host.bust("Bob", "Ann")
    ended = host.field.tournament.game.finished_at
    room.wait(60)

    host.edit(wrong, "Cy", "Bob", agreed="")

    game = host.field.tournament.game
    assert (game.status, game.finished_at) == ("finished", ended)
    assert host.nets() == {"Ann": 1850, "Bob": -450, "Cy": -1400}
    assert not host.findings()


def test_the_wrong_player_is_swapped_for_the_right_one_after_a_warning(night):
    host = night(5)
    chairs = host.of_each("chair")
    wrong = host.bust("Ed", "Ann")
    host.bust("Di", "Ann")

    lines = agreeing(lambda **agreed: host.edit(wrong, "Cy", "Ann", **agreed))

    assert lines == ["Ed is back in, from 5th", "Cy is out, in 5th"]
    assert host.of_each("chair") == {name: chairs[name] for name in ("Ann", "Bob", "Ed")}
    host.undo(wrong)
    assert host.entry("Cy").chair == chairs["Cy"]


def test_a_bust_is_moved_in_the_order_and_the_warning_names_the_prizes(night):
    host = night(4, payout_shares=[5000, 3000, 2000])
    first, second = host.bust("Di"), host.bust("Cy")

    lines = agreeing(lambda **agreed: host.edit(second, "Cy", before=first.pk, **agreed))

    assert lines == [
        "Di goes from 4th to 3rd, and wins $8.00 instead of $0.00",
        "Cy goes from 3rd to 4th, and wins $0.00 instead of $8.00",
    ]
    host.edit(second, "Cy", before=story.LAST)
    assert host.of_each("place") == {"Di": 4, "Cy": 3}


def test_an_undo_that_moves_other_players_places_is_asked_about_and_the_latest_is_not(night):
    host = night(5)
    first, _, last = (host.bust(name) for name in ("Ed", "Di", "Cy"))
    undoing.take_back(host.look(), step_id=last.pk, agreed="")

    lines = agreeing(lambda **agreed: undoing.take_back(host.look(), step_id=first.pk, **agreed))

    assert (lines, host.of_each("place")) == (["Di goes from 4th to 5th"], {"Di": 5})


def test_a_rebuy_goes_to_the_player_who_bought_it(night):
    host = night(extras=rebuys(limit=1))
    wrong = host.buy("Ann")
    host.buy("Cy")

    with pytest.raises(Refused, match="Cy has reached the limit"):
        host.edit(wrong, "Cy")
    host.edit(wrong, "Bob", agreed="")

    assert host.nets() == {"Ann": -1000, "Bob": -2000, "Cy": -2000, "Di": -1000}
    assert not host.findings()


def test_an_edit_that_a_later_step_contradicts_names_it(night):
    host = night(5)
    first, second = host.bust("Ed", "Ann"), host.bust("Di", "Bob")

    with pytest.raises(Refused, match="Bob would not be in for this: Di is out, by Bob"):
        host.edit(first, "Bob")
    with pytest.raises(Refused, match="Ed would not be in for this: Di is out, by Ed"):
        host.edit(second, "Di", "Ed")


def test_an_edit_counts_once_and_does_not_overwrite_another_hosts(night, second):
    host = night()
    bust = host.bust("Di", "Ann")
    tap, stale, stale_undo = host.look(), second(host).look(), second(host).look()
    for _ in range(2):
        host.edit(bust, "Di", "Bob", tap=tap)

    with pytest.raises(Refused, match="changed since you looked"):
        host.edit(bust, "Di", "Cy", tap=stale)
    with pytest.raises(Refused, match="changed since you looked"):
        undoing.take_back(stale_undo, step_id=bust.pk)
    assert host.of_each("knockouts") == {"Bob": 1}


@pytest.mark.parametrize(
    ("seconds", "wait", "index", "left"),
    [(-60, 10, 0, 20), (-60, 40, 1, 590), (60, 50, 1, 580)],
    ids=["the level comes back", "it would have ended anyway", "a minute that was added"],
)
def test_undoing_a_minute_puts_the_clock_where_it_would_have_been(night, room, clock, seconds, wait, index, left):
    host = night(late_levels=1)
    room.wait(570)
    step = steps.add_time(host.tap(), seconds=seconds)
    room.wait(wait)

    host.undo(step)

    now = host.field.tournament.clock
    assert (now.index, now.left(clock.now())) == (index, timedelta(seconds=left))
    assert host.field.late_registration_open == (index == 0)


def test_undoing_a_resume_gives_back_the_level_that_ran_out(night, room, clock):
    host = night()
    room.wait(590)
    steps.pause(host.tap(), on=True)
    resume = steps.pause(host.tap(), on=False)
    room.wait(30)

    host.undo(resume)

    now = host.field.tournament.clock
    assert (now.index, now.remaining) == (0, timedelta(seconds=10))


def test_undoing_a_late_entry_takes_a_new_name_out_of_the_club_and_leaves_a_known_one(night, make_member, club):
    host = night(late_levels=1)
    make_member("Known", with_user=False)
    for name in "Known", "Typo":
        host.undo(steps.enter_by_name(host.tap(), name=name))

    assert set(club.members.current().values_list("name", flat=True)) & {"Known", "Typo"} == {"Known"}
    steps.enter_by_name(host.tap(), name="Typo")
    assert (len(host.field.alive), host.findings()) == (5, [])


def mark(host, name, holder, which=-1):
    theirs = host.field.tournament.game.transfers.standing().filter(kind="buy_in", source__name=name)
    ledger.mark_paid_at_door(entry=list(theirs)[which], holder=holder, author=host.member)


def cash_handed_over(host):
    marks = host.field.tournament.game.transfers.standing().filter(kind="payment")
    assert all(each.covers.source == each.payer and not hasattr(each.covers, "reversal") for each in marks)
    return sorted(f"{each.payer} to {each.payee}" for each in marks)


@pytest.mark.parametrize(
    ("marked", "buyer", "after"),
    [
        ([0, 1], "Cy", ["Cy to Ann", "Di to Ann"]),
        ([1], "Cy", ["Cy to Ann"]),
        ([0], "Cy", ["Di to Ann"]),
        ([0, 1], "Ann", ["Di to Ann"]),
    ],
)
def test_cash_paid_at_the_door_follows_an_edited_rebuy_there_and_back(night, marked, buyer, after):
    host = night(extras=rebuys())
    wrong = host.buy("Di")
    for which in marked:
        mark(host, "Di", host.entry("Ann").member, which)

    host.edit(wrong, buyer)
    assert cash_handed_over(host) == after

    host.edit(wrong, "Di")
    assert cash_handed_over(host) == ["Di to Ann"] * len(after)
    assert not host.findings()


def test_undoing_a_purchase_takes_its_mark_at_the_door_and_a_new_name_with_it(night, organizer, club):
    host = night(extras=rebuys())
    rebuy, late = host.buy("Di"), steps.enter_by_name(host.tap(), name="Nel", anyway=True)
    for name, which in ("Di", 0), ("Di", 1), ("Nel", 0):
        mark(host, name, organizer, which)

    host.undo(late)
    host.undo(rebuy)

    assert cash_handed_over(host) == ["Di to Olga"]
    assert not club.members.current().filter(name="Nel").exists()
    assert not host.findings()
