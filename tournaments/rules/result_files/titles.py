"""The date, the year and the game's name, where a title or the sheet's name gives them."""

from collections.abc import Sequence
from dataclasses import dataclass

from accounts.spreadsheets import Unreadable

from . import dates, words
from .calendar import not_a_date
from .entries import Dated


@dataclass
class Setting:
    """What the sheet's name and the titles so far have said."""

    dated: Dated | None = None
    years: dates.Years | None = None
    title: str = ""
    block: int = 0  # The row of the last title that named a game.
    mistyped: Unreadable | None = None  # A fault, should any result need that title's date.

    def take(self, texts: Sequence[str], row: int) -> None:
        for text in texts:
            if words.says_standings(text) and dates.plainly_written(text):
                continue  # When it was last brought up to date.
            written, label = dates.plainly_written(text), words.game_label(text)
            if dates.is_mistyped(text):
                self.mistyped = not_a_date(text, row)
            if not written:
                self.years = dates.years_in(text) or self.years
            if written:
                self.dated, self.mistyped = Dated(written, row, self.years), None
                self.title = self.title if self.block == row else ""
            if written or label:
                self.title, self.block = label or self.title, row
