"""Rows made ready before their transaction. Having the ORM build them in it would hold the lock five times as long."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connections
from django.db.models import Field, Model

from tables.history.models import Hand, HandPlayer

Columns = Mapping[str, Any]


class HandRows:
    """Some hands with their players, for one transaction."""

    def __init__(self) -> None:
        self._connection = connections["default"]
        self._hand_fields = _fields(Hand, "id")
        self._player_fields = _fields(HandPlayer, "id", "hand")
        self._hands: list[list[Any]] = []
        self._players: list[list[Any]] = []

    def __len__(self) -> int:
        return len(self._hands)

    def add(self, hand: Columns, players: Sequence[Columns]) -> None:
        self._hands.append(self._values(self._hand_fields, hand))
        which = [hand["table_id"], hand["number"]]
        self._players += [[*self._values(self._player_fields, player), *which] for player in players]

    def insert(self) -> None:
        hands, players = Hand._meta.db_table, HandPlayer._meta.db_table
        its_hand = f"(SELECT id FROM {hands} WHERE table_id = %s AND number = %s)"
        with self._connection.cursor() as cursor:
            names, marks = self._listed(self._hand_fields)
            cursor.executemany(f"INSERT INTO {hands} ({names}) VALUES ({marks})", self._hands)
            names, marks = self._listed(self._player_fields)
            cursor.executemany(f"INSERT INTO {players} ({names}, hand_id) VALUES ({marks}, {its_hand})", self._players)

    def _values(self, fields: Sequence["Field[Any, Any]"], columns: Columns) -> list[Any]:
        return [
            field.get_db_prep_save(columns[field.attname], self._connection)
            if field.attname in columns
            else field.get_default()
            for field in fields
        ]

    def _listed(self, fields: Sequence["Field[Any, Any]"]) -> tuple[str, str]:
        quote = self._connection.ops.quote_name
        return ", ".join(quote(field.attname) for field in fields), ", ".join(["%s"] * len(fields))


def _fields(model: type[Model], *but: str) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if field.name not in but]
