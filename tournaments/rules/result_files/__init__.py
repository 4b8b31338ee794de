"""Reads past results from the rows of a spreadsheet.

`tables` finds a sheet's headers, and `guessing` gives each column a role. `shapes` makes entries of the rows by those
roles, `calendar` settles their dates, and `games` gathers them.
"""

from .reading import read_results, read_together
from .results import Answers, Column, GameResult, PlayerResult, Reading
from .roles import ROLES

__all__ = ["ROLES", "Answers", "Column", "GameResult", "PlayerResult", "Reading", "read_results", "read_together"]
