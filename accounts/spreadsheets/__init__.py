"""The one reader of tabular files: an upload or pasted text in, numbered rows of text out.

It knows nothing of Django. `accounts.spreadsheets.forms` holds the form that asks for a file.
"""

from .headers import Header, Record, find_header, records
from .reading import read, read_lines, read_sheets, text_of
from .rows import ARCHIVE, MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Ambiguous, Row, Unreadable

__all__ = [
    "ARCHIVE",
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "Ambiguous",
    "Header",
    "Record",
    "Row",
    "Unreadable",
    "find_header",
    "read",
    "read_lines",
    "read_sheets",
    "records",
    "text_of",
]
