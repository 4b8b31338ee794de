"""Reads one PokerStars hand into a recorded hand."""

import re

from tables.engine import DECK
from tables.history.formats.pokerstars import blinds, house
from tables.history.formats.pokerstars.amounts import AMOUNT, read_amount
from tables.history.formats.pokerstars.converted import wording
from tables.history.formats.pokerstars.converted.tally import ConvertedTally
from tables.history.formats.pokerstars.heading import dealt_in, read_button, read_game, read_seats
from tables.history.formats.pokerstars.sections import Line, Section
from tables.history.formats.pokerstars.setting import read_setting
from tables.history.formats.pokerstars.tally import Tally
from tables.history.formats.pokerstars.wording import CARDS
from tables.history.formats.record import Answer, Chips, Rabbit, RecordedHand, Setting, UnsupportedError

_ALL_IN = r"(?: and is all-in)?"
_POST = re.compile(rf"posts (the ante|small blind|big blind|small & big blinds|straddle) ({AMOUNT}){_ALL_IN}")
_BET = re.compile(rf"(calls|bets|raises {AMOUNT} to) ({AMOUNT}){_ALL_IN}")
_FOLD = re.compile(rf"folds(?: {CARDS})?")
_SHOW = re.compile(rf"shows {CARDS}(?: \(.*\))?")
_NOTICE = re.compile(r"doesn't show hand|sits out|is sitting out")
_STREET = re.compile(rf"\*\*\* (FIRST |SECOND )?(?:FLOP|TURN|RIVER) \*\*\*(?: {CARDS})*? {CARDS}")
_SHOWDOWN = re.compile(r"\*\*\* (FIRST |SECOND )?SHOW ?DOWN \*\*\*")
_DEALT = re.compile(rf"Dealt to (.+) {CARDS}")
_RETURNED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_COLLECTED = re.compile(rf"(.+) collected ({AMOUNT}) from (?:main |side )?pot(?:-\d+)?")
_CASHED_OUT = re.compile(r"(.+) cashed out the hand .*")
_TOTAL = re.compile(rf"Total pot ({AMOUNT}) .*?\| Rake ({AMOUNT})(?: .*)?")
_CHAT = re.compile(r'.+ said, ".*"')
_LOOKS_LIKE_PLAY = re.compile(r"\*\*\*.*|.+: (?:posts|folds|checks|calls|bets|raises|shows|mucks)\b.*")


def read_hand(section: Section) -> RecordedHand:
    written = section.lines()
    converted = wording.is_converted(written)
    title, *lines = wording.as_pokerstars(written) if converted else written
    if section.name is None:
        raise title.unreadable("the line above this one must be a title, as in PokerStars Hand #123: ...")
    texts = [line.text for line in lines]
    if "Hand cancelled" in texts:
        raise UnsupportedError(f"line {lines[texts.index('Hand cancelled')].number}: the hand was cancelled")
    game = read_game(title)
    if "*** SUMMARY ***" not in texts:
        raise (lines or [title])[-1].unreadable("the hand is cut off after this line, before its *** SUMMARY ***")
    end = texts.index("*** SUMMARY ***")
    button = read_button(lines[0])
    seats, body = read_seats(lines[1:end], game)
    if "*** HOLE CARDS ***" not in texts[:end]:
        raise lines[end].unreadable("the hand has no *** HOLE CARDS *** line")
    players = dealt_in(seats, game, body)
    reader = _Reader((ConvertedTally if converted else Tally)(game, players, button))
    for line in body:
        reader.take(line)
    return reader.record(section.name, lines[end:], read_setting(title, lines[0], players))


class _Reader:
    """Follows the lines between the seats and the summary."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.players = {name: player for player, name in enumerate(tally.names, start=1)}
        self.dealt = False

    def take(self, line: Line) -> None:
        text = line.text
        # Names may hold anything, so a line is read by the longest name that leaves words which make sense.
        speakers = sorted((name for name in self.players if text.startswith(f"{name}: ")), key=len, reverse=True)
        if any(self._take_action(line, self.players[name], text[len(name) + 2 :]) for name in speakers):
            return
        if _CHAT.fullmatch(text) or self._take_dealing(line) or self._take_payment(line) or self._take_ritual(line):
            return
        if speakers and not any(text.startswith(f"{name} ") for name in self.players if name not in speakers):
            raise line.unreadable("this is not an action that a player can take")
        if _LOOKS_LIKE_PLAY.fullmatch(text) and not any(text.startswith(f"{name} ") for name in self.players):
            raise line.unreadable("this names no street, and no player who was dealt in")
        # What is left is the table's news: who joined, left, timed out or finished.

    def record(self, name: str, summary: list[Line], setting: Setting) -> RecordedHand:
        line = next((line for line in summary if line.text.startswith("Total pot")), summary[0])
        total = _TOTAL.fullmatch(line.text)
        if total is None:
            raise line.unreadable("the summary must give the pot and the rake, as in Total pot 300 | Rake 0")
        return self.tally.record(name, setting, str(line), self._amount(total[1], line), self._amount(total[2], line))

    def _take_action(self, line: Line, player: int, words: str) -> bool:
        tally, text = self.tally, str(line)
        if post := _POST.fullmatch(words):
            if self.dealt or tally.forced:
                raise line.unreadable("blinds and antes come before *** HOLE CARDS ***")
            tally.post(text, blinds.Posting(player, post[1], self._amount(post[2], line)))
        elif bet := _BET.fullmatch(words):
            act = {"calls": tally.call, "bets": tally.bet}.get(bet[1], tally.raise_to)
            act(text, player, self._amount(bet[2], line))
        elif words == "checks":
            tally.call(text, player, 0)
        elif fold := _FOLD.fullmatch(words):
            tally.fold(text, player)
            if fold[1]:
                tally.show(text, player, _cards(fold[1], line))
        elif show := _SHOW.fullmatch(words):
            tally.show(text, player, _cards(show[1], line))
        elif words == "mucks hand":
            tally.concede(text, player)
        else:
            return _NOTICE.fullmatch(words) is not None
        return True

    def _take_dealing(self, line: Line) -> bool:
        if line.text == "*** HOLE CARDS ***" and not self.dealt:
            self.dealt = True
        elif dealt := _DEALT.fullmatch(line.text):
            if dealt[1] in self.players:
                self.tally.deal(str(line), self.players[dealt[1]], _cards(dealt[2], line))
            else:
                self.tally.deal_to_nobody(line, _cards(dealt[2], line))
        elif street := _STREET.fullmatch(line.text):
            self.tally.board(str(line), _cards(street[3], line), run=int(street[1] == "SECOND "))
        else:
            return _SHOWDOWN.fullmatch(line.text) is not None
        return True

    def _take_payment(self, line: Line) -> bool:
        if uncalled := _RETURNED.fullmatch(line.text):
            self.tally.returned.append(
                Chips(str(line), self._player(uncalled[2], line), self._amount(uncalled[1], line))
            )
        elif won := _COLLECTED.fullmatch(line.text):
            self.tally.collected.append(Chips(str(line), self._player(won[1], line), self._amount(won[2], line)))
        elif (sold := _CASHED_OUT.fullmatch(line.text)) and sold[1] in self.players:
            raise UnsupportedError(f"{line}: a hand that was sold to the site before its end is not supported")
        else:
            return False
        return True

    def _take_ritual(self, line: Line) -> bool:
        if answer := house.ANSWER.fullmatch(line.text):
            self.tally.moves.append(Answer(str(line), self._player(answer[1], line), on=answer[2] == "agrees"))
        elif rabbit := house.RABBIT.fullmatch(line.text):
            boards = tuple(_cards(cards, line) for cards in rabbit.group(2, 3) if cards is not None)
            self.tally.rabbits.append(Rabbit(str(line), boards))
        elif bounty := house.BOUNTY.fullmatch(line.text):
            net = self._amount(bounty[3], line) * (-1 if bounty[2] == "pays" else 1)
            self.tally.bounties.append(Chips(str(line), self._player(bounty[1], line), net))
        else:
            return False
        return True

    def _player(self, name: str, line: Line) -> int:
        if name not in self.players:
            raise line.unreadable("nobody of this name was dealt in")
        return self.players[name]

    def _amount(self, amount: str, line: Line) -> int:
        return read_amount(amount, line, in_cents=self.tally.game.in_cents)


def _cards(text: str, line: Line) -> tuple[str, ...]:
    cards = tuple(text.split())
    if not cards or not set(cards) <= set(DECK):
        raise line.unreadable("a card is a rank and a suit, such as Ah or Td")
    return cards
