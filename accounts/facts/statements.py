"""The shape of a fact, and how it is stored and worded. Each app defines its own kinds, beside what causes them."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Protocol, overload

import msgspec
from msgspec import Struct

from accounts.words.phrases import Phrase, Value, Wording

Names = Mapping[int, str]


class Who(Struct, frozen=True):
    """A member, who is called by their present name."""

    member: int


class Typed(Struct, frozen=True):
    """Something that a person typed, such as a reason or a title. Anonymizing looks for names in it."""

    typed: str


class FormerName(Struct, frozen=True):
    """What a fact's `player`, or else its `by`, used to be called. It goes when they are anonymized."""

    former_name: str


class Detail(Struct, frozen=True):
    """A value that takes more than a placeholder to word, such as a set of chips. It holds no `Who` and no `Typed`."""

    def in_words(self) -> str:
        raise NotImplementedError


class _Row(Protocol):
    @property
    def pk(self) -> int: ...


@overload
def who(member: _Row) -> Who: ...
@overload
def who(member: None) -> None: ...
def who(member: _Row | None) -> Who | None:
    return Who(member.pk) if member else None


_kinds: list[type["Statement"]] = []


@cache
def kinds() -> dict[str, type["Statement"]]:
    """By code. A base of other kinds has no dot in its tag, and is left out."""
    return {kind.kind(): kind for kind in _kinds if "." in kind.kind()}


def load(app: str, *packages: str) -> None:
    """As it starts, each app names its packages that have a `facts.py`, since any process may read any row."""
    for package in packages:
        import_module(f"{app}.{package}.facts")


class Statement(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="code"):
    """A code and values: how a game stands, or why a table holds. `says` has a {placeholder} for any of its fields.

    Rows hold the code (the struct's `tag`) and the fields' names, so neither changes, and a new field has a default.
    """

    says: ClassVar[Wording | None] = None
    reaches_tables: ClassVar[bool] = True  # So a table's page brings its wording.

    def __init_subclass__(cls) -> None:
        _kinds.append(cls)
        kinds.cache_clear()

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def fields(self) -> dict[str, Any]:
        return {name: value for name, value in msgspec.structs.asdict(self).items() if value is not None}

    def members(self) -> Iterator[int]:
        for value in self.fields().values():
            yield from (each.member for each in _each(value) if isinstance(each, Who))

    def worded(self, names: Names, wording: Wording | None = None) -> Phrase:
        values = {name: _value(value, names) for name, value in self.fields().items()}
        return Phrase.of(self.kind(), wording or self.says or Wording(""), values)


class Summary(Statement, frozen=True, kw_only=True):
    """A game's line in the club's lists."""

    reaches_tables = False


class Fact(Statement, frozen=True, kw_only=True):
    """Something that happened. If it `says` something, its game hears that. If it is `logged`, the club's log has it.

    The log shows `by`, `player` and the game in columns of their own, so its wording names nobody.
    """

    logged: ClassVar[Wording | None] = None
    action: ClassVar[str] = ""  # The log's `action`, where several kinds share one. Otherwise that is the code.

    by: Who | None = None
    player: Who | None = None


class _Coded(Struct):
    code: str


def encode(statement: Statement | None) -> str:
    return msgspec.json.encode(statement).decode() if statement else ""


def decode(stored: str | bytes) -> Statement | None:
    """None for a row from before facts, and for a damaged one: either is shown by its text."""
    try:
        return msgspec.json.decode(stored, type=kinds()[msgspec.json.decode(stored, type=_Coded).code])
    except (msgspec.MsgspecError, KeyError, TypeError):
        return None


def _each(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


def _value(value: Any, names: Names) -> Value:
    match value:
        case Who():
            return names.get(value.member, "?")
        case Typed(text) | FormerName(text):
            return text
        case Detail():
            return value.in_words()
        case tuple():
            return [str(_value(each, names)) for each in value]
    plain: Value = value
    return plain
