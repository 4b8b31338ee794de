"""Turns the order in which players went out into places: the last out is best."""

from collections.abc import Sequence
from dataclasses import replace

from accounts.spreadsheets import Unreadable
from accounts.words.phrases import Phrase, phrase

from . import cells, places, words
from .entries import Cell, Entry
from .notes import Notes


def placed(groups: Sequence[list[Entry]], notes: Notes) -> list[list[Entry]]:
    """Each group is a day's rows. One that has no such order stays as it is."""
    days = [_parted([_plain(entry) for entry in group]) if _has_order(group) else [] for group in groups]
    games = [game for day in days for game in day]
    if games:
        notes.add(reversed_note())
    # Where the winner is mostly given the last number, an empty cell is not the winner's.
    may_be_empty = sum(any(map(_is_open, game)) for game in games) * 2 >= len(games)
    return [
        [entry for game in day for entry in _placed(game, may_be_empty=may_be_empty)] or group
        for day, group in zip(days, groups, strict=True)
    ]


def reversed_note() -> Phrase:
    return phrase("result_order_out", "The order of going out gives the places: the last one left is 1st.")


def turn(cell: str) -> int | None:
    """The 2 in `2`, `2nd` or `2nd out`."""
    return None if words.place_left(cell) else words.out_headed(cell) or cells.place(cell)


def _has_order(group: Sequence[Entry]) -> bool:
    return any("out_order" in entry.values for entry in group)


def _plain(entry: Entry) -> Entry:
    """With a place, or a turn, or neither."""
    text, values = entry.text("out_order"), {role: each for role, each in entry.values.items() if role != "out_order"}
    if cells.place(entry.text("place")) or cells.is_nothing(text) or text == "0":
        pass
    elif rank := words.place_left(text):
        values["place"] = [Cell(str(rank))]
    elif cells.is_absent(text):
        values["place"] = [Cell(text)]
    elif number := turn(text):
        values["out_order"] = [Cell(str(number))]
    else:
        cause = phrase(
            "result_not_a_turn", "“{cell}” does not say when somebody went out, as 3 does.", cell=cells.quoted(text)
        )
        raise Unreadable(cause, entry.row)
    return replace(entry, values=values)


def _turn(entry: Entry) -> int:
    return int(entry.text("out_order") or 0)


def _is_open(entry: Entry) -> bool:
    return not _turn(entry) and cells.is_nothing(entry.text("place"))


def _parted(group: list[Entry]) -> list[list[Entry]]:
    """The order starts again with each game, whether the first out is listed first or last."""
    firsts = [at for at, entry in enumerate(group) if _turn(entry) == 1]
    cuts = firsts[1:] if firsts[:1] == [0] else [at + 1 for at in firsts[:-1]]
    parts = [group[start:end] for start, end in zip([0, *cuts], [*cuts, len(group)], strict=True)]
    is_whole = all(len(part) > 1 and places.run_on(list(filter(None, map(_turn, part)))) for part in parts)
    return parts if is_whole else [group]


def _placed(game: Sequence[Entry], *, may_be_empty: bool) -> list[Entry]:
    turns = sorted(set(filter(None, map(_turn, game))), reverse=True)
    last = max(cells.place(entry.text("place")) or 0 for entry in game)
    winners: list[Entry] = []
    if turns and not last and turns[-1] != 1:
        cause = phrase("result_no_first_out", "Nobody in this game went out first. If the column holds places, say so.")
        raise Unreadable(cause, game[0].row)
    if turns and may_be_empty and not any(cells.place(entry.text("place")) == 1 for entry in game):
        winners = _never_out(game)
    ranks = {each: rank for rank, each in enumerate(turns, start=(last or bool(winners)) + 1)}
    won = set(map(id, winners))
    return [
        replace(entry, values=entry.values | {"place": [Cell(str(rank))]})
        if (rank := 1 if id(entry) in won else ranks.get(_turn(entry)))
        else entry
        for entry in game
    ]


def _never_out(game: Sequence[Entry]) -> list[Entry]:
    """Several share the win if something shows that they played. Names alone may be of those who stayed at home."""
    left = list(filter(_is_open, game))
    played = [entry for entry in left if any(map(_counts, entry.values.values()))]
    if len(left) > 1 and not played:
        cause = phrase(
            "result_winner_in_doubt",
            "Neither {one} nor {other} went out. Write Winner beside whoever won.",
            one=cells.quoted(left[0].name),
            other=cells.quoted(left[1].name),
        )
        raise Unreadable(cause, left[0].row)
    return played or left


def _counts(given: Sequence[Cell]) -> bool:
    return any((found := cells.number(cell.text)) and found.hundredths for cell in given)
