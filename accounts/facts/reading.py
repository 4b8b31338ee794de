"""Stored facts in words, with one query for all of their names."""

from collections.abc import Iterable, Sequence

from accounts.facts.statements import Fact, Names, Statement, decode
from accounts.models import Announcement, AuditEntry, Game, Member

Told = Announcement | AuditEntry | Game


def names_in(statements: Iterable[Statement | None]) -> Names:
    """Someone who has been merged goes by the name that was kept."""
    members = {member for each in statements if each for member in each.members()}
    found = Member.objects.filter(pk__in=members).values_list("pk", "name", "merged_into__name")
    return {pk: kept or name for pk, name, kept in found}


def say(statement: Statement) -> str:
    return statement.worded(names_in([statement]))


def sentences(rows: Sequence[Told]) -> list[str]:
    """One for each row. A game's is its summary. A row from before facts has only its text."""
    facts = [decode(row.summary_fact if isinstance(row, Game) else row.fact) for row in rows]
    names = names_in(facts)
    return [_sentence(row, fact, names) for row, fact in zip(rows, facts, strict=True)]


def _sentence(row: Told, fact: Statement | None, names: Names) -> str:
    if fact is None:
        return row.summary if isinstance(row, Game) else row.text
    return fact.worded(names, fact.logged if isinstance(row, AuditEntry) and isinstance(fact, Fact) else None)
