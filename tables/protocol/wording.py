"""The words in a table's state: present names, and each statement both in English and by its code."""

from functools import lru_cache
from typing import Any, NamedTuple

from babel import Locale
from msgspec.structs import asdict

from accounts.facts.statements import Names, decode, kinds
from accounts.words import reader
from accounts.words.phrases import Wording, coded
from tables.models import Table, statements
from tables.protocol.briefing import About, Briefing, read_briefing

Coded = dict[str, Any]

Pairs = tuple[tuple[int, str], ...]

# Between two openings of its floor, a table shows the same words after every action.
_TABLES_KEPT = 512


class Words(NamedTuple):
    game: dict[str, Any]
    notices: list[dict[str, Any]]
    message: str | None
    reason: Coded | None
    call_link: str = ""


def words_for(table: Table, briefing: Briefing) -> Words:
    title, link, names, texts = statements.look_up(table.game_id, *_to_look_up(table.briefing, table.reason))
    words = _words(table.briefing, table.reason, table.message, tuple(names.items()), tuple(texts.items()))
    about = briefing.about or About.of(table.game)
    return words._replace(game={**asdict(about), "kind": about.kind.value, "name": title, **words.game}, call_link=link)


@lru_cache(_TABLES_KEPT)
def _to_look_up(stored: str, reason: str) -> tuple[frozenset[int], tuple[int, ...]]:
    """The members who are named, and the notices that have only a text."""
    briefing = read_briefing(stored)
    facts = {notice.id: decode(notice.fact) for notice in briefing.notices}
    named = (member for fact in (decode(reason), *facts.values()) if fact for member in fact.members())
    return frozenset((*named, *briefing.members())), tuple(pk for pk, fact in facts.items() if fact is None)


@lru_cache(_TABLES_KEPT)
def _words(stored: str, reason: str, message: str, names: Pairs, texts: Pairs) -> Words:
    briefing, notices = read_briefing(stored), []
    for notice in briefing.notices:
        text, code = _said(notice.fact, dict(names)) or (dict(texts).get(notice.id, ""), {})
        notices.append({"id": notice.id, "at": notice.at, "text": text, **code})
    return Words(briefing.game_with(dict(names)), notices, *(_said(reason, dict(names)) or (message or None, None)))


def _said(stored: str, names: Names) -> tuple[str, Coded] | None:
    if (fact := decode(stored)) is None:
        return None
    with reader.reading(reader.ENGLISH):
        said = fact.worded(names)
    return str(said), coded(said)


def wordings() -> dict[str, str | dict[str, str]]:
    """By code, for the reader's browser. One with a plural has a form for each of the language's kinds of number."""
    return {code: _forms(kind.says) for code, kind in kinds().items() if kind.says and kind.reaches_tables}


def _forms(says: Wording) -> str | dict[str, str]:
    if not says.many:
        return says.translated()
    kind_of = Locale.parse(reader.current.get().language, sep="-").plural_form
    return {kind_of(count): says.translated(count) for count in range(101)}
