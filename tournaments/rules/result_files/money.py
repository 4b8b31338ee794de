"""What each player paid and won in one game."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from accounts.spreadsheets import Unreadable
from accounts.words.phrases import phrase

from . import cells
from .entries import Cell, Entry
from .notes import Notes
from .roles import MONEY, WON

MOST_PURCHASES = 19
_PRICE = re.compile(r"[$€£] ?\d[\d.,]*|\d[\d.,]* ?[$€£]|(?<=@) ?\d[\d.,]*")


class Account(NamedTuple):
    net: int | None = None
    paid: int | None = None
    buy_in: int | None = None


class Books:
    def __init__(self, amounts: cells.Amounts, notes: Notes) -> None:
        self._amounts, self._notes = amounts, notes

    def accounts(self, game: Sequence[Entry]) -> list[Account]:
        """Everybody has a net, or nobody has."""
        stated = [self._sum(entry, "net") for entry in game]
        prices = self._prices(game)
        paid = [self._paid(entry, price) for entry, price in zip(game, prices, strict=True)]
        won = [sum(self._unsigned(entry, role) or 0 for role in WON) for entry in game]
        if all(net is None for net in stated) and not (any(won) and any(each is not None for each in paid)):
            if any(won) or any(paid):
                self._note_half(game[0].row, has_prizes=any(won))
            return [Account()] * len(game)
        accounts = []
        for entry, net, price, cost, gain in zip(game, stated, prices, paid, won, strict=True):
            if net is None:
                if cost is None or not any(won):
                    raise self._missing(entry, "net" if any(each is not None for each in stated) else "buy_in")
                net = gain - cost
            if cost is not None and (net + cost < 0 or (any(won) and net != gain - cost)):
                note = phrase(
                    "result_net_differs",
                    "The net of {name} is not what they won less what they paid. The net is kept.",
                    name=cells.quoted(entry.name),
                )
                self._notes.add(note, entry.row)
                accounts.append(Account(net))
            else:
                accounts.append(Account(net, cost, price))
        return accounts

    def _prices(self, game: Sequence[Entry]) -> list[int | None]:
        """A buy-in in a game's first row alone is everybody's."""
        prices = [self._cost(entry, "buy_in") for entry in game]
        if prices[0] and not any("buy_in" in entry.values for entry in game[1:]):
            return [prices[0]] * len(game)
        return prices

    def _paid(self, entry: Entry, price: int | None) -> int | None:
        if (total := self._cost(entry, "paid")) is not None:
            return total
        if price is None:
            return None
        entries = self._count(entry.values["entries"][0], entry) if "entries" in entry.values else 1
        extras = self._extra(entry, "rebuy", price) + self._extra(entry, "add_on", price)
        return price * entries + extras + (self._cost(entry, "fee") or 0)

    def _extra(self, entry: Entry, what: str, buy_in: int) -> int:
        if (amount := self._cost(entry, f"{what}_amount")) is not None:
            return amount
        total = 0
        for cell in entry.values.get(f"{what}s", ()):
            price = self._cost(entry, f"{what}_price")
            if price is None and (named := _PRICE.search(cell.heading)):
                price = self._amounts.money(named[0].strip(), entry.row)
            count = self._count(cell, entry)
            if count and price is None and what == "add_on":
                self._notes.add(phrase("result_add_on_price", "An add-on is read as costing as much as the buy-in."))
            total += count * (buy_in if price is None else price)
        return total

    def _count(self, cell: Cell, entry: Entry) -> int:
        count = cells.count(cell.text, entry.row)
        if count > MOST_PURCHASES:
            cause = phrase(
                "result_count_or_amount",
                "“{cell}” under “{heading}” is too many for a count. If the column holds amounts, say so.",
                cell=cell.text,
                heading=cells.quoted(cell.heading),
            )
            raise Unreadable(cause, entry.row)
        return count

    def _sum(self, entry: Entry, role: str) -> int | None:
        if role not in entry.values:
            return None
        return sum(self._amounts.money(cell.text, entry.row) for cell in entry.values[role])

    def _cost(self, entry: Entry, role: str) -> int | None:
        """Some write what is paid with a minus."""
        amount = self._sum(entry, role)
        return None if amount is None else abs(amount)

    def _unsigned(self, entry: Entry, role: str) -> int | None:
        amount = self._sum(entry, role)
        if amount is not None and amount < 0:
            cause = phrase(
                "result_prize_negative",
                "“{cell}” is below zero, as no prize can be. If the column holds net results, say so.",
                cell=entry.text(role),
            )
            raise Unreadable(cause, entry.row)
        return amount

    def _missing(self, entry: Entry, role: str) -> Unreadable:
        name = cells.quoted(entry.name)
        if role == "net":
            cause = phrase(
                "result_net_missing", "{name} has no net, as others in the game have. Write it, even if 0.", name=name
            )
        else:
            cause = phrase(
                "result_buy_in_missing",
                "{name} has no buy-in, as others in the game have. Write it, even if 0.",
                name=name,
            )
        return Unreadable(cause, entry.row)

    def _note_half(self, row: int, *, has_prizes: bool) -> None:
        if has_prizes:
            note = phrase("result_no_buy_ins", "This game has prizes but no buy-ins, so its money is left out.")
        else:
            note = phrase("result_no_prizes", "This game has buy-ins but no prizes, so its money is left out.")
        self._notes.add(note, row)


def has_money(entry: Entry) -> bool:
    """Whether any amount or purchase is other than nothing."""
    return any(
        not cells.is_blank(cell.text) and (not (found := cells.number(cell.text)) or found.hundredths)
        for role in MONEY.intersection(entry.values)
        for cell in entry.values[role]
    )
