"""What a merge does with each kind of row that points to a member. Apps register their special cases as they start.

Rows of any other kind simply go to the survivor.
"""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import ManyToOneRel, Model, QuerySet

from accounts.models import Member

# A model, and the name of its foreign key.
Relation = tuple[type[Model], str]
# Both take the duplicate and the survivor. A check raises `Refused`.
Mover = Callable[[Member, Member], None]
Check = Callable[[Member, Member], None]

movers: dict[Relation, Mover] = {}
personal: set[Relation] = set()
checks: list[Check] = []


def relations(to: type[Model] = Member) -> Iterator[Relation]:
    for field in to._meta.get_fields(include_hidden=True):
        if isinstance(field, ManyToOneRel):
            yield field.field.model, field.field.name


def rows_of(row: Model, relation: Relation) -> QuerySet[Any]:
    model, field = relation
    return model._base_manager.filter(**{field: row})


def move_with(mover: Mover, model: type[Model], *fields: str) -> None:
    """Have `mover` called once, to deal with all of these fields."""
    movers.update({(model, field): mover for field in fields})


def never_move(model: type[Model], *fields: str) -> None:
    """These come of using an account. A member who has any is merged away only after removal, and they stay behind."""
    personal.update((model, field) for field in fields)


def check_first(check: Check) -> None:
    if check not in checks:
        checks.append(check)
