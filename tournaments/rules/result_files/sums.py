"""The games whose money does not add up."""

from collections.abc import Sequence
from decimal import Decimal

from accounts.spreadsheets import Unreadable
from accounts.words.phrases import phrase, plural_phrase
from tournaments.rules.decimals import with_mark

from .entries import Entry
from .notes import Notes
from .results import GameResult
from .shapes import column_name


def difference(game: GameResult) -> int:
    """What was won, less what was paid in."""
    return sum(player.net or 0 for player in game.players)


def check_sums(games: Sequence[tuple[Entry, GameResult]], notes: Notes) -> None:
    """Each comes with its first entry. A grid is known to hold nets only by their coming to zero, as most must."""
    off = [(first, game) for first, game in games if difference(game)]
    if not off:
        return
    grid = [game for first, game in games if first.occasion.must_fit and game.players[0].net is not None]
    fitting = sum(map(_fits, grid))
    is_plain = fitting > max(1, len(grid) - fitting)
    for first, game in off:
        has_loser = any((player.net or 0) < 0 for player in game.players)
        if first.occasion.must_fit and not _fits(game) and not (is_plain and has_loser):
            cause = phrase(
                "result_grid_unbalanced",
                "The wins and losses in {where} differ by {amount}. "
                "Correct them, or confirm what the columns are to accept the difference.",
                where=_where(first),
                amount=_amount(difference(game)),
            )
            raise Unreadable(cause, first.row)
    _note([difference(game) for _first, game in off], _where(off[0][0]), notes)


def _fits(game: GameResult) -> bool:
    """But for rounding."""
    return abs(difference(game)) * 2 <= len(game.players)


def _note(differences: Sequence[int], where: str, notes: Notes) -> None:
    count, amount = len(differences), _amount(max(differences, key=abs))
    if len(set(differences)) > 1:
        note = plural_phrase(
            "result_sums_differ",
            "In {count} game the winnings differ from what was paid in, by up to {amount}. It is in {where}.",
            "In {count} games the winnings differ from what was paid in, by up to {amount}. The first is in {where}.",
            count=count,
            amount=amount,
            where=where,
        )
    elif differences[0] < 0:
        note = plural_phrase(
            "result_sums_short",
            "In {count} game the winnings are {amount} less than was paid in, as with a rake. It is in {where}.",
            "In {count} games the winnings are {amount} less than was paid in, as with a rake. "
            "The first is in {where}.",
            count=count,
            amount=amount,
            where=where,
        )
    else:
        note = plural_phrase(
            "result_sums_over",
            "In {count} game the winnings are {amount} more than was paid in. It is in {where}.",
            "In {count} games the winnings are {amount} more than was paid in. The first is in {where}.",
            count=count,
            amount=amount,
            where=where,
        )
    notes.add(note)


def _amount(hundredths: int) -> str:
    return with_mark(f"{Decimal(abs(hundredths)).scaleb(-2):f}")


def _where(first: Entry) -> str:
    if len(first.occasion.key) > 1:
        return phrase("result_in_column", "column {column}", column=column_name(first.occasion.key[1]))
    return phrase("result_in_row", "row {row}", row=str(first.row))
