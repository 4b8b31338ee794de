"""Reads our fields for what PHH has no notation for: a second board, and the rituals (see docs/formats.md)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tables.engine import SevenDeuce
from tables.history.formats.phh.actions import read_cards
from tables.history.formats.phh.forced_bets import Chips as Amounts
from tables.history.formats.record import (
    Answer,
    BoardCards,
    Chips,
    Move,
    Rabbit,
    RecordedHand,
    ShowAfter,
    UnreadableError,
)

YES, NO = "yes", "no"
FIELDS = frozenset(
    (
        "_double_board",
        "_second_board",
        "_run_twice_answers",
        "_shown_after",
        "_rabbit",
        "_seven_deuce",
        "_seven_deuce_net",
        "_site_rules",
    )
)


def with_house_fields(record: RecordedHand, fields: dict[str, Any], chips: Amounts) -> RecordedHand:
    (bounty,) = chips.get("_seven_deuce", (0,))
    nets = enumerate(chips.get("_seven_deuce_net", ()), start=1)
    return replace(
        record,
        moves=(*record.moves, *_moves(fields, len(record.starting_stacks))),
        site_rules=_flag(fields, "_site_rules"),
        double_board=_flag(fields, "_double_board"),
        seven_deuce=SevenDeuce(bounty, _flag(fields, "_seven_deuce_suited")) if bounty else None,
        bounties=tuple(Chips("_seven_deuce_net", player, net) for player, net in nets if net),
    )


def _moves(fields: dict[str, Any], players: int) -> Iterator[Move]:
    for player, answer in _by_player(fields, "_run_twice_answers", players):
        if answer not in (YES, NO):
            raise UnreadableError(f'_run_twice_answers: each is "{YES}", "{NO}", or "" from a player who gave none')
        yield Answer(f"_run_twice_answers, p{player}", player, on=answer == YES)
    if "_second_board" in fields:
        if not isinstance(cards := fields["_second_board"], str):
            raise UnreadableError('_second_board must be cards in quotes, such as "2c7dJh"')
        yield BoardCards("_second_board", read_cards(cards, "_second_board"), run=1)
    for player, cards in _by_player(fields, "_shown_after", players):
        yield ShowAfter(f"_shown_after, p{player}", player, read_cards(cards, "_shown_after"))
    if boards := _texts(fields, "_rabbit"):
        yield Rabbit("_rabbit", tuple(read_cards(cards, "_rabbit") for cards in boards))


def _flag(fields: dict[str, Any], key: str) -> bool:
    if not isinstance(value := fields.get(key, False), bool):
        raise UnreadableError(f"{key} must be true or false, without quotes")
    return value


def _texts(fields: dict[str, Any], key: str) -> list[str]:
    texts = fields.get(key, [])
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise UnreadableError(f"{key} must be a list in square brackets, with each entry in quotes")
    return texts


def _by_player(fields: dict[str, Any], key: str, players: int) -> list[tuple[int, str]]:
    texts = _texts(fields, key)
    if texts and len(texts) != players:
        raise UnreadableError(f"{key} has {len(texts)} entries, but starting_stacks has {players}")
    return [(player, text) for player, text in enumerate(texts, start=1) if text]
