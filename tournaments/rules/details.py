"""Facts with a field that takes more than a placeholder to word, such as a season's terms or a set of chips."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from accounts.facts.statements import Fact, Names, Typed
from accounts.words.phrases import Phrase, Value, Wording


class Detail(Struct, frozen=True):
    """It holds no `Who` and no `Typed`, which are looked for only in a fact's own fields."""

    def in_words(self) -> str:
        raise NotImplementedError


class Detailed(Fact, frozen=True):
    """For the club's log. Its wording may show the fields that are a `Detail` or `Typed`."""

    def worded(self, names: Names, wording: Wording | None = None) -> Phrase:
        shown = {name: each for name, each in self.fields().items() if isinstance(each, Detail | Typed)}
        return Phrase.of(self.kind(), wording or self.logged or Wording(""), _Afresh(shown))


class _Afresh(Mapping[str, Value]):
    """Words a detail each time that it is asked for, so that the English copy of a German's sentence is all English."""

    def __init__(self, fields: Mapping[str, Detail | Typed]) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> Value:
        field = self._fields[name]
        return field.typed if isinstance(field, Typed) else field.in_words()

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)
