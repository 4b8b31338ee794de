"""Keeping a club's chip set."""

from django.db import transaction

from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Club, Member
from accounts.rows import lock
from tournaments.chips import facts
from tournaments.chips.models import Denomination, chip_set
from tournaments.rules.chips import Chip, Chips


def _case(*counts: int) -> Chips:
    chips = [Chip(25, "white"), Chip(100, "red"), Chip(500, "blue"), Chip(1_000, "green"), Chip(5_000, "black")]
    return dict(zip(chips, counts, strict=True))


# Such cases come with no values on the chips. The plentiful colours get the small values, which every stack needs.
CASES = {"300": _case(100, 50, 50, 50, 50), "500": _case(150, 150, 100, 50, 50)}


@transaction.atomic
def save(*, actor: Member, chips: Chips) -> None:
    """Replace the club's set. An empty one means that it has none."""
    actor.require_organizer()
    club = lock(Club, actor.club_id)
    if chips == chip_set(club.pk):
        return
    Denomination.objects.filter(club=club).delete()
    Denomination.objects.bulk_create(
        Denomination(club=club, colour=chip.colour, value=chip.value, count=count) for chip, count in chips.items()
    )
    piles = tuple(facts.Pile(chip.value, chip.colour, chips[chip]) for chip in sorted(chips))
    by = who(actor)
    tell(facts.ChipsSaved(by=by, chips=facts.ChipSet(piles)) if piles else facts.ChipsCleared(by=by), club)
