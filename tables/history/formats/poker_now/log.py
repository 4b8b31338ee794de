"""Reads a CSV log: its hands, and between them the news of who came, bought and left."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tables.history.formats.poker_now import entries as log_entries
from tables.history.formats.poker_now import wording
from tables.history.formats.poker_now.blinds import Level
from tables.history.formats.poker_now.downloaders import downloader_of
from tables.history.formats.poker_now.entries import Entry
from tables.history.formats.poker_now.limits import check_hand_count
from tables.history.formats.poker_now.log_hand import read_hand, read_seats
from tables.history.formats.poker_now.people import People
from tables.history.formats.poker_now.summaries import Summary
from tables.history.formats.poker_now.tally import Tally
from tables.history.formats.record import Person, RecordedHand, SkippedHand, UnreadableError, UnsupportedError

_NUMBER = re.compile(r"-- (?:start|end)ing hand #([0-9]{1,9})\b")


def read(text: str) -> tuple[list[RecordedHand | SkippedHand], Summary]:
    entries = log_entries.read(text)
    before, *sections = _sections(entries)
    cut_off = _cut_off_hand(before)
    check_hand_count(len(sections))
    changes = [change for entry in entries if (change := wording.ID_CHANGE.fullmatch(entry.text))]
    night = _Night(People([(change["old"], change["new"]) for change in changes]), _first_level(entries))
    night.take_news(before)
    hands = [*cut_off, *map(night.take_hand, sections)]
    return hands, night.tally.summary("log", night.people, downloader_of(hands))


def _sections(entries: Sequence[Entry]) -> list[list[Entry]]:
    """What comes before the first hand, and then each hand with what follows it."""
    sections: list[list[Entry]] = [[]]
    stacks_are_due = False
    for entry in entries:
        if entry.text.startswith(wording.START):
            sections.append([])
            stacks_are_due = True
        elif entry.text.startswith(wording.STACKS):
            if not stacks_are_due:  # The hand's first line is lost, which must not spoil the hand before.
                sections.append([])
            stacks_are_due = False
        sections[-1].append(entry)
    return sections


def _cut_off_hand(before: Sequence[Entry]) -> Iterator[SkippedHand]:
    if end := next((entry for entry in before if wording.END.fullmatch(entry.text)), None):
        message = f"{end}: the log begins in the middle of this hand"
        yield SkippedHand(_name([end]), "unreadable", message).at(before[0].line)


def _name(section: Sequence[Entry]) -> str | None:
    return next((number[1] for entry in section if (number := _NUMBER.match(entry.text))), None)


def _first_level(entries: Sequence[Entry]) -> Level:
    """The first blinds that the log tells of, for any hand before them that has a short blind or none."""
    first: dict[str, str] = {}
    for entry in entries:
        deed = wording.DEED.fullmatch(entry.text)
        if change := wording.STAKE_CHANGE.fullmatch(entry.text):
            first.setdefault(change["what"], change["old"])
        elif deed and (post := wording.POST.fullmatch(deed["deed"])) and not deed["deed"].endswith("all in"):
            first.setdefault(post["what"], post["amount"])
        if "small blind" in first and "big blind" in first:
            break
    return Level(*(wording.amount(first.get(what, "0")) for what in ("small blind", "big blind")))


class _Night:
    def __init__(self, people: People, level: Level) -> None:
        self.people = people
        self.tally = Tally()
        self._level = level

    def take_hand(self, section: Sequence[Entry]) -> RecordedHand | SkippedHand:
        stacks = next((place for place, entry in enumerate(section) if entry.text.startswith(wording.STACKS)), 0)
        end = next((entry for entry in section if wording.END.fullmatch(entry.text)), section[-1])
        self.take_news(section[:stacks])
        hand = self._read(section)
        if isinstance(hand, RecordedHand):
            self._level = Level(hand.stakes.small_blind, hand.stakes.big_blind, hand.stakes.ante)
            self.tally.count(hand, ended_at=end.at)
        else:
            seated = []
            with suppress(UnreadableError):
                if section[stacks].text.startswith(wording.STACKS):
                    seated = read_seats(section[stacks], self.people)
            self.tally.count_unread(hand.name, seated, section[0].at)
        self.take_news(section[stacks:])
        return hand

    def take_news(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            text, at = entry.text, entry.at
            if not text.startswith("The "):
                if text.endswith(").") and (move := wording.NEXT_TABLE.fullmatch(text)):
                    self.tally.next_tables.add(move["table"])
            elif stake := wording.STAKE_CHANGE.fullmatch(text):
                self._level = self._level._replace(**{stake["what"].replace(" ", "_"): wording.amount(stake["amount"])})
            elif news := wording.STACK_NEWS.fullmatch(text):
                self._take_stack(news, entry)
            elif change := wording.STACK_CHANGE.fullmatch(text):
                old, new = wording.amount(change["old"]), wording.amount(change["amount"])
                self.tally.change_stack(self._person(change), old, new, at)
            elif moved := wording.MOVED.fullmatch(text):
                self.tally.leave_for_a_table(self._person(moved), at)

    def _take_stack(self, news: re.Match[str], entry: Entry) -> None:
        tally, person, stack = self.tally, self._person(news), wording.amount(news["amount"])
        match news["what"]:
            case "quits the game":
                tally.quit(person, stack, entry.at)
            case "rebought":
                tally.rebuy(person, stack, entry.at)
            case "will start to play in this table":
                tally.arrive(person, stack, entry.at)
            case what:
                tally.says_tournament |= what == "is in the tournament"
                tally.see(person, stack, entry.at)

    def _read(self, section: Sequence[Entry]) -> RecordedHand | SkippedHand:
        try:
            return read_hand(section, self.people, self._level)
        except UnsupportedError as error:
            return SkippedHand(_name(section), "unsupported", str(error)).at(section[0].line)
        except UnreadableError as error:
            return SkippedHand(_name(section), "unreadable", str(error)).at(section[0].line)

    def _person(self, named: re.Match[str]) -> Person:
        return self.people.person(named["name"], named["id"])
