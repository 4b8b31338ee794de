"""Sorts what the files hold into games: a night's ledger and its log are one, and a file brought twice is none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.ledger.importing import exports
from accounts.ledger.importing import plan as ledgers
from accounts.ledger.importing.poker_now import Sitting
from accounts.ledger.importing.services import name_for
from accounts.models import Club, Game, Origin, Part
from accounts.names import fold
from accounts.spreadsheets.rows import plain
from tables.history.formats.poker_now.outcomes import Outcome
from tables.history.formats.record import Person
from tables.history.importing.nights import Night
from tournaments.importing.files import Contents
from tournaments.importing.plan import ID, Difference, Evening
from tournaments.league.days import noon_of
from tournaments.models import Entry
from tournaments.rules.result_files.results import GameResult, PlayerResult

SITES = {Origin.POKER_NOW: "Poker Now", Origin.OHH: "Open Hand History", Origin.POKERSTARS: "PokerStars"}


def evenings_in(club: Club, contents: Contents, nights: Sequence[Night], import_id: str) -> list[Evening]:
    """Those with the most exact results come first, since of two that are alike the first one stands."""
    cash_logs = [night for night in nights if _is_a_cash_log(night)]
    others = [night for night in nights if not _is_a_cash_log(night)]
    return [
        *_cash_nights(club, contents, cash_logs, import_id),
        *_from_sheets(club, contents),
        *(_from_hands(night, checksum((import_id, "hands", night.number))) for night in others),
    ]


def _is_a_cash_log(night: Night) -> bool:
    return bool(night.outcome and night.outcome.stays) and not night.tournament


def _cash_nights(club: Club, contents: Contents, logs: Sequence[Night], import_id: str) -> Iterator[Evening]:
    nights = ledgers.stored_nights(club)
    logged = {place: night.sittings for place, night in enumerate(nights) if night.from_log}
    files: dict[int, list[int]] = {}
    logs_of: dict[int, list[Night]] = {}
    for file, sittings in contents.ledgers:
        try:
            place, _needless = ledgers.take_in(nights, ledgers.Night(sittings, file.name or "?"))
        except Refused as refusal:
            file.fault = refusal.message
        else:
            files.setdefault(place, []).append(file.number)
    for log in logs:
        file = contents.files[log.files[0]]
        try:
            place, _needless = ledgers.take_in(nights, ledgers.Night(_sittings(log), file.name or "?", from_log=True))
        except Refused as refusal:
            for number in log.files:
                contents.files[number].fault = refusal.message
            continue
        files.setdefault(place, []).extend(log.files)
        logs_of.setdefault(place, []).append(log)
        logged[place] = [sitting for each in logs_of[place] for sitting in _sittings(each)]
    for place, numbers in sorted(files.items()):
        night, its_logs = nights[place], logs_of.get(place, [])
        sittings, has_both = night.sittings if night.file else [], place in logged and not night.from_log
        yield Evening(
            mark=checksum((import_id, "cash", place)),
            files=numbers,
            origin=Origin.POKER_NOW,
            name=name_for(min(night.times, default=None)),
            started_at=min(night.times, default=None),
            finished_at=max(night.times, default=None),
            names=_names(its_logs) | {ID + each.player_id: each.nickname or each.player_id for each in sittings},
            sittings=sittings,
            from_log=night.from_log,
            in_cents=any(log.in_cents for log in its_logs),
            in_part=night.from_log and not any(log.outcome and log.outcome.whole for log in its_logs),
            differences=_differences(night.sittings, logged[place], its_logs) if has_both else None,
            nights=its_logs,
            game=night.stored.pk if night.stored else None,
        )


def _sittings(log: Night) -> list[Sitting]:
    return [
        Sitting(
            stay.key.removeprefix(ID),
            stay.first_at,
            stay.last_at,
            Decimal(stay.bought),
            Decimal(stay.left_with),
            stay.name,
        )
        for stay in (log.outcome.stays if log.outcome else ())
    ]


def _differences(ledger: Sequence[Sitting], logged: Sequence[Sitting], logs: Sequence[Night]) -> list[Difference]:
    stays = [stay for log in logs if log.outcome for stay in log.outcome.stays]
    latest = {key.removeprefix(ID): stay.key.removeprefix(ID) for stay in stays for key in stay.earlier_keys}
    ours = exports.nets([replace(each, player_id=latest.get(each.player_id, each.player_id)) for each in ledger])
    theirs, nothing = exports.nets(logged), Decimal(0)
    names = {each.player_id: each.nickname for each in (*ledger, *logged) if each.nickname}
    return [
        Difference(names.get(player, player), ours.get(player, nothing), theirs.get(player, nothing))
        for player in ours | theirs
        if ours.get(player) != theirs.get(player)
    ]


def _from_sheets(club: Club, contents: Contents) -> list[Evening]:
    standing = Part.objects.filter(batch__club=club, game__status=Game.Status.FINISHED).exclude(mark="")
    brought_before = dict(standing.values_list("mark", "game"))
    found: dict[str, Evening] = {}
    for file, sheet, games in contents.results:
        alike: Counter[str] = Counter()  # Three people may finish in the same order twice in a night.
        for game in games:
            essence = _essence(game)
            alike[essence] += 1
            if (mark := checksum((essence, alike[essence]))) in found:
                found[mark].sheets.append(sheet.key)
                continue
            lines = {Person.named(player.name).key: player for player in game.players}
            found[mark] = Evening(
                mark=mark,
                files=[file.number],
                origin=Origin.SPREADSHEET,
                name=plain(game.title)[: Game.NAME_LENGTH],
                started_at=noon_of(game.day),
                tournament=any(player.place for player in game.players),
                names={key: player.name for key, player in lines.items()},
                sheets=[sheet.key],
                lines=lines,
                game=brought_before.get(mark),
            )
    return list(found.values())


def _essence(game: GameResult) -> str:
    return repr((game.day, sorted((fold(each.name), each.place or 0, each.net or 0) for each in game.players)))


def _from_hands(night: Night, mark: str) -> Evening:
    lines = _places(night.outcome) if night.outcome and night.tournament else {}
    # Where the club has only its hands, the result is still news.
    is_known = night.game is not None and (not lines or Entry.objects.filter(tournament=night.game).exists())
    return Evening(
        mark=mark,
        files=night.files,
        origin=night.source,
        name=name_for(night.started_at, SITES.get(Origin(night.source), "PHH")),
        started_at=night.started_at,
        finished_at=night.ended_at,
        tournament=night.tournament,
        names=_names([night]),
        lines=lines,
        in_part=night.outcome is not None and not night.outcome.whole,
        nights=[night],
        game=night.game if is_known else None,
    )


def _places(outcome: Outcome) -> dict[str, PlayerResult]:
    """None without a winner, as in the file of a table that was broken up."""
    lines = {stay.key: PlayerResult(stay.name, stay.place, None) for stay in outcome.stays}
    return lines if any(line.place == 1 for line in lines.values()) else {}


def _names(nights: Iterable[Night]) -> dict[str, str]:
    nights = list(nights)
    stays = (stay for night in nights if night.outcome for stay in night.outcome.stays)
    return {stay.key: stay.name for stay in stays} | {key: name for night in nights for key, name in night.people}
