"""Writes a hand as PHH. The standard fields say all that they can, and those that start with `_` say the rest."""

import re
from collections.abc import Iterator
from datetime import time
from decimal import Decimal

from accounts.words.phrases import phrase
from tables import engine
from tables.engine import Action, AnteKind, Limit, PostKind, Setup
from tables.history.formats.exported import ExportedHand, Inexpressible
from tables.history.formats.phh.forced_bets import usual_big_blind_index
from tables.history.formats.phh.house import NO, YES
from tables.history.formats.phh.variants import write_code

# Besides what TOML forbids: a run of apostrophes, which could pass for the start of a multi-line string.
_TO_ESCAPE = re.compile(r"""["\\]|'(?=')|[^ -~]""")

Value = bool | int | Decimal | str | time | list[int] | list[Decimal] | list[str]
Fields = dict[str, Value]


def write(hand: ExportedHand) -> str:
    """The text of a .phh file, which is also the body of a table in a .phhs file."""
    return "".join(f"{key} = {_toml(value)}\n" for key, value in _Writer(hand).fields().items())


class _Writer:
    def __init__(self, hand: ExportedHand) -> None:
        self.hand = hand
        self.setup: Setup = hand.events_of(engine.Started)[0].setup
        self.entrants = self.setup.dealing_order()
        self.seats = [entrant.seat for entrant in self.entrants]
        self.decimals = hand.decimals if hand.currency else 0
        self.second_board = hand.own_board_cards(run=1)
        self.shown_after = hand.shown_after()
        # PokerKit takes a show after the hand only from a winner who was not called, and only of all their cards.
        folded = {act.seat for act in hand.events_of(engine.Acted) if act.action == Action.FOLD}
        winner, *callers = (seat for seat in self.seats if seat not in folded)
        shows_all = not callers and len(self.shown_after.get(winner, ())) == self.setup.variant.hole_cards
        self.winners_show = {winner: self.shown_after.pop(winner)} if shows_all else {}

    def fields(self) -> Fields:
        ended, nets = self.hand.events_of(engine.Ended)[0], self.hand.bounty_nets()
        finishing = {final.seat: final.stack + nets.get(final.seat, 0) for final in ended.stacks}
        return {
            "variant": write_code(self.setup.variant, self.setup.stakes.limit),
            **(self._bomb_pot() if self.setup.bomb_pot else self._forced_bets()),
            **self._bet_sizes(),
            "starting_stacks": [self._amount(entrant.stack) for entrant in self.entrants],
            "actions": list(self._actions()),
            "finishing_stacks": [self._amount(finishing[seat]) for seat in self.seats],
            **self._boards(),
            **self._rituals(),
            **({"_site_rules": True} if self.setup.recorded else {}),
            **self._description(),
        }

    def _amount(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.decimals)

    def _bomb_pot(self) -> Fields:
        return {
            "ante_trimming_status": True,
            "antes": [self._amount(self.setup.bomb_pot)] * len(self.seats),
            "blinds_or_straddles": [0] * len(self.seats),
            "_bomb_pot": True,
        }

    def _forced_bets(self) -> Fields:
        """Amounts are what was due, also from a player who had less."""
        stakes, positions, posts = self.setup.stakes, self.setup.positions, self.setup.posts
        seats = self.seats[::-1] if len(self.seats) == 2 else self.seats
        big = seats.index(positions.big_blind)
        if positions.small_blind in seats and seats.index(positions.small_blind) != big - 1:
            raise Inexpressible(
                "PHH needs the small blind to sit just before the big blind",
                phrase("phh_blinds_apart", "PHH needs the small blind to sit just before the big blind."),
            )
        if self.setup.straddled_by == positions.small_blind:
            raise Inexpressible(
                "PHH has no way to write a straddle by the small blind",
                phrase("phh_small_blind_straddle", "PHH has no way to write a straddle by the small blind."),
            )

        live = {positions.small_blind: stakes.small_blind}
        live |= {seat: -stakes.big_blind for seat, kind in posts if kind == PostKind.LIVE_BIG_BLIND}
        live |= {seat: stakes.straddle for seat, kind in posts if kind == PostKind.STRADDLE}
        live[positions.big_blind] = stakes.big_blind
        blinds = tuple(live.get(seat, 0) for seat in seats)
        dead = [stakes.small_blind if (seat, PostKind.DEAD_SMALL_BLIND) in posts else 0 for seat in seats]
        everyone_antes = stakes.ante_kind == AnteKind.EACH
        antes = [stakes.ante if everyone_antes or seat == positions.big_blind else 0 for seat in seats]

        fields: Fields = {
            # Trimming would hand back dead money that nobody matched.
            "ante_trimming_status": everyone_antes and not any(dead),
            "antes": [self._amount(ante + blind) for ante, blind in zip(antes, dead, strict=True)],
            "blinds_or_straddles": [self._amount(blind) for blind in blinds],
        }
        if any(dead):
            fields["_dead_blinds"] = [self._amount(blind) for blind in dead]
        if not big or blinds[big - 1] <= 0:
            fields["_small_blind"] = self._amount(stakes.small_blind)
        if big != usual_big_blind_index(blinds):
            fields["_big_blind_player"] = self.seats.index(positions.big_blind) + 1
        return fields

    def _bet_sizes(self) -> Fields:
        stakes = self.setup.stakes
        if stakes.limit != Limit.FIXED_LIMIT:
            return {"min_bet": self._amount(stakes.min_bet or stakes.big_blind)}
        small_bet = stakes.small_bet or stakes.big_blind
        return {"small_bet": self._amount(small_bet), "big_bet": self._amount(stakes.big_bet or 2 * small_bet)}

    def _actions(self) -> Iterator[str]:
        players = {seat: f"p{number}" for number, seat in enumerate(self.seats, start=1)}
        unseen = [engine.UNKNOWN] * self.setup.variant.hole_cards
        board = self.hand.own_board_cards(run=0)
        shared = board[: len(board) - len(self.second_board)]
        for event in self.hand.until_the_end():
            match event:
                case engine.Dealt():
                    yield f"d dh {players[event.seat]} {''.join(event.cards or unseen)}"
                case engine.Board(run=0):
                    is_shared = not self.second_board or event.cards[0] in shared
                    yield f"d db {''.join(event.cards)}{'' if is_shared else ' # the first of two boards'}"
                case engine.Acted(action=Action.RAISE):
                    yield f"{players[event.seat]} cbr {self._amount(event.to)}"
                case engine.Acted():
                    yield f"{players[event.seat]} {'f' if event.action == Action.FOLD else 'cc'}"
                case engine.Shown():
                    yield f"{players[event.seat]} sm {''.join(event.cards)}"
                case engine.Mucked():
                    yield f"{players[event.seat]} sm"
        yield from (f"{players[seat]} sm {''.join(cards)}" for seat, cards in self.winners_show.items())

    def _boards(self) -> Fields:
        fields: Fields = {}
        if self.setup.double_board:
            fields["_double_board"] = True
        if answers := {answer.seat: YES if answer.on else NO for answer in self.hand.events_of(engine.Answered)}:
            fields["_run_twice_answers"] = [answers.get(seat, "") for seat in self.seats]
        if self.second_board:
            fields["_second_board"] = "".join(self.second_board)
        return fields

    def _rituals(self) -> Fields:
        fields: Fields = {}
        if self.shown_after:
            fields["_shown_after"] = ["".join(self.shown_after.get(seat, ())) for seat in self.seats]
        if rabbits := self.hand.events_of(engine.Rabbit):
            fields["_rabbit"] = ["".join(rabbit.cards) for rabbit in rabbits]
            if rabbits[0].seat != engine.NOBODY:
                fields["_rabbit_player"] = self.seats.index(rabbits[0].seat) + 1
        if bounty := self.setup.seven_deuce:
            fields |= {"_seven_deuce": self._amount(bounty.amount), "_seven_deuce_suited": bounty.suited}
        if nets := self.hand.bounty_nets():
            fields["_seven_deuce_net"] = [self._amount(nets.get(seat, 0)) for seat in self.seats]
        return fields

    def _description(self) -> Fields:
        hand, started = self.hand, self.hand.started_at
        fields: Fields = {
            "players": [hand.names[seat] for seat in self.seats],
            "seats": self.seats,
            "seat_count": hand.table_size,
            "table": hand.table_name,
            "hand": hand.number,
            "year": started.year,
            "month": started.month,
            "day": started.day,
            "time": started.time().replace(microsecond=0),
            "time_zone": "UTC",
        }
        if hand.tournament_id is not None:
            fields["_tournament"] = hand.tournament_id
        if hand.level:
            fields["level"] = hand.level
        if hand.currency:
            fields |= {"currency": hand.currency, "_decimals": self.decimals}
        return fields


def _toml(value: Value) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str):
        return f'"{_TO_ESCAPE.sub(_escape, value)}"'
    return str(value).lower()


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character.isprintable() and not character.isascii():
        return character
    return f"\\u{ord(character):04X}" if character <= "\uffff" else f"\\U{ord(character):08X}"
