"""The list of a past game's players, as it is typed or tapped together."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.names import fold
from accounts.roster.typing import NamesField


class PlayersField(NamesField):
    """Cleans to names. A line that is a known name is taken as it stands, however much it looks like something else."""

    known: Mapping[str, Member] = {}  # By folded name.

    def to_python(self, value: Any) -> list[str]:  # type: ignore[override]
        names: list[str] = []
        lines = filter(str.strip, (value or "").splitlines())
        for is_known, run in groupby(lines, key=lambda line: fold(line.strip()) in self.known):
            text = "\n".join(run)
            names += map(str.strip, text.splitlines()) if is_known else super().to_python(text)
        seen: set[Member | str] = set()
        for name in names:
            if (person := self.known.get(fold(name), fold(name))) in seen:
                twice = _("“{name}” is there twice. Remove one or, if they are two people, add an initial to each.")
                raise forms.ValidationError(twice.format(name=name))
            seen.add(person)
        return names
