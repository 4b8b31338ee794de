"""What importing a roster would do with each of its rows."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.errors import Refused
from accounts.models import Club, Member
from accounts.names import clean_name, fold
from accounts.roster.reading import Roster
from accounts.roster.typing import shortened


class Verdict(StrEnum):
    NEW = "New"
    MEMBER = "In the club"
    DUPLICATE = "Duplicate"
    REFUSED = "Left out"


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    name: str
    verdict: Verdict
    note: str = ""

    @property
    def badge(self) -> str:
        return {
            Verdict.NEW: pgettext("person", "New"),
            Verdict.MEMBER: _("In the club"),
            Verdict.DUPLICATE: pgettext("person", "Duplicate"),
            Verdict.REFUSED: pgettext("person", "Left out"),
        }[self.verdict]

    @property
    def is_new(self) -> bool:
        return self.verdict == Verdict.NEW

    @property
    def is_refused(self) -> bool:
        return self.verdict == Verdict.REFUSED


def preview(club: Club, roster: Roster) -> list[Line]:
    members = {member.folded_name: member for member in Member.objects.current().filter(club=club)}
    first_rows: dict[str, int] = {}
    lines = []
    for row, written in roster.names:
        try:
            name = clean_name(written)
        except Refused as refusal:
            note = refusal.message if written else _("It has no name.")
            lines.append(Line(row, shortened(written), Verdict.REFUSED, note))
            continue
        member = members.get(fold(name))
        if fold(name) in first_rows:
            note = _("The same name as in row {row}.").format(row=first_rows[fold(name)])
            lines.append(Line(row, name, Verdict.DUPLICATE, note))
        elif member and member.is_bot:
            lines.append(Line(row, name, Verdict.REFUSED, _("One of the club's bots has this name.")))
        else:
            lines.append(Line(row, name, Verdict.MEMBER if member else Verdict.NEW))
        first_rows.setdefault(fold(name), row)
    return lines
