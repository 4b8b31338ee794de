"""People whose names an organizer types in."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import transaction
from django.utils.text import Truncator

from accounts.errors import Refused
from accounts.models import Club, Member
from accounts.names import MEMBER_NAME_LENGTH, clean_name, fold
from accounts.rows import lock
from accounts.services import audit
from accounts.services.members import add_member

MAX_NAMES = 1000
TOO_MANY = f"Add at most {MAX_NAMES:,} people at a time."

# Quotation marks keep a comma inside a name.
_NAME = re.compile(r'[ \t]*["“]([^"“”\r\n]+)["”][ \t]*(?=[,\r\n]|$)|([^,\r\n]+)')


class NamesField(forms.CharField):
    """Names apart by new lines or commas. Cleans to a list, with each person once."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", "Names")
        options.setdefault("help_text", "One on each line, or with commas between them.")
        typing = {"rows": 4, "autocapitalize": "words", "autocomplete": "off", "spellcheck": "false"}
        options.setdefault("widget", forms.Textarea(typing))
        options.setdefault("error_messages", {"required": "Type a name."})
        super().__init__(**options)

    def to_python(self, value: Any) -> list[str]:  # type: ignore[override]
        typed = [name for quoted, bare in _NAME.findall(value or "") if (name := (quoted or bare).strip())]
        if len(typed) > MAX_NAMES:
            raise forms.ValidationError(TOO_MANY)
        names: dict[str, str] = {}
        for name in typed:
            try:
                names.setdefault(fold(name), clean_name(name))
            except Refused as refusal:
                raise forms.ValidationError(f"“{shortened(name)}”: {refusal.message}") from None
        return list(names.values())


def shortened(typed: str) -> str:
    """Enough of a refused name to find it by."""
    return Truncator("".join(filter(str.isprintable, typed))).chars(MEMBER_NAME_LENGTH + 8)


@transaction.atomic
def members_named(*, actor: Member, names: Iterable[str]) -> list[Member]:
    """The members with these names, each once and in order. Those whom the club lacks are added, with no account."""
    actor.require_organizer()
    wanted = [clean_name(name) for name in names]
    if len(wanted) > MAX_NAMES:
        raise Refused(TOO_MANY, "too_many")
    # Under the club's lock, the second of two like requests finds everyone there.
    club = lock(Club, actor.club_id)
    known = {member.folded_name: member for member in Member.objects.current().filter(club=club)}
    for name in wanted:
        if fold(name) not in known:
            known[fold(name)] = added = add_member(club=club, name=name, with_user=False)
            audit.record(club=club, actor=actor, subject=added, action="member.added", text="Added, with no account")
        elif known[fold(name)].is_bot:
            raise Refused(f"{name} is the name of one of the club's bots. Choose another.", "bot")
    return list(dict.fromkeys(known[fold(name)] for name in wanted))
