"""Reads one PHH hand's fields into a recorded hand."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from tables.engine import MAX_PLAYERS, Limit, Stakes, Variant
from tables.history.formats.phh import house
from tables.history.formats.phh.actions import raise_amount, read_action, without_commentary
from tables.history.formats.phh.amounts import Amount, checked_amount, is_whole, scale_of, to_chips
from tables.history.formats.phh.forced_bets import Chips, ForcedBets, read_forced_bets
from tables.history.formats.phh.setting import read_setting
from tables.history.formats.phh.variants import as_dealt, read_code
from tables.history.formats.record import RecordedHand, UnreadableError, UnsupportedError


def read_hand(name: str, fields: dict[str, Any], *, line: int = 1) -> RecordedHand:
    limit, variants = read_code(_required(fields, "variant"))
    amounts = _amounts(fields, limit)
    actions = _actions(fields)
    raises = [raise_amount(action) for action in actions if " cbr " in action]
    scale = _scale(fields, chain(raises, *amounts.values()))
    chips = {key: tuple(to_chips(amount, scale) for amount in group) for key, group in amounts.items()}
    stacks = chips["starting_stacks"]
    if not all(stacks):
        raise UnreadableError("starting_stacks: every player must start with chips")
    forced = read_forced_bets(fields, chips)
    moves = tuple(read_action(action, len(stacks), scale) for action in actions)
    record = RecordedHand(
        name=name,
        stakes=_stakes(chips, as_dealt(variants, moves), limit, forced),
        positions=forced.positions,
        starting_stacks=stacks,
        moves=moves,
        finishing_stacks=chips.get("finishing_stacks"),
        in_cents=scale > 1,
        posts=forced.posts,
        bomb_pot=forced.bomb_pot,
        setting=read_setting(fields, line, len(stacks)),
    )
    return record if house.FIELDS.isdisjoint(fields) else house.with_house_fields(record, fields, chips)


def _required(fields: dict[str, Any], key: str) -> object:
    if key not in fields:
        raise UnreadableError(f"the field {key} is missing")
    return fields[key]


def _list(fields: dict[str, Any], key: str) -> list[Any]:
    value = _required(fields, key)
    if not isinstance(value, list):
        raise UnreadableError(f"{key} must be a list in square brackets")
    return value


def _actions(fields: dict[str, Any]) -> list[str]:
    actions = _list(fields, "actions")
    if not all(isinstance(action, str) for action in actions):
        raise UnreadableError("each of the actions must be in quotes")
    return [action for action in map(without_commentary, actions) if action]


def _amounts(fields: dict[str, Any], limit: Limit) -> dict[str, list[Amount]]:
    """Every field that holds chips, each as a list."""
    players = len(_list(fields, "starting_stacks"))
    if players < 2:
        raise UnreadableError("starting_stacks must have two players or more")
    if players > MAX_PLAYERS:
        raise UnsupportedError(f"the hand has {players} players, and a table seats {MAX_PLAYERS} at most")

    values = {key: _list(fields, key) for key in ("starting_stacks", "antes", "blinds_or_straddles")}
    values |= {
        key: _list(fields, key) for key in ("finishing_stacks", "_dead_blinds", "_seven_deuce_net") if key in fields
    }
    for key, group in values.items():
        if len(group) != players:
            raise UnreadableError(f"{key} has {len(group)} amounts, but starting_stacks has {players}")
    for key in ("small_bet", "big_bet") if limit == Limit.FIXED_LIMIT else ("min_bet",):
        values[key] = [_required(fields, key)]
    values |= {key: [fields[key]] for key in ("_small_blind", "_seven_deuce") if key in fields}
    return {key: [checked_amount(value, key) for value in group] for key, group in values.items()}


def _scale(fields: dict[str, Any], amounts: Iterable[Amount]) -> int:
    """How many of the engine's chips make one of the file's."""
    decimals = fields.get("_decimals")
    if decimals is None:
        return 1 if all(map(is_whole, amounts)) else 100
    return scale_of(decimals)


def _stakes(chips: Chips, variant: Variant, limit: Limit, forced: ForcedBets) -> Stakes:
    sizes = {key: chips[key][0] for key in ("min_bet", "small_bet", "big_bet") if key in chips}
    if not all(sizes.values()):
        raise UnreadableError(f"{' and '.join(sizes)} must be above zero")
    return Stakes(
        small_blind=forced.small_blind,
        big_blind=forced.big_blind,
        ante=forced.ante,
        ante_kind=forced.ante_kind,
        limit=limit,
        cap=None,  # PHH does not say what the cap was, so the record is taken at its word.
        min_bet=sizes.get("min_bet"),
        small_bet=sizes.get("small_bet"),
        big_bet=sizes.get("big_bet"),
        variant=variant.name,
    )
