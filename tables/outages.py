"""Telling a database that is away from something that is wrong in it."""

from django.db import InterfaceError, OperationalError

READ_ONLY = "25006"  # PostgreSQL's code for a write to a standby, or to a database that has been made read-only.


def is_outage(error: Exception) -> bool:
    """A database that is away or refuses writes is no fault of a table's: the same step will work when it is back."""
    return isinstance(error, OperationalError | InterfaceError) or getattr(error.__cause__, "sqlstate", "") == READ_ONLY
