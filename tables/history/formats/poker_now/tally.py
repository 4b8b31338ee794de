"""Follows each player's chips through a file, by Poker Now's own count, which is also its ledger's.

A stack that is not what the hands left it at has been bought or cashed out, whether or not a line says so.
"""

import zlib
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from tables.history.formats.poker_now.hands import Seated
from tables.history.formats.poker_now.people import People
from tables.history.formats.poker_now.summaries import Attendee, Change, Downloader, Kind, Summary
from tables.history.formats.record import Accounts, Chips, Person, RecordedHand

MARK_EVERY = 10  # Hands. A file's first and last few are marked too, so that any overlap at an end shows.


class _Deal(NamedTuple):
    number: int
    mark: str
    at: datetime


class Tally:
    def __init__(self) -> None:
        self.says_tournament = False
        self.next_tables: set[str] = set()
        self._attendees: dict[str, Attendee] = {}
        self._changes: list[Change] = []
        self._deals: list[_Deal] = []
        self._last_dealt_in: list[str] = []
        self._big_blinds: list[int] = []
        self._in_cents = False
        self._ended_at: datetime | None = None
        # After a hand with no result, its players' next stacks tell what it must have been.
        self._in_doubt: dict[str, bool] = {}  # Whether that hand was over.
        self._presumed: list[Change] = []

    def see(self, person: Person, stack: int, at: datetime) -> Attendee:
        attendee = self._meet(person, at)
        change = _change(attendee, stack, at)
        if self._in_doubt.pop(person.key, None) is not None:
            self._presumed += change
            if attendee.stack and not stack:
                self._changes.append(Change(self._ended_at or at, person.key, Kind.BUST, attendee.stack))
        else:
            self._changes += change
        attendee.stack = stack
        return attendee

    def change_stack(self, person: Person, old: int, new: int, at: datetime) -> None:
        known = self._attendees.get(person.key)
        stack = known.stack if known and known.stack and person.key not in self._in_doubt else old
        self.see(person, stack, at)
        self.see(person, max(stack + new - old, 0), at)

    def rebuy(self, person: Person, stack: int, at: datetime) -> None:
        if person.key in self._in_doubt:
            self.see(person, 0, at)
        self.see(person, stack, at)

    def quit(self, person: Person, stack: int, at: datetime) -> None:
        self.see(person, stack, at)
        self.see(person, 0, at)

    def arrive(self, person: Person, stack: int, at: datetime) -> None:
        self.says_tournament = True
        attendee = self._meet(person, at)
        if not attendee.stack:
            attendee.stack = stack
            self._changes.append(Change(at, person.key, Kind.ARRIVE, stack))

    def leave_for_a_table(self, person: Person, at: datetime) -> None:
        self.says_tournament = True
        attendee = self._meet(person, at)
        self._changes.append(Change(at, person.key, Kind.LEAVE, attendee.stack))
        self._in_doubt.pop(person.key, None)
        attendee.stack = 0

    def count(self, hand: RecordedHand, ended_at: datetime) -> None:
        setting, accounts = hand.setting, hand.accounts
        if setting is None or setting.started_at is None or accounts is None:
            raise ValueError("this is not a hand of Poker Now's")
        seated = [
            Seated(person, None, stack) for person, stack in zip(setting.people, hand.starting_stacks, strict=True)
        ]
        self._in_cents = hand.in_cents
        self._big_blinds.append(hand.stakes.big_blind)
        attendees = self._deal(hand.name, seated, setting.started_at)
        self._ended_at = ended_at
        stacks = _final_stacks(hand, accounts)
        if sum(stacks) != sum(hand.starting_stacks) or min(stacks) < 0:
            self._in_doubt |= {attendee.key: accounts.settled for attendee in attendees}
            return
        for attendee, stack in zip(attendees, stacks, strict=True):
            if not stack:
                self._changes.append(Change(ended_at, attendee.key, Kind.BUST, attendee.stack))
            attendee.stack, attendee.last_at = stack, ended_at

    def count_unread(self, name: str | None, seated: Sequence[Seated], at: datetime) -> None:
        """With nobody `seated`, it is not even known who played."""
        self._in_doubt |= {attendee.key: True for attendee in self._deal(name, seated, at)}
        self._ended_at = at
        if not seated:
            self.miss_a_hand()

    def miss_a_hand(self) -> None:
        self._in_doubt |= dict.fromkeys(self._last_dealt_in, True)

    def summary(self, form: Literal["log", "json"], people: People, downloader: Downloader | None) -> Summary:
        if not self._deals or self._ended_at is None:
            raise ValueError("no hand has been counted")
        # What was presumed won must have been lost by the others. Failing that, those hands count for nothing.
        adds_up = not sum(change.brought for change in self._presumed)
        changes = sorted(self._changes + ([] if adds_up else self._presumed), key=lambda change: change.at)
        for key, earlier in people.earlier_keys().items():
            if key in self._attendees:
                self._attendees[key].earlier_keys = earlier
        ends = {*self._deals[:MARK_EVERY], *self._deals[-MARK_EVERY:]}
        return Summary(
            format=form,
            says_tournament=self.says_tournament,
            rose_to=sorted({later for earlier, later in pairwise(self._big_blinds) if later > earlier}),
            in_cents=self._in_cents,
            started_at=self._deals[0].at,
            ended_at=self._ended_at,
            first_hand=self._deals[0].number,
            last_hand=self._deals[-1].number,
            whole=adds_up and not any(self._in_doubt.values()),
            attendees=list(self._attendees.values()),
            changes=changes,
            marks={deal.mark: deal.at for deal in self._deals if deal in ends or not deal.number % MARK_EVERY},
            tables=sorted(self.next_tables),
            downloader=downloader,
        )

    def _meet(self, person: Person, at: datetime) -> Attendee:
        attendee = self._attendees.get(person.key) or Attendee(person.key, person.name, at, at)
        attendee.name, attendee.last_at = person.name, max(attendee.last_at, at)
        self._attendees[person.key] = attendee
        return attendee

    def _deal(self, name: str | None, seated: Sequence[Seated], at: datetime) -> list[Attendee]:
        last = self._deals[-1].number if self._deals else None
        number = int(name) if name else (last or 0) + 1
        if last is not None and number > last + 1:
            self.miss_a_hand()
        stacks = zlib.crc32(repr([each.stack for each in seated]).encode())
        self._deals.append(_Deal(number, f"{number}:{stacks:x}", at))
        attendees = [self.see(each.person, each.stack, at) for each in seated]
        for attendee in attendees:
            attendee.hands += 1
        self._last_dealt_in = [attendee.key for attendee in attendees] or self._last_dealt_in
        return attendees


def _change(attendee: Attendee, stack: int, at: datetime) -> list[Change]:
    if stack == attendee.stack:
        return []
    kind = Kind.TAKE if stack < attendee.stack else Kind.ADD if attendee.stack else Kind.BUY
    return [Change(at, attendee.key, kind, abs(stack - attendee.stack))]


def _final_stacks(hand: RecordedHand, accounts: Accounts) -> list[int]:
    paid: Counter[int] = Counter()
    lines: list[Chips] = [*accounts.returned, *accounts.collected, *hand.bounties]
    for line in lines:
        paid[line.player] += line.amount
    before = zip(hand.starting_stacks, accounts.staked, strict=True)
    return [stack - staked + paid[player] for player, (stack, staked) in enumerate(before, start=1)]
