"""What was left out or supposed. Eight years of the same thing make a few notes, and not hundreds."""

from collections import Counter

from accounts.spreadsheets import Unreadable
from accounts.words.phrases import Phrase, plural_phrase

SHOWN_OF_A_KIND = 3


class Notes:
    def __init__(self) -> None:
        self._kinds: dict[str, list[str]] = {}
        self._more: Counter[str] = Counter()

    def add(self, note: Phrase, row: int | None = None) -> None:
        shown, text = self._kinds.setdefault(note.code, []), Unreadable(note, row).message
        if text in shown:
            return
        if len(shown) < SHOWN_OF_A_KIND:
            shown.append(text)
        else:
            self._more[note.code] += 1

    def all(self) -> tuple[str, ...]:
        notes = []
        for code, shown in self._kinds.items():
            notes += shown
            if more := self._more[code]:
                notes.append(
                    plural_phrase(
                        "result_more_notes",
                        "There is {count} more like that.",
                        "There are {count} more like that.",
                        count=more,
                    )
                )
        return tuple(notes)
