"""Reads Poker Now's JSON, which has the hands and nothing of what happened between them."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from enum import IntEnum
from itertools import pairwise
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tables.engine import DECK, UNKNOWN, VARIANTS, Limit, PostKind, Variant
from tables.history.formats.poker_now.blinds import Level
from tables.history.formats.poker_now.hands import HandSoFar, Heading, Seated
from tables.history.formats.poker_now.limits import MAX_AMOUNT_DIGITS, MAX_NAME_CHARACTERS, check_hand_count
from tables.history.formats.poker_now.people import People
from tables.history.formats.poker_now.summaries import Downloader, Summary
from tables.history.formats.poker_now.tally import Tally
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError, UnsupportedError, excerpt

_SIGNS = (re.compile(r'"hands"\s*:\s*\['), re.compile(r'"(?:playerId|gameId|handVersion)"\s*:'))
_OMAHA = re.compile(r"omaha|plo", re.IGNORECASE)
_HAS_LOW = re.compile(r"8|hl|hi.?lo", re.IGNORECASE)
_CONTROL_CODES = re.compile(r"[\x00-\x1f\x7f-\x9f]")

_Amount = Annotated[int, Meta(ge=0, lt=10**MAX_AMOUNT_DIGITS)]
_Time = Annotated[int, Meta(ge=0, lt=10**13)]  # Epoch milliseconds.
_Number = Annotated[int, Meta(ge=0, lt=10**9)]
_Id = Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]


class _Type(IntEnum):
    CHECK = 0
    ANTE = 1
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSING_SMALL_BLIND = 5
    STRADDLE = 6
    CALL = 7
    RAISE = 8
    BOARD = 9
    WIN = 10
    FOLD = 11
    SHOW = 12
    UNCALLED_BET = 16
    BOUNTY = 18


_POSTS: dict[int, PostKind] = {
    _Type.ANTE: PostKind.ANTE,
    _Type.BIG_BLIND: PostKind.BIG_BLIND,
    _Type.SMALL_BLIND: PostKind.SMALL_BLIND,
    _Type.MISSED_BIG_BLIND: PostKind.LIVE_BIG_BLIND,
    _Type.MISSING_SMALL_BLIND: PostKind.DEAD_SMALL_BLIND,
    _Type.STRADDLE: PostKind.STRADDLE,
}


class _Payload(Struct, rename="camel"):
    type: int
    seat: int | None = None
    value: _Amount | None = None
    cards: list[str | None] | None = None
    run: int = 1
    bomb_pot: bool = False
    hi_lo: str | None = None
    received_bounties: list[tuple[int, _Amount]] = []
    paid_bounties: list[tuple[int, _Amount]] = []


class _Event(Struct):
    at: _Time
    payload: _Payload


class _Player(Struct):
    id: _Id
    seat: Annotated[int, Meta(ge=1, le=99)]
    name: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]
    stack: _Amount
    hand: list[str | None] | None = None  # The downloader's cards, and of anyone else's those that they showed.


class _Hand(Struct, rename="camel", kw_only=True):
    number: _Number
    game_type: str = "th"
    cents: bool = False
    small_blind: _Amount
    big_blind: _Amount
    ante: _Amount | None = None
    dealer_seat: int | None = None
    started_at: _Time
    double_board: object = None
    players: list[_Player]
    events: list[_Event]


class _File(Struct, rename="camel"):
    hands: list[msgspec.Raw]
    player_id: str | None = None
    game_id: str | None = None


class _Numbered(Struct):
    number: _Number


class _Placed(NamedTuple):
    line: int
    hand: _Hand


def recognizes(text: str) -> bool:
    return text[:1_000].lstrip().startswith("{") and all(sign.search(text, 0, 100_000) for sign in _SIGNS)


def read(text: str) -> tuple[list[RecordedHand | SkippedHand], Summary]:
    data = text.encode(errors="replace")
    try:
        file = msgspec.json.decode(data, type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UnreadableError(f"this is not the whole of a Poker Now JSON file: {error}") from None
    check_hand_count(len(file.hands))
    decoded = list(_decode(data, file.hands))
    sound = [each.hand for each in decoded if isinstance(each, _Placed)]
    if not sound and isinstance(first := decoded[0], SkippedHand):
        raise UnreadableError(f"no hand can be read; in the first, {first.message}")
    people, tally = People(list(_id_changes(sound))), Tally()
    hands = [_take(each, people, tally) for each in decoded]
    tally.next_tables.update(filter(None, [file.game_id]))
    key = people.key(file.player_id or "")
    has_cards = any(player.hand and people.key(player.id) == key for hand in sound for player in hand.players)
    return hands, tally.summary("json", people, Downloader([key], key) if has_cards else None)


def _decode(data: bytes, hands: Sequence[msgspec.Raw]) -> Iterator[_Placed | SkippedHand]:
    line, place = 1, 0
    for count, raw in enumerate(hands, start=1):
        start = data.index(bytes(raw), place)
        line, place = line + data.count(b"\n", place, start), start
        try:
            yield _Placed(line, msgspec.json.decode(raw, type=_Hand, strict=False))
        except (msgspec.DecodeError, RecursionError) as error:
            yield SkippedHand(_name(raw, count), "unreadable", f"line {line}: {excerpt(str(error), 200)}").at(line)


def _name(raw: msgspec.Raw, count: int) -> str:
    try:
        return str(msgspec.json.decode(raw, type=_Numbered, strict=False).number)
    except (msgspec.DecodeError, RecursionError):
        return str(count)


def _id_changes(hands: Sequence[_Hand]) -> Iterator[tuple[str, str]]:
    """No event tells of one. But the next hand has the same name in the same seat, and the old id is not seen again."""
    last_seen = {player.id: place for place, hand in enumerate(hands) for player in hand.players}
    for place, (before, after) in enumerate(pairwise(hands)):
        old_ids = {(player.seat, player.name): player.id for player in before.players if last_seen[player.id] == place}
        for player in after.players:
            if old := old_ids.get((player.seat, player.name)):
                yield old, player.id


def _take(placed: _Placed | SkippedHand, people: People, tally: Tally) -> RecordedHand | SkippedHand:
    if isinstance(placed, SkippedHand):
        tally.miss_a_hand()
        return placed
    line, hand = placed
    seated = [
        Seated(people.person(_CONTROL_CODES.sub(" ", player.name), player.id), player.seat, player.stack)
        for player in sorted(hand.players, key=lambda player: player.seat)
    ]
    try:
        record = _Reader(placed, seated).record()
    except (UnreadableError, UnsupportedError) as error:
        tally.count_unread(str(hand.number), seated, _time(hand.started_at))
        is_sound = isinstance(error, UnsupportedError)
        return SkippedHand(str(hand.number), "unsupported" if is_sound else "unreadable", str(error)).at(line)
    tally.count(record, ended_at=_time(max([hand.started_at, *(event.at for event in hand.events)])))
    return record


class _Reader:
    def __init__(self, placed: _Placed, seated: Sequence[Seated]) -> None:
        line, self._hand = placed
        hand, self._where = placed.hand, f"line {line}"
        self._players = {each.seat: player for player, each in enumerate(seated, start=1)}
        self._shown_by: dict[frozenset[str | None], int | None] = {}
        variant = self._variant()
        self._so_far = HandSoFar(
            Heading(
                name=str(hand.number),
                line=line,
                text=self._where,
                started_at=_time(hand.started_at),
                variant=variant,
                limit=Limit.NO_LIMIT if variant.name == "holdem" else Limit.POT_LIMIT,
                in_cents=hand.cents,
                seated=seated,
                dealer=self._players.get(hand.dealer_seat),
                level=Level(hand.small_blind, hand.big_blind, hand.ante or 0),
            )
        )

    def record(self) -> RecordedHand:
        so_far, payloads = self._so_far, [event.payload for event in self._hand.events]
        for player in self._hand.players:
            if player.hand:
                so_far.holes[self._players[player.seat]] = _cards(player.hand, self._where)
        runs = [payload.run for payload in payloads if payload.type == _Type.BOARD]
        so_far.double_board = bool(self._hand.double_board) and (not runs or 2 in runs)
        for number, payload in enumerate(payloads, start=1):
            self._take(f"{self._where}, event {number}", payload)
        return so_far.record()

    def _variant(self) -> Variant:
        hand = self._hand
        if hand.game_type == "th":
            return VARIANTS["holdem"]
        if not _OMAHA.search(hand.game_type):
            raise UnsupportedError(f"{self._where}: the game {excerpt(hand.game_type)!r} is not supported")
        five = "5" in hand.game_type or any(len(player.hand or ()) == 5 for player in hand.players)
        low = bool(_HAS_LOW.search(hand.game_type)) or any(event.payload.hi_lo == "l" for event in hand.events)
        return VARIANTS["omaha" + "-5" * five + "-hi-lo" * low]

    def _take(self, text: str, payload: _Payload) -> None:
        so_far = self._so_far
        match payload.type:
            case _Type.BOARD if payload.run in (1, 2):
                so_far.deal(text, _cards(payload.cards or (), text), run=payload.run - 1)
            case _Type.BOARD:
                raise UnsupportedError(f"{text}: more than two boards are not supported")
            case _Type.CHECK:
                so_far.check(text, self._player(payload.seat, text))
            case _Type.FOLD:
                so_far.fold(text, self._player(payload.seat, text))
            case _Type.SHOW:
                self._show(text, payload)
            case _Type.BOUNTY:
                for sign, lines in (-1, payload.paid_bounties), (1, payload.received_bounties):
                    for seat, amount in lines:
                        so_far.bounty(text, self._player(seat, text), sign * amount)
            case _ if payload.value is not None:
                self._move_chips(text, payload, self._player(payload.seat, text), payload.value)

    def _move_chips(self, text: str, payload: _Payload, player: int, amount: int) -> None:
        so_far = self._so_far
        if payload.type == _Type.WIN:
            so_far.ended = False  # A winner's cards are part of the showdown, whichever pot it is.
            # If another seat has shown them, it is the winner that is wrong, and the payout will say so.
            if self._shown_by.get(frozenset(payload.cards or ()), payload.seat) == payload.seat:
                self._show(text, payload)
            so_far.collect(text, player, amount)
            so_far.ended = True
        elif payload.type == _Type.UNCALLED_BET:
            so_far.give_back(text, player, amount)
        elif payload.bomb_pot:
            so_far.post_for_bomb_pot(text, player, amount)
        elif payload.type in _POSTS:
            so_far.post(text, player, _POSTS[payload.type], amount)
        elif payload.type in (_Type.CALL, _Type.RAISE):
            (so_far.call if payload.type == _Type.CALL else so_far.raise_to)(text, player, amount)
        else:
            raise UnreadableError(f"{text}: an event of type {payload.type} moves chips in a way that is not known")

    def _show(self, text: str, payload: _Payload) -> None:
        if shown := [card for card in payload.cards or () if card]:
            self._shown_by[frozenset(shown)] = payload.seat
            self._so_far.show(text, self._player(payload.seat, text), _cards(shown, text))

    def _player(self, seat: int | None, text: str) -> int:
        if seat not in self._players:
            raise UnreadableError(f"{text}: nobody in seat {seat} was dealt in")
        return self._players[seat]


def _cards(cards: Sequence[str | None], text: str) -> tuple[str, ...]:
    if not set(cards) <= {*DECK, None}:
        raise UnreadableError(f"{text}: a card is a rank and a suit, such as Ah or Td")
    return tuple(card or UNKNOWN for card in cards)


def _time(millis: int) -> datetime:
    return datetime.fromtimestamp(millis / 1000, UTC)
