"""Hands and their events as JSON. These bytes hold hidden cards, and are for the database alone."""

from collections.abc import Sequence

from msgspec import json

from .errors import BrokenInvariant
from .events import Event
from .state import FORMAT, Hand

_events_decoder = json.Decoder(list[Event])


def encode(state: Hand) -> bytes:
    return json.encode(state)


def decode(data: bytes | str) -> Hand:
    state = json.decode(data, type=Hand)
    _require_format(state.format)
    return state


def encode_events(events: Sequence[Event]) -> bytes:
    return json.encode(events)


def decode_events(data: bytes | str, format: int = FORMAT) -> list[Event]:
    """Events do not hold their own format, so whoever stores them keeps it beside them."""
    _require_format(format)
    return _events_decoder.decode(data)


def _require_format(format: int) -> None:
    if format != FORMAT:
        raise BrokenInvariant(f"the hand is stored in format {format}, and this version reads format {FORMAT}")
