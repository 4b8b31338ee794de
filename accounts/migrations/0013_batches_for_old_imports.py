"""Poker Now imports from before there were batches get theirs, so that they can be taken back.

One confirmation was one transaction, so its nights, its new names and its choice of currency are moments apart.
A later export of a night is counted with the import that first brought it.
"""

from datetime import timedelta
from typing import Any

from django.db import migrations

MOMENT = timedelta(seconds=5)
FIRST_CURRENCY = "USD"


def make_batches(apps: Any, editor: Any) -> None:
    games, batches, parts = (
        apps.get_model("accounts", name).objects.using(editor.connection.alias) for name in ("Game", "Batch", "Part")
    )
    nights = games.filter(imported__isnull=False)
    nights.update(origin="poker-now")
    for group in confirmations(list(nights.filter(import_parts=None).order_by("club", "pk"))):
        first = group[0]
        batch = batches.create(
            club_id=first.club_id,
            by_id=first.created_by_id,
            made_at=first.created_at,
            stage="done",
            currency_before=currency_before(first),
        )
        parts.bulk_create(parts.model(batch=batch, game=game, made=True) for game in group)
        batch.new_members.set(names_added(group))


def confirmations(nights: list[Any]) -> list[list[Any]]:
    groups: list[list[Any]] = []
    for night in nights:
        last = groups[-1][-1] if groups else None
        same_visit = last and (last.club_id, last.created_by_id) == (night.club_id, night.created_by_id)
        if last and same_visit and abs(night.created_at - last.created_at) <= MOMENT:
            groups[-1].append(night)
        else:
            groups.append([night])
    return groups


def currency_before(night: Any) -> str:
    """Each entry's text ends in the code that was chosen."""
    changes = night.club.audit_entries.filter(action="club.currency", at__lte=night.created_at).order_by("-pk")[:2]
    if not changes or night.created_at - changes[0].at > MOMENT:
        return ""
    return str(changes[1].text[-3:]) if len(changes) > 1 else FIRST_CURRENCY


def names_added(nights: list[Any]) -> list[Any]:
    """An import logged none of its names. Whoever has an older duplicate merged into them is not only its own."""
    club = nights[0].club
    log = club.audit_entries
    times = [nights[0].created_at, *log.filter(action="ledger.imported", game__in=nights).values_list("at", flat=True)]

    def came_with_it(member: Any) -> bool:
        return any(timedelta() <= at - member.joined_at <= MOMENT for at in times)

    players = club.members.filter(participations__game__in=nights, user=None).distinct()
    players = players.exclude(pk__in=log.filter(action="member.added", subject__isnull=False).values("subject"))
    return [
        member
        for member in players
        if all(map(came_with_it, [member, *club.members.filter(merged_into=member, retracted=False)]))
    ]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_past_games")]
    operations = [migrations.RunPython(make_batches, migrations.RunPython.noop)]
