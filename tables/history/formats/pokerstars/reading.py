"""Reads one PokerStars hand into a recorded hand."""

import re

from tables.engine import DECK, UNKNOWN, SevenDeuce
from tables.history.formats.pokerstars import blinds, house
from tables.history.formats.pokerstars.amounts import AMOUNT, read_amount
from tables.history.formats.pokerstars.heading import Game, Seat, dealt_in, read_button, read_game, read_seats
from tables.history.formats.pokerstars.sections import Line, Section
from tables.history.formats.pokerstars.setting import read_setting
from tables.history.formats.pokerstars.wording import CARDS
from tables.history.formats.record import (
    Accounts,
    Answer,
    BoardCards,
    Chips,
    HoleCards,
    Muck,
    Play,
    Rabbit,
    RecordedHand,
    Setting,
    Show,
    ShowAfter,
    UnsupportedError,
)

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
    title, *lines = section.lines()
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
    reader = _Reader(game, players, button)
    for line in body:
        reader.take(line)
    return reader.record(section.name, lines[end:], read_setting(title, lines[0], players))


class _Reader:
    """Follows the lines between the seats and the summary."""

    def __init__(self, game: Game, seats: list[Seat], button_seat: int) -> None:
        self.game = game
        self.players = {seat.name: player for player, seat in enumerate(seats, start=1)}
        self.stacks = tuple(seat.stack for seat in seats)
        # A dead button acts as if the player before it had it.
        self.button = sum(seat.number <= button_seat for seat in seats) or len(seats)
        self.postings: list[blinds.Posting] = []
        self.dealt = False
        self.forced: blinds.ForcedBets | None = None  # Known once someone acts, or the flop comes.
        unseen = (UNKNOWN,) * game.variant.hole_cards
        self.holes = {player: HoleCards("", player, unseen) for player in self.players.values()}
        self.moves: list[Play | BoardCards | Answer] = []
        self.showdown: list[Show | Muck] = []  # Kept for the end: the site chooses when cards are shown.
        self.rabbits: list[Rabbit] = []
        self.given_up: set[int] = set()
        self.bets: dict[int, int] = {}  # On this street.
        self.staked = [0] * len(seats)
        self.posted: list[Chips] = []
        self.returned: list[Chips] = []
        self.collected: list[Chips] = []
        self.bounties: list[Chips] = []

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
        forced = self._close_posting(opener=None)
        # The lines do not give the bounty's terms, but whoever could afford it paid it in full.
        bounty = max((-line.amount for line in self.bounties), default=0)
        return RecordedHand(
            name=name,
            stakes=forced.stakes,
            positions=forced.positions,
            starting_stacks=self.stacks,
            moves=(*self.holes.values(), *self.moves, *self.showdown, *self.rabbits),
            finishing_stacks=None,
            in_cents=self.game.in_cents,
            posts=forced.posts,
            bomb_pot=forced.bomb_pot,
            names=tuple(self.players),
            accounts=Accounts(
                posted=tuple(self.posted),
                staked=tuple(self.staked),
                returned=tuple(self.returned),
                collected=tuple(self.collected),
                total_text=str(line),
                total_pot=self._amount(total[1], line),
                rake=self._amount(total[2], line),
            ),
            double_board=self._has_double_board(),
            seven_deuce=SevenDeuce(bounty, suited=True) if bounty > 0 else None,
            bounties=tuple(self.bounties),
            setting=setting,
        )

    def _has_double_board(self) -> bool:
        """Its two flops come together, while a second run's comes after the first one's river."""
        streets = [move for move in self.moves if isinstance(move, BoardCards)]
        return [street.run for street in streets[:2]] == [0, 1] or any(len(hunt.boards) > 1 for hunt in self.rabbits)

    def _take_action(self, line: Line, player: int, words: str) -> bool:
        if post := _POST.fullmatch(words):
            self._post(line, blinds.Posting(player, post[1], self._amount(post[2], line)))
        elif bet := _BET.fullmatch(words):
            self._bet(line, player, bet[1], self._amount(bet[2], line))
        elif words == "checks":
            self._bet(line, player, "calls", 0)
        elif fold := _FOLD.fullmatch(words):
            if self.staked[player - 1] < self.stacks[player - 1]:  # An absent all-in player folds without a turn.
                self._close_posting(opener=player)
            self.moves.append(Play(str(line), player, "fold"))
            self.given_up.add(player)
            if fold[1]:
                self._show(line, player, _cards(fold[1], line))
        elif show := _SHOW.fullmatch(words):
            self._show(line, player, _cards(show[1], line))
        elif words == "mucks hand":
            self._concede(line, player)
        else:
            return _NOTICE.fullmatch(words) is not None
        return True

    def _take_dealing(self, line: Line) -> bool:
        if line.text == "*** HOLE CARDS ***" and not self.dealt:
            self.dealt = True
        elif dealt := _DEALT.fullmatch(line.text):
            player = self._player(dealt[1], line)
            self.holes[player] = HoleCards(str(line), player, _cards(dealt[2], line))
        elif street := _STREET.fullmatch(line.text):
            self._close_posting(opener=None)
            self.moves.append(BoardCards(str(line), _cards(street[3], line), run=int(street[1] == "SECOND ")))
            self.bets = {}
        else:
            return _SHOWDOWN.fullmatch(line.text) is not None
        return True

    def _take_payment(self, line: Line) -> bool:
        if uncalled := _RETURNED.fullmatch(line.text):
            self.returned.append(Chips(str(line), self._player(uncalled[2], line), self._amount(uncalled[1], line)))
        elif won := _COLLECTED.fullmatch(line.text):
            self.collected.append(Chips(str(line), self._player(won[1], line), self._amount(won[2], line)))
        elif (sold := _CASHED_OUT.fullmatch(line.text)) and sold[1] in self.players:
            raise UnsupportedError(f"{line}: a hand that was sold to the site before its end is not supported")
        else:
            return False
        return True

    def _take_ritual(self, line: Line) -> bool:
        if answer := house.ANSWER.fullmatch(line.text):
            self.moves.append(Answer(str(line), self._player(answer[1], line), on=answer[2] == "agrees"))
        elif rabbit := house.RABBIT.fullmatch(line.text):
            boards = tuple(_cards(cards, line) for cards in rabbit.group(2, 3) if cards is not None)
            self.rabbits.append(Rabbit(str(line), boards))
        elif bounty := house.BOUNTY.fullmatch(line.text):
            net = self._amount(bounty[3], line) * (-1 if bounty[2] == "pays" else 1)
            self.bounties.append(Chips(str(line), self._player(bounty[1], line), net))
        else:
            return False
        return True

    def _post(self, line: Line, posting: blinds.Posting) -> None:
        if self.dealt or self.forced:
            raise line.unreadable("blinds and antes come before *** HOLE CARDS ***")
        self.postings.append(posting)
        self.posted.append(Chips(str(line), posting.player, posting.amount))
        self.staked[posting.player - 1] += posting.amount

    def _close_posting(self, opener: int | None) -> blinds.ForcedBets:
        if self.forced is None:
            self.forced = blinds.forced_bets(self.game, self.stacks, self.button, self.postings, opener)
            self.bets = dict(self.forced.bets)
        return self.forced

    def _bet(self, line: Line, player: int, verb: str, amount: int) -> None:
        self._close_posting(opener=player)
        before = self.bets.get(player, 0)
        to = self.bets[player] = amount if verb.startswith("raises") else before + amount
        self.staked[player - 1] += to - before
        if verb == "calls":
            self.moves.append(Play(str(line), player, "call", added=amount))
        else:
            self.moves.append(Play(str(line), player, "raise", to))

    def _show(self, line: Line, player: int, cards: tuple[str, ...]) -> None:
        self.showdown.append((ShowAfter if player in self.given_up else Show)(str(line), player, cards))
        if len(cards) < self.game.variant.hole_cards:
            self._concede(line, player)

    def _concede(self, line: Line, player: int) -> None:
        if player not in self.given_up:
            self.given_up.add(player)
            self.showdown.append(Muck(str(line), player))

    def _player(self, name: str, line: Line) -> int:
        if name not in self.players:
            raise line.unreadable("nobody of this name was dealt in")
        return self.players[name]

    def _amount(self, amount: str, line: Line) -> int:
        return read_amount(amount, line, in_cents=self.game.in_cents)


def _cards(text: str, line: Line) -> tuple[str, ...]:
    cards = tuple(text.split())
    if not cards or not set(cards) <= set(DECK):
        raise line.unreadable("a card is a rank and a suit, such as Ah or Td")
    return cards
