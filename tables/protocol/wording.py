"""The words in a table's state: present names, and each statement both in English and by its code."""

from functools import lru_cache
from typing import Any, NamedTuple

from babel import Locale

from accounts.facts.statements import Names, decode, kinds
from accounts.words import reader
from accounts.words.phrases import Wording, coded
from tables.models import Table, statements
from tables.protocol.briefing import About, Briefing

Coded = dict[str, Any]

_decode = lru_cache(maxsize=2048)(decode)


class Words(NamedTuple):
    game: dict[str, Any]
    notices: list[dict[str, Any]]
    message: str | None
    reason: Coded | None


def words_for(table: Table, briefing: Briefing) -> Words:
    stored = [table.reason, *(notice.fact for notice in briefing.notices)]
    members = {member for each in stored if (fact := _decode(each)) for member in fact.members()}
    unworded = [notice.id for notice in briefing.notices if _decode(notice.fact) is None]
    title, names, texts = statements.look_up(table.game_id, members.union(briefing.members()), unworded)
    notices = []
    for notice in briefing.notices:
        text, code = _said(notice.fact, names) or (texts.get(notice.id, ""), {})
        notices.append({"id": notice.id, "at": notice.at, "text": text, **code})
    about = briefing.about or About.of(table.game)
    game = {name: getattr(about, name) for name in about.__struct_fields__}
    game |= {"name": title, "kind": about.kind.value, **briefing.game_with(names)}
    message, reason = _said(table.reason, names) or (table.message or None, None)
    return Words(game, notices, message, reason)


def _said(stored: str, names: Names) -> tuple[str, Coded] | None:
    fact = _decode(stored)
    return _worded(stored, tuple((each, names.get(each, "?")) for each in fact.members())) if fact else None


@lru_cache(maxsize=2048)  # The same few are shown after every action.
def _worded(stored: str, names: tuple[tuple[int, str], ...]) -> tuple[str, Coded] | None:
    if (fact := _decode(stored)) is None:
        return None
    with reader.reading(reader.ENGLISH):
        said = fact.worded(dict(names))
    return str(said), coded(said)


def wordings() -> dict[str, str | dict[str, str]]:
    """By code, for the reader's browser. One with a plural has a form for each of the language's kinds of number."""
    return {code: _forms(kind.says) for code, kind in kinds().items() if kind.says and kind.reaches_tables}


def _forms(says: Wording) -> str | dict[str, str]:
    if not says.many:
        return says.translated()
    kind_of = Locale.parse(reader.current.get().language, sep="-").plural_form
    return {kind_of(count): says.translated(count) for count in range(101)}
