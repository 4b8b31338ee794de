"""Telling the tables that a member has a new name or face. This app knows no table, so that one lends it a way."""

from collections.abc import Callable
from functools import partial

from django.db import transaction

from accounts.models import Member

_show_again: Callable[[int], None] | None = None


def lend(show_again: Callable[[int], None]) -> None:
    global _show_again
    _show_again = show_again


def show_again(member: Member) -> None:
    """After the commit, since a table may not be locked after a club. If it fails, the table's next state makes up."""
    if _show_again:
        transaction.on_commit(partial(_show_again, member.pk), robust=True)
