"""Finds a person's names in text that people typed."""

import re
from collections.abc import Collection

from accounts.names import fold


class Mask:
    """Replaces `names` where they stand as whole words.

    It leaves one that is also among `others`, and one inside a longer of theirs, as Ann is in Ann Marie.
    """

    def __init__(self, *, names: Collection[str], others: Collection[str], stand_in: str) -> None:
        self._stand_in = stand_in
        taken = {fold(other) for other in others}
        own = {name for name in names if fold(name) not in taken}
        longer = [other for other in others if any(fold(name) in fold(other) for name in own)]
        longest_first = sorted([*own, *longer], key=lambda name: (-len(name), name))
        choices = "|".join(f"({_spelling(name)})" if name in own else _spelling(name) for name in longest_first)
        self._exact = re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")
        self._any_case = re.compile(self._exact.pattern, re.IGNORECASE)

    def written(self, text: str) -> str:
        """Only as the name is spelled: a member called Will leaves "will" alone."""
        return self._exact.sub(self._replace, text)

    def typed(self, text: str) -> str:
        return self._any_case.sub(self._replace, text)

    def _replace(self, found: re.Match[str]) -> str:
        return self._stand_in if found.lastindex else found[0]


def _spelling(name: str) -> str:
    """Phones curl an apostrophe."""
    return re.sub("['’]", "['’]", re.escape(name))
