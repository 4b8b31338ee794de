"""Reads one OHH hand into a recorded hand. It is a site's hand like those of PokerStars text, and is tallied alike."""

import re
from dataclasses import replace
from decimal import Decimal

import msgspec

from tables.engine import UNKNOWN, SevenDeuce
from tables.history.formats.ohh import heading
from tables.history.formats.ohh.heading import read_cards, verb_of
from tables.history.formats.ohh.objects import Action, Document, Hand, Round, Verb
from tables.history.formats.ohh.sections import Section
from tables.history.formats.pokerstars import blinds
from tables.history.formats.pokerstars.heading import Seat
from tables.history.formats.pokerstars.tally import Tally
from tables.history.formats.record import (
    Answer,
    Chips,
    Rabbit,
    RecordedHand,
    UnreadableError,
    UnsupportedError,
    excerpt,
)

_GAME_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^"\\,}\s][^"\\,}\n]{0,59})')
_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}
_POSTS = {
    Verb.ANTE: blinds.ANTE,
    Verb.SMALL_BLIND: blinds.SMALL,
    Verb.BIG_BLIND: blinds.BIG,
    Verb.STRADDLE: blinds.STRADDLE,
    Verb.EXTRA_BLIND: blinds.BIG,
    Verb.DEAD_BLIND: blinds.SMALL,
}


def name_of(text: str) -> str | None:
    """From the text, so that a broken hand has its name too."""
    number = _GAME_NUMBER.search(text)
    return number[1].strip() if number and number[1] != "null" else None


def read_hand(name: str, section: Section) -> RecordedHand:
    if section.fault:
        raise UnreadableError(section.fault)
    try:
        hand = msgspec.convert(section.value, Document, strict=False).ohh
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UnreadableError(f"this is not Open Hand History: {excerpt(str(error), 200)}") from None
    return _Reader(hand, section.first_line).record(name)


class _Reader:
    def __init__(self, hand: Hand, line: int) -> None:
        self.hand = hand
        self.line = line
        self.scale = heading.read_scale(hand)
        game = heading.read_game(hand, self.scale)
        self.players = heading.dealt_in(hand)
        self.numbers = {player.id: number for number, player in enumerate(self.players, start=1)}
        seats = [Seat(p.seat, p.name, self._chips(p.starting_stack, "starting_stack"), False) for p in self.players]
        self.tally = Tally(game, seats, hand.dealer_seat)
        self.tally.coarse = hand.decimals is None
        self.small_blind = self._chips(hand.small_blind_amount, "small_blind_amount")
        self.big_blind = self._chips(hand.big_blind_amount, "big_blind_amount")
        self.streets: list[str] = []

    def record(self, name: str) -> RecordedHand:
        hand, tally = self.hand, self.tally
        self._take_posts()
        for street in hand.rounds:
            self._take_board(street)
            for action in street.actions or ():
                self._take_action(action, street)
        self._take_rituals()
        total, rake = self._take_pots()
        tally.concede_unshown()
        setting = heading.read_setting(hand, self.players, self.line)
        record = tally.record(name, setting, f"line {self.line}: pots", total, rake)
        terms = hand.seven_deuce
        return replace(
            record,
            stakes=msgspec.structs.replace(record.stakes, small_blind=self.small_blind),
            double_board=hand.double_board or record.double_board,
            seven_deuce=SevenDeuce(self._chips(terms.amount, "_seven_deuce"), terms.suited) if terms else None,
        )

    def _take_posts(self) -> None:
        """The blinds that are in position first, as in PokerStars text."""
        posts = [(verb, action) for action in heading.actions_of(self.hand) if (verb := verb_of(action)) in _POSTS]
        for verb, action in sorted(posts, key=lambda post: list(_POSTS).index(post[0])):
            player, what = self._player(action.player_id), _POSTS[verb]
            amount = self._chips(action.amount, verb)
            if verb in (Verb.EXTRA_BLIND, Verb.DEAD_BLIND) and amount > self.big_blind:
                what = blinds.BOTH
            if amount:
                self.tally.post(self._text("Preflop", player, action), blinds.Posting(player, what, amount))

    def _take_board(self, street: Round) -> None:
        name = street.street.strip().lower()
        if name in ("preflop", "showdown"):
            return
        if name not in _BOARD_SIZES:
            raise UnreadableError(f"{excerpt(street.street)} is not Preflop, Flop, Turn, River or Showdown")
        if (run := self.streets.count(name)) > 1:
            raise UnsupportedError("a hand with more than two boards is not supported")
        cards = read_cards(street.cards)
        if not cards and not street.actions:
            return  # Some files list the streets that never came.
        self.streets.append(name)
        if name != "flop" and len(cards) == _BOARD_SIZES[name]:
            cards = cards[-1:]  # And some give the whole board so far.
        self.tally.board(f"line {self.line}: {street.street} {excerpt(' '.join(cards))}", cards, run)

    def _take_action(self, action: Action, street: Round) -> None:
        verb, tally = verb_of(action), self.tally
        if verb in (Verb.ADD_TO_POT, Verb.ADJUSTMENT):
            if action.amount:
                raise UnsupportedError(f"{verb}: chips that come from no bet are not supported")
            return
        if verb in _POSTS or verb in heading.AWAY_FROM_THE_HAND:
            return
        player = self._player(action.player_id)
        text = self._text(street.street, player, action)
        cards = read_cards(action.cards)
        known = tuple(card for card in cards if card != UNKNOWN)
        if verb == Verb.SHOW:
            if shown := known if cards else tally.known_cards(player):
                tally.show(text, player, shown)
            return
        if verb == Verb.DEALT and known:
            tally.deal(text, player, cards)
        elif len(known) == tally.game.variant.hole_cards and not tally.known_cards(player):
            tally.deal(text, player, known)  # Cards that are folded or mucked were not shown.
        if verb == Verb.MUCK:
            tally.concede(text, player)
        elif verb == Verb.FOLD:
            tally.fold(text, player)
        elif verb in (Verb.CHECK, Verb.CALL):
            tally.call(text, player, self._chips(action.amount, verb) if verb == Verb.CALL else 0)
        elif verb in (Verb.BET, Verb.RAISE):
            tally.bet(text, player, self._chips(action.amount, verb))

    def _take_rituals(self) -> None:
        hand, tally, place = self.hand, self.tally, f"line {self.line}"
        for answer in hand.answers:
            tally.moves.append(Answer(f"{place}: _run_twice_answers", self._player(answer.player_id), answer.agrees))
        if hand.rabbit:
            tally.rabbits.append(Rabbit(f"{place}: _rabbit", tuple(map(read_cards, hand.rabbit.boards))))
        for net in hand.seven_deuce.nets if hand.seven_deuce else ():
            amount = self._chips(net.amount.copy_abs(), "_seven_deuce") * (-1 if net.amount.is_signed() else 1)
            tally.bounties.append(Chips(f"{place}: _seven_deuce", self._player(net.player_id), amount))

    def _take_pots(self) -> tuple[int, int]:
        """Their total, and what the site took of it."""
        pots, tally = self.hand.pots, self.tally
        for win in (win for pot in pots for win in pot.player_wins):
            if win.cashout_amount:
                raise UnsupportedError("a hand that was sold to the site before its end is not supported")
            if amount := self._chips(win.win_amount, "win_amount"):
                player = self._player(win.player_id)
                text = f"line {self.line}: win_amount {excerpt(str(win.win_amount))}"
                tally.collected.append(Chips(text, player, amount))
        total = sum(self._chips(pot.amount, "a pot") for pot in pots)
        rake = sum(self._chips(pot.rake, "rake") + self._chips(pot.jackpot, "jackpot") for pot in pots)
        return total - tally.take_back_uncalled(total), rake

    def _player(self, player_id: int | None) -> int:
        if player_id not in self.numbers:
            raise UnreadableError(f"no player who was dealt in has the id {excerpt(str(player_id))}")
        return self.numbers[player_id]

    def _chips(self, amount: Decimal | None, where: str) -> int:
        return heading.chips(amount, self.scale, where)

    def _text(self, street: str, player: int, action: Action) -> str:
        words = f"{street}, {self.players[player - 1].name}: {action.action} {action.amount or ''}"
        return f"line {self.line}: {excerpt(words.strip(), 80)}"
