"""Joins hands into the text of one file."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tables.history.formats.exported import LEFT_OUT, ExportedHand, Inexpressible
from tables.history.formats.ohh import writing as ohh
from tables.history.formats.phh import writing as phh
from tables.history.formats.pokerstars import writing as pokerstars


class Format(NamedTuple):
    write: Callable[[ExportedHand], str]
    suffix_for_one: str
    suffix_for_many: str
    frame: str  # Around each hand in a file of many.


FORMATS = {
    "phh": Format(phh.write, "phh", "phhs", "[{id}]\n{text}\n\n"),
    "pokerstars": Format(pokerstars.write, "txt", "txt", "{text}\n\n\n\n"),
    "ohh": Format(ohh.write, "ohh", "ohh", "{text}\n\n"),
}


def write_many(
    hands: Iterable[ExportedHand], file_format: Format, *, on_left_out: Callable[[str], None] | None = None
) -> Iterator[str]:
    """A piece of text for each hand. One that the format cannot express becomes a line that says so."""
    for hand in hands:
        try:
            yield file_format.frame.format(id=hand.id, text=file_format.write(hand).rstrip("\n"))
        except Inexpressible as reason:
            note = f"Hand {hand.id} {LEFT_OUT} {reason}."
            if on_left_out:
                on_left_out(note)
            yield f"# {note}\n\n"
