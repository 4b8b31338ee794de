"""The five statements that every action runs, written out. Having the ORM build them was most of an action's cost."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from tables.models.table import Table

_CHANGING = (
    *("status", "message", "reason", "version", "hand_number", "level", "turn", "state", "positions"),
    *("asked_at", "due_at", "bank_ends_at", "advances", "briefing"),
)
# Set when the table is made, or saved by the code that changes them.
_APART = ("id", "game_id", "number", "size", "turn_seconds", "fast", "awaits_everyone", "fault", "untimed", "holds_at")
_COLUMNS = [field.attname for field in Table._meta.concrete_fields]
_READ = f"SELECT {', '.join(_COLUMNS)} FROM tables_table WHERE id = %s"
_SAVE = f"UPDATE tables_table SET {', '.join(f'{name} = %s' for name in _CHANGING)} WHERE id = %s"


def require_every_column(columns: Sequence[str]) -> None:
    if unsaved := set(columns) - {*_CHANGING, *_APART}:
        raise ImproperlyConfigured(f"save_table would skip {', '.join(sorted(unsaved))}: list it in {__name__}.")


require_every_column(_COLUMNS)


def lock_table(table_id: int) -> Table:
    """Call it in a transaction. On SQLite the transaction is itself the lock."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_READ + lock, [table_id])
        row = cursor.fetchone()
    # SQLite keeps times in UTC, without saying so.
    values = [v.replace(tzinfo=UTC) if isinstance(v, datetime) and not v.tzinfo else v for v in row]
    return Table.from_db(connection.alias, _COLUMNS, values)


def save_table(table: Table) -> None:
    """Everything that play changes."""
    values = (str(table.status) if name == "status" else getattr(table, name) for name in _CHANGING)
    adapted = [connection.ops.adapt_datetimefield_value(v) if isinstance(v, datetime) else v for v in values]
    with connection.cursor() as cursor:
        cursor.execute(_SAVE, [*adapted, table.pk])


def note_command(table_id: int, member_id: int, key: str, hand: int | None = None) -> bool:
    """False if it was noted before."""
    with connection.cursor() as cursor:
        cursor.execute(
            'INSERT INTO tables_command (table_id, member_id, "key", hand) VALUES (%s, %s, %s, %s)'
            " ON CONFLICT DO NOTHING",
            [table_id, member_id, key, hand],
        )
        return bool(cursor.rowcount)


def seat_rows(table_id: int, columns: Sequence[str]) -> list[tuple[Any, ...]]:
    """Each seat's number, member, name and whether it is a bot's, then these columns of its own, and last its face."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT number, member_id, name, is_bot, {', '.join(columns)}, face FROM tables_seat"
            " JOIN accounts_member ON accounts_member.id = member_id WHERE table_id = %s ORDER BY number",
            [table_id],
        )
        return list(cursor.fetchall())


def look_up(
    game_id: int, members: Collection[int], announcements: Collection[int]
) -> tuple[str, str, dict[int, str], dict[int, str]]:
    """The game's title and call link, these members' names and these announcements' texts."""

    def among(ids: Collection[int]) -> str:
        return ", ".join(["%s"] * len(ids)) or "NULL"

    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 0, id, name FROM accounts_game WHERE id = %s"
            " UNION ALL SELECT 1, named.id, COALESCE(kept.name, named.name) FROM accounts_member named"
            f" LEFT JOIN accounts_member kept ON kept.id = named.merged_into_id WHERE named.id IN ({among(members)})"
            f" UNION ALL SELECT 2, id, text FROM accounts_announcement WHERE id IN ({among(announcements)})"
            " UNION ALL SELECT 3, id, call_link FROM accounts_game WHERE id = %s",
            [game_id, *members, *announcements, game_id],
        )
        rows = cursor.fetchall()
    titles, names, texts, links = ({pk: str(text) for part, pk, text in rows if part == each} for each in range(4))
    return titles[game_id], links[game_id], names, texts
