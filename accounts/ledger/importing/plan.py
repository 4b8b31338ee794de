"""What importing some files would do: which nights are new, who their players are, and what each unit would mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal

from accounts.errors import Refused
from accounts.ledger.importing import exports
from accounts.ledger.importing.models import ImportedNight, ImportedSitting, Reading
from accounts.ledger.importing.poker_now import MAX_SITTINGS, Sitting
from accounts.ledger.money import Currency
from accounts.models import Club, Game, Member
from accounts.names import fold
from accounts.services.members import by_name
from accounts.spreadsheets.rows import in_file
from accounts.words.phrases import phrase, plural_phrase

MAX_PLAYERS = 200

# A file's name, and its sittings.
Ledger = tuple[str, list[Sitting]]


@dataclass(slots=True)
class Night:
    """`file` is empty for a stored night to which the files add nothing."""

    sittings: list[Sitting]
    file: str = ""
    stored: ImportedNight | None = None
    from_log: bool = False
    _days: set[int] = field(default_factory=set, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._days = {at.toordinal() + step for at in self.times for step in (0, 1)}

    @property
    def times(self) -> list[datetime]:
        return exports.times(self.sittings)

    def is_same_as(self, other: "Night") -> bool:
        if self._days and other._days and self._days.isdisjoint(other._days):  # Among hundreds, this is most.
            return False
        if self.from_log or other.from_log:
            log, ledger = (self, other) if self.from_log else (other, self)
            return exports.same_game(log.sittings, ledger.sittings)
        return exports.same_night(self.sittings, other.sittings)


@dataclass(slots=True)
class Player:
    """Someone in the files, and the member whom they seem to be."""

    player_id: str
    nicknames: list[str] = field(default_factory=list)
    net: Decimal = Decimal(0)
    member: Member | None = None
    remembered: bool = False

    @property
    def result(self) -> str:
        return f"{self.net:+.2f}".removesuffix(".00").replace("-", "−") if self.net else "0"


@dataclass(frozen=True, slots=True)
class Plan:
    nights: list[Night]
    players: list[Player]
    # Files that would change nothing.
    repeats: list[str]

    @property
    def new_sittings(self) -> list[Sitting]:
        """Those whose unit is still to be chosen. A stored night keeps its own."""
        return [sitting for night in self.nights if not night.stored for sitting in night.sittings]


def make_plan(club: Club, ledgers: Sequence[Ledger]) -> Plan:
    if sum(len(sittings) for _, sittings in ledgers) > MAX_SITTINGS:
        raise Refused(
            plural_phrase(
                "import_too_many_sittings",
                "Import at most {count} sitting at a time.",
                "Import at most {count} sittings at a time.",
                count=MAX_SITTINGS,
            ),
            "too_many",
        )
    nights = stored_nights(club)
    repeats = [repeat for file, sittings in ledgers if (repeat := take_in(nights, Night(sittings, file))[1])]
    nights = [night for night in nights if night.file]
    return Plan(nights, _players(club, nights), repeats)


def in_units(amount: Decimal, reading: str, currency: Currency) -> int | None:
    """A file's amount in minor units or chips, or None if it is finer than that."""
    places: Mapping[str, int] = {Reading.HUNDREDTHS: currency.decimals - 2, Reading.WHOLE: currency.decimals}
    scaled = amount.scaleb(places.get(reading, 0))
    return int(scaled) if scaled == int(scaled) else None


def fits(sittings: Sequence[Sitting], reading: str, currency: Currency) -> bool:
    amounts = (amount for each in sittings for amount in (each.bought, each.left_with))
    return all(in_units(amount, reading, currency) is not None for amount in amounts)


def stored_nights(club: Club) -> list[Night]:
    """A voided one is left out, so that a night which came in wrong can be brought again."""
    nights = ImportedNight.objects.filter(game__club=club, game__status=Game.Status.FINISHED)
    return [as_stored(night) for night in nights.prefetch_related("sittings")]


def as_stored(night: ImportedNight) -> Night:
    return Night(sittings_of(night.sittings.all()), stored=night, from_log=night.from_log)


def sittings_of(rows: Iterable[ImportedSitting]) -> list[Sitting]:
    return [Sitting(row.player_id, row.started_at, row.ended_at, row.bought, row.left_with) for row in rows]


def take_in(nights: list[Night], brought: Night) -> tuple[int, str]:
    """Add a file to the nights. Returns its night's place among them, and any file that this makes needless."""
    same = [place for place, night in enumerate(nights) if night.is_same_as(brought)]
    if not same:
        nights.append(brought)
        return len(nights) - 1, ""
    night = nights[same[0]]
    if len(same) > 1 and any(nights[place].from_log for place in same):
        cause = phrase(
            "import_spans_parts",
            "Parts of this night have come in as games of their own. Take those imports back, and bring it again.",
        )
        raise Refused(in_file(brought.file, cause), "overlap")
    if not _replaces(brought, night, is_only_one=len(same) == 1):
        return same[0], brought.file
    nights[same[0]] = replace(brought, stored=night.stored)
    return same[0], night.file


def _replaces(brought: Night, night: Night, *, is_only_one: bool) -> bool:
    """A ledger is Poker Now's own account, so it stands before a log. Of two logs, the longer stands."""
    if brought.from_log or night.from_log:
        return night.from_log and (not brought.from_log or _length(brought) > _length(night))
    later = exports.includes(brought.sittings, night.sittings)
    earlier = exports.includes(night.sittings, brought.sittings)
    if not is_only_one or not (later or earlier):
        cause = phrase(
            "import_overlaps",
            "It shares some sittings with another ledger, but is not an earlier or later export of that one night. "
            "Bring each night's file whole, as Poker Now wrote it.",
        )
        raise Refused(in_file(brought.file, cause), "overlap")
    # Where only the stacks differ, nothing in the files tells their order, and the one brought last stands.
    return later and not (earlier and exports.alike(brought.sittings, night.sittings))


def _length(log: Night) -> timedelta:
    return log.times[-1] - log.times[0]


def members_by_id(club: Club, player_ids: Iterable[str]) -> dict[str, Member]:
    """Who these players were in earlier imports."""
    earlier = ImportedSitting.objects.filter(night__game__club=club, player_id__in=player_ids, member__retracted=False)
    found = dict(earlier.order_by("pk").values_list("player_id", "member"))
    members = club.members.in_bulk(found.values())
    return {player: members[member] for player, member in found.items()}


def _players(club: Club, nights: Sequence[Night]) -> list[Player]:
    players: dict[str, Player] = {}
    for sitting in (sitting for night in nights for sitting in night.sittings):
        player = players.setdefault(sitting.player_id, Player(sitting.player_id))
        player.net += sitting.net
        if sitting.nickname and sitting.nickname not in player.nicknames:
            player.nicknames.append(sitting.nickname)
    if len(players) > MAX_PLAYERS:
        raise Refused(
            plural_phrase(
                "import_too_many_players",
                "Import at most {count} player at a time.",
                "Import at most {count} players at a time.",
                count=MAX_PLAYERS,
            ),
            "too_many",
        )
    known = members_by_id(club, players)
    named = {name: member for name, member in by_name(club).items() if not member.is_bot}
    for player in players.values():
        names = [*player.nicknames, *map(without_suffix, player.nicknames)]
        namesake = next((named[fold(name)] for name in names if fold(name) in named), None)
        player.member = known.get(player.player_id, namesake)
        player.remembered = player.player_id in known
    return list(players.values())


def without_suffix(nickname: str) -> str:
    """Such as "east" for "east @ home"."""
    return nickname.partition(" @ ")[0]
