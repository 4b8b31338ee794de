"""The events that `play_hand` gives an import: the file's cards and no others, and a history that the audit accepts."""

from itertools import islice

import pytest

from tables import engine
from tables.history.check import play_hand
from tables.history.formats import phh, pokerstars, read_hands
from tables.history.formats.record import BoardCards, HoleCards, Rabbit, RecordedHand, Show

from .test_house_formats import bluff, text

HANDS_A_FILE = 40


def assert_sound(record):
    """Returns the events, if the hand is ok."""
    verdict, events = play_hand(record, at=7)
    assert (events is not None) == (verdict.status == "ok")
    if events is None:
        return None
    state = engine.replay(events)
    assert engine.same_events(state.events, events), record.name
    assert tuple(state.player(seat).stack for seat in range(1, len(verdict.stacks) + 1)) == verdict.stacks
    assert {event.at for event in events} == {7}

    given = {card for move in record.moves if isinstance(move, HoleCards | BoardCards | Show) for card in move.cards}
    given |= {card for move in record.moves if isinstance(move, Rabbit) for cards in move.boards for card in cards}
    held = {card for event in events for card in getattr(event, "cards", ())}
    assert held - {engine.UNKNOWN} == given - {engine.UNKNOWN}, record.name

    showers = {move.player for move in record.moves if isinstance(move, Show)}
    for event in events:
        if isinstance(event, engine.Shown):
            assert engine.UNKNOWN not in event.cards, record.name
            assert event.seat in showers or state.player(event.seat).won, record.name
    return events


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_sample_files_give_sound_events(hands_dir):
    played = 0
    for path in sorted(path for path in hands_dir.rglob("*.*") if path.name not in ("README.md", "expected.json")):
        records = [hand for hand in islice(read_hands(path), HANDS_A_FILE) if isinstance(hand, RecordedHand)]
        played += sum(assert_sound(record) is not None for record in records)
    assert played > 100


@pytest.mark.parametrize("name", ["phh", "pokerstars"])
def test_the_shows_the_bounty_and_the_rabbit_follow_the_hand(name):
    [record] = {"phh": phh.read, "pokerstars": pokerstars.read}[name](text(bluff(), name))
    events = assert_sound(record)
    assert [sorted(event.cards) for event in of_kind(events, engine.Shown)] == [["2d", "7c"], ["Ks"]]
    assert [event.amount for event in of_kind(events, engine.Bounty)] == [65]
    assert of_kind(events, engine.Rabbit) == [engine.Rabbit(engine.NOBODY, ["Jd", "3h"], at=7)]


def test_a_beaten_hand_that_the_file_knows_but_does_not_show_stays_face_down():
    [record] = phh.read("""
        variant = "NT"
        antes = [0, 0]
        blinds_or_straddles = [5, 10]
        min_bet = 10
        starting_stacks = [100, 100]
        actions = ["d dh p1 KsKh", "d dh p2 AsAh", "p2 cbr 100", "p1 cc", "d db 2c7d9c", "d db Jd", "d db 3h"]
    """)
    events = assert_sound(record)
    assert [event.seat for event in of_kind(events, engine.Shown)] == [2]
    assert [event.seat for event in of_kind(events, engine.Mucked)] == [1]
