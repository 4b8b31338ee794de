"""The one reader of tabular files: an upload or pasted text in, numbered rows of text out.

It knows nothing of Django. `accounts.spreadsheets.forms` holds the form that asks for a file.
"""

from .headers import Header, Record, find_header, records
from .reading import read, text_of
from .rows import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Row, Unreadable

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "Header",
    "Record",
    "Row",
    "Unreadable",
    "find_header",
    "read",
    "records",
    "text_of",
]
