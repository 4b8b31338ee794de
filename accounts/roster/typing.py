"""People whose names an organizer types in."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Club, Member
from accounts.names import MEMBER_NAME_LENGTH, clean_name, fold
from accounts.roster import facts
from accounts.rows import lock
from accounts.services.members import add_member
from accounts.words.phrases import Phrase, phrase, plural_phrase

MAX_NAMES = 1000

# Quotation marks keep a comma inside a name.
_NAME = re.compile(r'[ \t]*["“]([^"“”\r\n]+)["”][ \t]*(?=[,\r\n]|$)|([^,\r\n]+)')


class NamesField(forms.CharField):
    """Names apart by new lines or commas. Cleans to a list, with each person once."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Names"))
        options.setdefault("help_text", _("One on each line, or with commas between them."))
        typing = {"rows": 4, "autocapitalize": "words", "autocomplete": "off", "spellcheck": "false"}
        options.setdefault("widget", forms.Textarea(typing))
        options.setdefault("error_messages", {"required": _("Type a name.")})
        super().__init__(**options)

    def to_python(self, value: Any) -> list[str]:  # type: ignore[override]
        typed = [name for quoted, bare in _NAME.findall(value or "") if (name := (quoted or bare).strip())]
        if len(typed) > MAX_NAMES:
            raise forms.ValidationError(_too_many())
        names: dict[str, str] = {}
        for name in typed:
            try:
                names.setdefault(fold(name), clean_name(name))
            except Refused as refusal:
                problem = _("“{name}”: {problem}").format(name=shortened(name), problem=refusal.message)
                raise forms.ValidationError(problem) from None
        return list(names.values())


def _too_many() -> Phrase:
    return plural_phrase(
        "too_many_names",
        "Add at most {count} person at a time.",
        "Add at most {count} people at a time.",
        count=MAX_NAMES,
    )


def shortened(typed: str) -> str:
    """Enough of a refused name to find it by."""
    return Truncator("".join(filter(str.isprintable, typed))).chars(MEMBER_NAME_LENGTH + 8)


@transaction.atomic
def members_named(*, actor: Member, names: Iterable[str]) -> list[Member]:
    """The members with these names, each once and in order. Those whom the club lacks are added, with no account."""
    actor.require_organizer()
    wanted = [clean_name(name) for name in names]
    if len(wanted) > MAX_NAMES:
        raise Refused(_too_many(), "too_many")
    # Under the club's lock, the second of two like requests finds everyone there.
    club = lock(Club, actor.club_id)
    known = {member.folded_name: member for member in Member.objects.current().filter(club=club)}
    for name in wanted:
        if fold(name) not in known:
            known[fold(name)] = added = add_member(club=club, name=name, with_user=False)
            tell(facts.Added(by=who(actor), player=who(added)), club)
        elif known[fold(name)].is_bot:
            raise Refused(
                phrase("name_of_a_bot", "{name} is the name of one of the club's bots. Choose another.", name=name),
                "bot",
            )
    return list(dict.fromkeys(known[fold(name)] for name in wanted))
