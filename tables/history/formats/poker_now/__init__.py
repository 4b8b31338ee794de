"""Poker Now's CSV log, and its JSON. A file is one table's night, and is read as a whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tables.history.formats.poker_now import entries, json_hands, limits, log
from tables.history.formats.poker_now.summaries import Summary
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError

__all__ = ["Reading", "Summary", "read", "read_night", "read_pieces", "recognizes"]


class Reading(NamedTuple):
    hands: list[RecordedHand | SkippedHand]  # Oldest first.
    summary: Summary


def recognizes(start_of_text: str) -> bool:
    return json_hands.recognizes(start_of_text) or entries.recognizes(start_of_text)


def read(text: str) -> Iterator[RecordedHand | SkippedHand]:
    return read_pieces([text])


def read_pieces(pieces: Iterable[str]) -> Iterator[RecordedHand | SkippedHand]:
    try:
        yield from read_night(pieces).hands
    except UnreadableError as error:
        yield SkippedHand(None, "unreadable", str(error))


def read_night(text: str | Iterable[str]) -> Reading:
    """Of a text, or its pieces. Raises UnreadableError for a file that holds no hand, or is over a limit."""
    text = limits.joined([text] if isinstance(text, str) else text)
    hands, summary = (json_hands if json_hands.recognizes(text) else log).read(text)
    if summary.tournament:  # Which may show only at the file's end.
        hands = [_in_a_tournament(hand) for hand in hands]
    return Reading(hands, summary)


def _in_a_tournament(hand: RecordedHand | SkippedHand) -> RecordedHand | SkippedHand:
    if isinstance(hand, SkippedHand) or hand.setting is None:
        return hand
    return replace(hand, setting=replace(hand.setting, tournament=""))
