"""Gathers a sheet's entries into games."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import filterfalse

from accounts.names import fold
from accounts.spreadsheets import Unreadable
from accounts.words.phrases import Place, phrase

from . import cells, outs, places
from .entries import Dated, Entry
from .money import Books, has_money
from .notes import Notes
from .results import GameResult, PlayerResult
from .roles import AMOUNTS
from .sums import check_sums

_OF_SEVERAL = re.compile(r"(?<=\d)[-/]\d{1,3}$")  # 3-4 for a tie, or 3/9 for third of nine.


class Games:
    def __init__(self, entries: Sequence[Entry], days: Mapping[Dated, date], notes: Notes) -> None:
        self._entries, self._days, self._notes = entries, days, notes
        self._money = cells.Amounts(_texts(entries, AMOUNTS))
        self._points = cells.Amounts(_texts(entries, {"points"}))
        self._books = Books(self._money, notes)
        self._fold = cache(fold)
        self._spellings: dict[str, str] = {}

    def all(self) -> tuple[GameResult, ...]:
        """By date, and then as the file has them."""
        groups: dict[object, list[Entry]] = {}
        for entry in self._entries:
            occasion = entry.occasion
            key = self._days[occasion.dated], occasion.title.casefold(), occasion.key, occasion.block
            groups.setdefault(key, []).append(entry)
        days = [list(filterfalse(_is_absent, group)) for group in outs.placed(list(groups.values()), self._notes)]
        only_top = _only_top_known(days)
        played = self._not_alone([kept for group in days if (kept := self._played(group, only_top=only_top))])
        games = [(game[0], self._game(game)) for group in played for game in self._parted(group)]
        check_sums(games, self._notes)
        return tuple(sorted((game for _first, game in games), key=lambda game: game.day))

    def _not_alone(self, groups: list[list[Entry]]) -> list[list[Entry]]:
        """One player is no game, unless the sheet names only winners."""
        if all(cells.place(entry.text("place")) == 1 for group in groups if len(group) > 1 for entry in group):
            return groups
        for alone, *others in groups:
            if not others:
                note = phrase(
                    "result_alone", "A game with nobody but “{name}” is left out.", name=cells.quoted(alone.name)
                )
                self._notes.add(note, alone.row)
        return [group for group in groups if len(group) > 1]

    def _played(self, group: list[Entry], *, only_top: bool) -> list[Entry]:
        if only_top and any(entry.values for entry in group):
            return group
        for entry in group:
            if not entry.values:
                note = phrase(
                    "result_none_given", "{name} has no result, and is left out.", name=cells.quoted(entry.name)
                )
                self._notes.add(note, entry.row)
        # A formula leaves a net of 0 beside those who did not come.
        is_filled_in = any(entry.values.keys() & {"place", "buy_in", "paid"} for entry in group)
        return [entry for entry in group if entry.values and not (is_filled_in and _is_left_empty(entry))]

    def _parted(self, group: list[Entry]) -> list[list[Entry]]:
        """A day's rows are several games if the places start again, or the names do once the money has added up."""
        if group[0].occasion.key:
            return [group]
        ranks = [_place(entry) for entry in group]
        tests: list[Callable[[int], bool]] = []
        if ranks.count(1) > 1:
            tests = [
                lambda at: ranks[at] == 1 and ranks[at - 1] != 1,
                lambda at: ranks[at] != 1 and ranks[at - 1] == 1,
                lambda at: group[at].row > group[at - 1].row + 1,
            ]
        elif any(ranks) and self._repeated(group):
            tests = [lambda at: bool(ranks[at]) != bool(ranks[at - 1])]  # A cash game after the tournament.
        elif self._repeated(group):
            totals = [0]
            for account in self._books.accounts(group):
                totals.append(totals[-1] + (account.net or 0))
            tests = [
                lambda at: group[at].row > group[at - 1].row + 1,
                lambda at: not totals[at] and bool(totals[at + 1]),
            ]
        for starts_again in tests:
            parts = [[group[0]]]
            for at in range(1, len(group)):
                if starts_again(at):
                    parts.append([])
                parts[-1].append(group[at])
            if len(parts) > 1 and all(map(self._is_whole, parts)):
                for part in parts[1:]:
                    day = self._days[part[0].occasion.dated].isoformat()
                    note = phrase("result_another_game", "Another game on {date} is read as starting here.", date=day)
                    self._notes.add(note, part[0].row)
                return parts
        return [group]

    def _is_whole(self, part: Sequence[Entry]) -> bool:
        ranks = [rank for entry in part if (rank := _place(entry))]
        return len(part) > 1 and not self._repeated(part) and (not ranks or places.run_on(ranks))

    def _repeated(self, game: Sequence[Entry]) -> tuple[Entry, Entry] | None:
        seen: dict[str, Entry] = {}
        for entry in game:
            if (first := seen.setdefault(self._fold(entry.name), entry)) is not entry:
                return first, entry
        return None

    def _game(self, game: Sequence[Entry]) -> GameResult:
        occasion = game[0].occasion
        day = self._days[occasion.dated]
        if twice := self._repeated(game):
            cause = phrase(
                "result_name_twice",
                "{name} is in the game of {date} twice, first in row {row}. Tell two people apart by their names, "
                "and two games by a column called Game.",
                name=cells.quoted(twice[1].name),
                date=day.isoformat(),
                row=str(twice[0].row),
            )
            raise Unreadable(cause, twice[1].row)
        accounts = self._books.accounts(game)
        points = [self._points_of(entry) for entry in game]
        ranks = self._places(game, day, points, is_cash=accounts[0].net is not None)
        players = tuple(
            PlayerResult(
                self._spellings.setdefault(self._fold(entry.name), entry.name),
                rank,
                *account,
                knockouts=cells.count(entry.text("knockouts"), entry.row),
                points=scored,
            )
            for entry, rank, account, scored in zip(game, ranks, accounts, points, strict=True)
        )
        return GameResult(day, players, occasion.title)

    def _points_of(self, entry: Entry) -> int | None:
        given = entry.values.get("points")
        return sum(self._points.points(cell.text, entry.row) for cell in given) if given else None

    def _places(
        self, game: Sequence[Entry], day: date, points: Sequence[int | None], *, is_cash: bool
    ) -> Sequence[int | None]:
        ranks, row = [_place(entry) for entry in game], game[0].row
        known = [rank for rank in ranks if rank]
        if not known and is_cash:
            return ranks
        if not known:
            if not any(points):
                cause = phrase(
                    "result_game_empty",
                    "The game of {date} has no places, and not enough to work out what each won or lost.",
                    date=day.isoformat(),
                )
                raise Unreadable(cause, row)
            self._notes.add(phrase("result_places_by_points", "Where a game has no places, its points give the order."))
            return places.shared([-(each or 0) for each in points])
        gap = places.first_gap(known)
        if gap:
            self._doubt_gap(game, day, gap)
        if len(known) < len(ranks):
            note = phrase(
                "result_places_missing", "Those with no place on {date} share the last one.", date=day.isoformat()
            )
            self._notes.add(note, row)
        last = max(known) + 1
        stated = [rank or last for rank in ranks]
        return list(map(max, stated, places.shared(stated))) if gap else places.shared(stated)

    def _doubt_gap(self, game: Sequence[Entry], day: date, gap: int) -> None:
        row = min((entry for entry in game if (_place(entry) or 0) >= gap), key=lambda entry: _place(entry) or 0).row
        if game[0].occasion.must_fit:
            cause = phrase(
                "result_grid_unfit",
                "The numbers of {date} are not places, since nobody is {place}, and not nets that come to zero. "
                "Correct them, or say what the columns are.",
                date=day.isoformat(),
                place=Place(gap),
            )
            raise Unreadable(cause, row)
        if gap == 1:
            raise Unreadable(phrase("result_no_winner", "Nobody is first on {date}.", date=day.isoformat()), row)
        note = phrase(
            "result_place_skipped",
            "Nobody is {place} on {date}. The places are kept as they are.",
            date=day.isoformat(),
            place=Place(gap),
        )
        self._notes.add(note, row)


def _is_absent(entry: Entry) -> bool:
    """Whether something is written, and it comes to nothing: a dash, DNP, or no place and no points."""
    rank = entry.text("place")
    if not entry.values or not (cells.is_blank(rank) or cells.place(rank) == 0):
        return False
    points = cells.number(entry.text("points"))
    is_even = not rank and cells.number(entry.text("net")) is not None
    return not (has_money(entry) or is_even or (points and points.hundredths))


def _is_left_empty(entry: Entry) -> bool:
    return entry.values.keys() <= {"net", "points", "paid"} and "net" in entry.values and not has_money(entry)


def _only_top_known(groups: Sequence[Sequence[Entry]]) -> bool:
    """Whether a name with nothing beside it played. Some sheets list every member each night, to be filled in."""
    placed, bare = [], 0
    for group in groups:
        if (unfilled := sum(not entry.values for entry in group)) and unfilled < len(group):
            if sum(bool({"buy_in", "paid", "net"} & entry.values.keys()) for entry in group) > 1:
                return False
            placed.append(sum("place" in entry.values for entry in group))
            bare += unfilled
    return bool(placed) and min(placed) > 0 and (max(placed) <= 3 or (len(set(placed)) == 1 and sum(placed) <= bare))


def _texts(entries: Sequence[Entry], roles: frozenset[str] | set[str]) -> Iterator[str]:
    return (cell.text for entry in entries for role, given in entry.values.items() if role in roles for cell in given)


def _place(entry: Entry) -> int | None:
    text = entry.text("place")
    if cells.is_blank(text) or text == "?":
        return None
    if (rank := cells.place(_OF_SEVERAL.sub("", text))) is None:
        cause = phrase("result_not_a_place", "“{cell}” is not a place, such as 3.", cell=cells.quoted(text))
        raise Unreadable(cause, entry.row)
    return rank or None
