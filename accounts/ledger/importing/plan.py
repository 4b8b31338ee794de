"""What importing some files would do: which nights are new, who their players are, and what each unit would mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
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

    @property
    def times(self) -> list[datetime]:
        return sorted(at for each in self.sittings for at in (each.started_at, each.ended_at) if at)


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
    repeats = [repeat for file, sittings in ledgers if (repeat := _take_in(nights, file, sittings))]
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
    return [Night(sittings_of(night.sittings.all()), stored=night) for night in nights.prefetch_related("sittings")]


def sittings_of(rows: Iterable[ImportedSitting]) -> list[Sitting]:
    return [Sitting(row.player_id, row.started_at, row.ended_at, row.bought, row.left_with) for row in rows]


def _take_in(nights: list[Night], file: str, sittings: list[Sitting]) -> str:
    """Add a file to the nights. Returns the name of a file that this makes needless, if any."""
    same = [night for night in nights if exports.same_night(night.sittings, sittings)]
    if not same:
        nights.append(Night(sittings, file))
        return ""
    night = same[0]
    later = exports.includes(sittings, night.sittings)
    earlier = exports.includes(night.sittings, sittings)
    if len(same) > 1 or not (later or earlier):
        cause = phrase(
            "import_overlaps",
            "It shares some sittings with another ledger, but is not an earlier or later export of that one night. "
            "Bring each night's file whole, as Poker Now wrote it.",
        )
        raise Refused(in_file(file, cause), "overlap")
    # Where only the stacks differ, nothing in the files tells their order, and the one brought last stands.
    if earlier and (not later or exports.alike(sittings, night.sittings)):
        return file
    replaced, night.file, night.sittings = night.file, file, sittings
    return replaced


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
    earlier = ImportedSitting.objects.filter(night__game__club=club, player_id__in=players).order_by("pk")
    known = {sitting.player_id: sitting.member for sitting in earlier.select_related("member")}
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
