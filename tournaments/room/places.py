"""Warning a host before a change to the past moves anybody's place or prize."""

import zlib

from accounts.ledger.money import unit_of
from accounts.words.phrases import Money, Phrase, Place, phrase
from tournaments.models import Entry
from tournaments.room.tapping import Answer, Doubt
from tournaments.services.field import Field

Places = dict[Entry, tuple[int | None, int]]


def of(field: Field) -> Places:
    return {entry: (entry.place, entry.prize or 0) for entry in field.entries.values()}


def require_agreed(field: Field, before: Places, agreed: str | None) -> None:
    """Call it once the change is made, for the refusal to roll back. With None for `agreed`, nobody is asked."""
    now = of(field)
    moved = sorted((entry for entry in before if before[entry][0] != entry.place), key=lambda entry: entry.place or 0)
    mark = str(zlib.crc32(repr([(entry.pk, before[entry], now[entry]) for entry in moved]).encode()))
    if moved and agreed not in (None, mark):
        raise Doubt(
            phrase("places_change", "This changes places."),
            "places",
            [_in_words(field, entry, *before[entry]) for entry in moved],
            [Answer(phrase("change_places", "Change the places"), "agreed", mark)],
        )


def _in_words(field: Field, entry: Entry, place: int | None, prize: int) -> Phrase:
    name, unit = str(entry), unit_of(field.tournament.game)
    if not entry.place:
        move = phrase("place_lost", "{name} is back in, from {old}", name=name, old=Place(place or 0))
    elif not place:
        move = phrase("place_new", "{name} is out, in {new}", name=name, new=Place(entry.place))
    else:
        move = phrase(
            "place_moves", "{name} goes from {old} to {new}", name=name, old=Place(place), new=Place(entry.place)
        )
    if prize == (entry.prize or 0):
        return move
    old, new = Money(prize, unit), Money(entry.prize or 0, unit)
    return phrase("place_and_prize", "{move}, and wins {new} instead of {old}", move=move, old=old, new=new)
