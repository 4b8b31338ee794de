"""A tap acts on what its sender saw, or not at all."""

from datetime import timedelta

import pytest

from accounts.errors import Refused
from tests.room.host import rebuys
from tournaments.models import Extra
from tournaments.room import chairs, steps, story, undoing
from tournaments.room.tapping import Doubt


def test_a_bust_from_a_sheet_that_missed_a_bust_and_a_rebuy_is_refused_and_names_both(night, second):
    host = night(extras=rebuys())
    stale = second(host).look()
    host.bust("Cy", "Bob")
    host.buy("Cy")

    with pytest.raises(Doubt) as refusal:
        steps.bust(stale, entry_id=host.entry("Cy").pk, by=[host.entry("Bob").pk])

    bust, rebuy = refusal.value.lines
    assert (bust, rebuy.split(",")[0]) == ("Olga recorded: Cy is out, by Bob.", "Olga recorded: Cy rebuys")
    assert (host.of_each("place"), host.field.pool) == ({}, 5000)


@pytest.mark.parametrize("news", ["rebuy", "undo", "edit", "move"])
@pytest.mark.parametrize("deed", ["bust", "rebuy", "add_on", "refund", "move"])
def test_any_step_for_a_player_with_news_is_refused_and_one_for_another_is_taken(night, second, news, deed):
    host = night(extras=[*rebuys(), Extra(kind="add_on", last_level=1, price=500, chips=5000)])
    earlier = host.buy("Cy") if news in ("undo", "edit") else None
    for_cy, for_ann = second(host).look(), second(host).look()

    def take(tap, name, deed):
        entry = host.entry(name).pk
        if deed == "move":
            seat = next(seat for seat in range(1, 11) if chairs.is_free(host.field, (1, seat)))
            return steps.move(tap, entry_id=entry, table=1, seat=seat, layout=chairs.layout_of(host.field))
        if deed in ("bust", "refund"):
            return getattr(steps, deed)(tap, entry_id=entry)
        return steps.buy(tap, entry_id=entry, kind=deed)

    if news == "undo":
        host.undo(earlier)
    elif news == "edit":
        host.edit(earlier, "Di")
    else:
        take(host.tap(), "Cy", news)

    with pytest.raises(Refused) as refusal:
        take(for_cy, "Cy", deed)
    assert refusal.value.code == "stale"
    assert take(for_ann, "Ann", deed).kind == deed


@pytest.mark.parametrize("undone_meanwhile", [False, True])
def test_an_undo_is_refused_if_its_player_has_a_step_that_the_sender_has_not_seen(night, second, undone_meanwhile):
    host = night(extras=rebuys())
    rebuy, other = host.buy("Cy"), host.buy("Ann")
    for_cy, for_ann = second(host).look(), second(host).look()
    if undone_meanwhile:
        host.undo(rebuy)
    host.bust("Cy", "Bob")
    undoing.take_back(for_ann, step_id=other.pk)

    with pytest.raises(Doubt) as refusal:
        undoing.take_back(for_cy, step_id=rebuy.pk)

    assert refusal.value.lines == ["Olga recorded: Cy is out, by Bob."]
    assert host.field.pool == (4000 if undone_meanwhile else 5000)


def test_finishing_from_a_page_that_showed_another_winner_is_refused(night, second):
    host = night(2, extras=rebuys())
    wrong = host.bust("Bob")
    stale = second(host).look()
    host.undo(wrong)
    host.bust("Ann")

    with pytest.raises(Refused, match="changed since you looked"):
        steps.finish(stale)


def test_a_bust_that_waited_is_put_where_its_host_says(night, second):
    host = night(5)
    waited, cy = second(host).look(late=True), host.entry("Cy").pk
    host.bust("Di", "Ann")
    host.bust("Bob", "Ann")

    with pytest.raises(Doubt, match="When did Cy go out") as question:
        steps.bust(waited, entry_id=cy, by=[host.entry("Bob").pk])
    (only_answer,) = question.value.answers  # Bob cannot have knocked anybody out since.
    steps.bust(waited, entry_id=cy, by=[host.entry("Bob").pk], before=int(only_answer.value))

    assert host.of_each("place") == {"Cy": 5, "Di": 4, "Bob": 3}
    assert not host.findings()


def test_a_bust_does_not_end_the_tournament_unasked_for_a_host_who_saw_three_players(night, second):
    host = night(3)
    stale, bob = second(host).look(), host.entry("Bob").pk
    host.bust("Cy")

    with pytest.raises(Doubt, match="When did Bob go out"):
        steps.bust(stale, entry_id=bob)

    assert steps.bust(stale, entry_id=bob, before=story.LAST).final


def test_the_clock_is_not_changed_from_a_page_that_showed_another_level(night, room):
    host = night()
    jump, minute, pause, old_pause = host.look(), host.look(), host.look(), host.look(late=True)
    room.wait(600)

    for deed in (
        lambda: steps.go_to_level(jump, index=1),
        lambda: steps.add_time(minute, seconds=-60),
        lambda: steps.pause(old_pause, on=True),
    ):
        with pytest.raises(Refused, match="gone to level 2 meanwhile"):
            deed()
    assert steps.pause(pause, on=True).kind == "pause"


def test_going_back_a_level_is_asked_about(night, room):
    host = night()
    room.wait(600)

    with pytest.raises(Doubt, match="has been played"):
        steps.go_to_level(host.look(), index=0)
    steps.go_to_level(host.look(), index=0, anyway=True)

    assert host.field.level_number == 1


def test_one_host_adds_minute_after_minute_and_a_second_is_told_of_them(night, second, clock):
    host = night()
    own, others = [host.look(), host.look()], second(host).look()
    steps.add_time(own[0], seconds=60)

    with pytest.raises(Refused, match="Olga has just recorded that: 1:00 is added"):
        steps.add_time(others, seconds=60)
    steps.add_time(own[1], seconds=60)

    assert host.field.tournament.clock.left(clock.now()) == timedelta(minutes=12)


@pytest.mark.parametrize("arrives", ["first", "afterwards"])
def test_a_dropped_tap_does_not_stand_whenever_it_arrives(night, arrives):
    host = night()
    host.bust("Di")
    tap, cy = host.look(), host.entry("Cy").pk
    if arrives == "first":
        steps.bust(tap, entry_id=cy)

    undoing.withdraw(tap)
    undoing.withdraw(tap)
    if arrives == "afterwards":
        with pytest.raises(Refused, match="dropped"):
            steps.bust(tap, entry_id=cy)

    assert host.of_each("place") == {"Di": 4}


def test_the_host_is_told_when_a_dropped_tap_has_to_stand(night):
    host = night(extras=rebuys())
    bust, undo = host.look(), host.look()
    steps.bust(bust, entry_id=host.entry("Cy").pk)
    host.buy("Cy")
    undoing.take_back(undo, step_id=host.buy("Ann").pk)

    with pytest.raises(Refused, match="later steps rest on it: Cy is out"):
        undoing.withdraw(bust)
    with pytest.raises(Refused, match="had got through already"):
        undoing.withdraw(undo)
