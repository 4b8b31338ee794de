"""What each app keeps about a member. Apps register as they start, since this one may not import them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import QuerySet, Value

from accounts.access import Viewer
from accounts.models import Member
from accounts.privacy.masking import Mask


@dataclass(frozen=True)
class Text:
    """Something that a person typed, or a sentence from before facts. Either may hold a name."""

    place: str  # In words, for the admin.
    text: str
    author: int | None  # The member who typed it, if it is theirs alone. A title is the club's.
    replace: Callable[[str], object]
    longest: int | None = None  # How many characters its place can hold.


Rows = Iterable[Mapping[str, object]]
Section = Callable[[Member, Viewer], Rows]
Eraser = Callable[[Member, Mask], None]
Finder = Callable[[Member, Collection[int]], Iterable[Text]]  # It is given the ids of the games that they were in.

sections: dict[str, Section] = {}
erasers: list[Eraser] = []
finders: list[Finder] = []


def add_to_download(**named: Section) -> None:
    sections.update(named)


def on_anonymizing(eraser: Eraser) -> None:
    """Have `eraser` called inside the transaction that anonymizes a member."""
    if eraser not in erasers:
        erasers.append(eraser)


def add_texts(finder: Finder) -> None:
    if finder not in finders:
        finders.append(finder)


def texts_in(place: str, rows: QuerySet[Any], field: str, author: str = "") -> Iterator[Text]:
    """One column's. A text is replaced only if nobody has written its row meanwhile."""
    longest = rows.model._meta.get_field(field).max_length

    def replace(pk: int, before: str, after: str) -> None:
        rows.model._default_manager.filter(pk=pk, **{field: before}).update(**{field: after})

    filled = rows.exclude(**{field: ""}).order_by("pk")
    for pk, text, by in filled.values_list("pk", field, author or Value(0)):
        yield Text(place, text, by or None, partial(replace, pk, text), longest)
