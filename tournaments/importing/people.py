"""Who is who: one question for each person in all the files, and the member whom they seem to be."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, combinations, count

from accounts.checksums import checksum
from accounts.ledger.importing.plan import members_by_id, without_suffix
from accounts.models import Alias, Batch, Club, Member
from accounts.names import MEMBER_NAME_LENGTH, fold
from accounts.services.members import by_name
from accounts.spreadsheets import headers
from tournaments.importing.plan import ID, Evening, Someone


def people_in(
    club: Club, evenings: Sequence[Evening], *, ids_apart: bool
) -> tuple[list[Someone], list[tuple[int, int]]]:
    """With the pairs of them who played against each other. Poker Now gives a guest a new id on each device, so
    those who share a name are one person, unless they met or are wanted `ids_apart`."""
    names: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for evening in evenings:
        for key, name in evening.names.items():
            names[key][name] = None
    met: defaultdict[str, set[str]] = defaultdict(set)
    for one, other in _rivals(evenings):
        met[one].add(other)
        met[other].add(one)
    named = {name: member for name, member in by_name(club).items() if not member.is_bot}
    named = {_bare(name): member for name, member in named.items()} | named
    remembered = _remembered(club, list(names))
    people: list[Someone] = []
    alike: dict[int | str, list[Someone]] = {}
    for key in sorted(names, key=lambda key: key not in remembered):
        written = [each for name in names[key] for each in (name, without_suffix(name))]
        forms = (form(name) for form in (fold, _bare) for name in written)
        member = remembered.get(key) or next((named[name] for name in forms if name in named), None)
        suggested = member.name if member else _short(written[1])
        someone = Someone([key], list(names[key]), 0, suggested, member.pk if member else None)
        namesakes = alike.get(someone.member or _bare(suggested), [])
        if any(not met[key].isdisjoint(each.keys) for each in namesakes):
            someone = Someone([key], someone.names, 0, _free_name(_short(written[1]), named, people))
        elif namesakes and not (ids_apart and key.startswith(ID)):
            namesakes[0].keys.append(key)
            namesakes[0].names = list(dict.fromkeys(namesakes[0].names + someone.names))
            continue
        people.append(someone)
        alike.setdefault(someone.member or _bare(someone.suggested), []).append(someone)
    _note_resemblances(people, [member.name for member in named.values()])
    people.sort(key=lambda each: fold(each.names[0]))
    places = {key: place for place, someone in enumerate(people) for key in someone.keys}
    for place, games in Counter(place for each in evenings for place in {places[key] for key in each.names}).items():
        people[place].games = games
    return people, sorted({(places[one], places[other]) for one in met for other in met[one] if one < other})


def remember(batch: Batch, members: Mapping[str, Member]) -> None:
    Alias.objects.bulk_create(Alias(batch=batch, member=member, mark=_mark(key)) for key, member in members.items())


def as_remembered(batch: Batch, keys: Sequence[str]) -> dict[str, Member]:
    """Who these were confirmed to be, in this import."""
    found = {alias.mark: alias.member for alias in batch.aliases.select_related("member")}
    return {key: found[_mark(key)] for key in keys if _mark(key) in found}


def _remembered(club: Club, keys: Sequence[str]) -> dict[str, Member]:
    aliases = Alias.objects.filter(batch__club=club, member__retracted=False).select_related("member").order_by("pk")
    marks = {alias.mark: alias.member for alias in aliases}
    by_id = members_by_id(club, [key.removeprefix(ID) for key in keys if key.startswith(ID)])
    found = {ID + player: member for player, member in by_id.items()}
    return found | {key: marks[_mark(key)] for key in keys if _mark(key) in marks}


def _mark(key: str) -> str:
    return checksum(key)


def _rivals(evenings: Sequence[Evening]) -> Iterator[tuple[str, str]]:
    for evening in evenings:
        if evening.sheets:
            yield from combinations(evening.lines, 2)
        for night in evening.nights:
            yield from night.rivals


def _short(name: str) -> str:
    return "".join(filter(str.isprintable, name))[:MEMBER_NAME_LENGTH].strip()


def _bare(name: str) -> str:
    return headers.bare(fold(name))


def _free_name(name: str, members: Mapping[str, Member], people: Sequence[Someone]) -> str:
    taken = {*members, *(fold(each.suggested) for each in people)}
    numbered = (f"{name[: MEMBER_NAME_LENGTH - 4]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if fold(each) not in taken)


def _note_resemblances(people: Sequence[Someone], members: Sequence[str]) -> None:
    by_initial: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name in *members, *(each.suggested for each in people):
        by_initial[_bare(name)[:1]].setdefault(_bare(name), name)
    for someone in people:
        near = by_initial[(bare := _bare(someone.suggested))[:1]]
        if not someone.member and not bare[-1:].isdigit():
            found = [each for each in get_close_matches(bare, near, n=2, cutoff=0.85) if each != bare]
            someone.resembles = near[found[0]] if found else ""
