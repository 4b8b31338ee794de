"""Storing what happened, in the transaction in which it did.

Beside each fact its row has a copy in English (`text`, or a game's `summary`), for programs that read those columns.
Nothing here reads or edits a copy: `recopy` writes it afresh from the fact.
"""

from collections.abc import Callable, Sequence

from django.db import transaction

from accounts.facts.reading import Told, sentences
from accounts.facts.statements import Fact, Statement, Who, encode
from accounts.models import Announcement, AuditEntry, Club, Game, Member
from accounts.words.reader import ENGLISH, reading

Listener = Callable[[Announcement], object]

listeners: list[Listener] = []  # Other programs'. Burncard has none of its own.


@transaction.atomic(savepoint=False)
def tell(fact: Fact, where: Game | Club) -> None:
    """Announce it to the game, write it in the club's log, or both, as its kind says."""
    game, club_id = (where, where.club_id) if isinstance(where, Game) else (None, where.pk)
    if fact.logged:
        entry = AuditEntry(club_id=club_id, game=game, action=fact.action or fact.kind(), fact=encode(fact))
        entry.actor_id, entry.subject_id = (each.member if each else None for each in (fact.by, fact.player))
        [entry.text] = _copies([entry])
        entry.save()
    if fact.says and game:
        announcement = Announcement(game=game, fact=encode(fact))
        [announcement.text] = _copies([announcement])
        post(announcement)


def post(announcement: Announcement) -> Announcement:
    announcement.awaits_tables = not announcement.game.origin and announcement.game.tables.exists()
    announcement.save()
    for listener in listeners:
        listener(announcement)
    return announcement


def summarize(game: Game, summary: Statement) -> None:
    """Give the game its line in the club's lists."""
    if encode(summary) != game.summary_fact:
        game.summary_fact = encode(summary)
        [game.summary] = _copies([game])
        game.save(update_fields=["summary_fact", "summary"])


def recopy_for(member: Member) -> None:
    """Call this when a member's name has changed, or they have been merged."""
    club = member.club_id
    for pk in [member.pk, *Member.objects.filter(merged_into=member).values_list("pk", flat=True)]:
        mention = _mention(Who(pk))
        recopy(list(Announcement.objects.filter(game__club=club, fact__contains=mention)))
        recopy(list(AuditEntry.objects.filter(club=club, fact__contains=mention)))
        recopy(list(Game.objects.filter(club=club, summary_fact__contains=mention)))


def recopy(rows: Sequence[Told]) -> None:
    for row, sentence in zip(rows, _copies(rows), strict=True):
        fact, copy = ("summary_fact", "summary") if isinstance(row, Game) else ("fact", "text")
        if sentence != getattr(row, copy):
            type(row).objects.filter(pk=row.pk, **{fact: getattr(row, fact)}).update(**{copy: sentence})


def _copies(rows: Sequence[Told]) -> list[str]:
    with reading(ENGLISH):
        return [str(sentence) for sentence in sentences(rows)]


def _mention(who: Who) -> str:
    return f'{{"member":{who.member}}}'
