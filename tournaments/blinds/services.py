"""Saving and deleting a club's structures."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import IntegrityError, transaction

from accounts.errors import Refused
from accounts.models import Club
from accounts.words.phrases import phrase
from tournaments.blinds.models import MAX_NAME, SavedStructure
from tournaments.rules.structures import Level, fault_in

MAX_SAVED = 200
NAME_TAKEN = "name_taken"


def named(club: Club, name: str) -> SavedStructure | None:
    wanted = _tidy(name).casefold()
    return next((saved for saved in SavedStructure.objects.filter(club=club) if saved.name.casefold() == wanted), None)


def save(
    *,
    club: Club,
    name: str,
    structure: Sequence[Level],
    starting_stack: int,
    ante_kind: str,
    over: SavedStructure | None = None,
) -> SavedStructure:
    """Keep a new structure, or write it `over` one that the club has."""
    name = _tidy(name)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refused(phrase("structure_name", "Give the structure a name of up to {most} characters.", most=MAX_NAME))
    if fault := fault_in(structure, stack=starting_stack):
        raise Refused(fault)
    if over is None and SavedStructure.objects.filter(club=club).count() >= MAX_SAVED:
        raise Refused(
            phrase("too_many_structures", "A club can save up to {most} structures. Delete one first.", most=MAX_SAVED)
        )
    taken = Refused(
        phrase("structure_name_taken", "There is already a structure called {name}.", name=name), NAME_TAKEN
    )
    if named(club, name) not in (None, over):
        raise taken
    saved = SavedStructure(
        pk=over.pk if over else None,
        club=club,
        name=name,
        starting_stack=starting_stack,
        ante_kind=ante_kind,
        levels=[asdict(level) for level in structure],
    )
    try:
        with transaction.atomic():
            saved.save()
    except IntegrityError:
        raise taken from None
    return saved


def delete(*, saved: SavedStructure) -> None:
    saved.delete()


def _tidy(name: str) -> str:
    return " ".join(name.replace("\0", "").split())
