"""Replays recorded hands through the engine, and says whether each was played and paid by the rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from tables import engine
from tables.engine import DECK, UNKNOWN, Act, Action, Entrant, Hand, Recorded, Refusal, Setup, UnknownCards
from tables.history import site_accounts
from tables.history.formats import read_hands
from tables.history.formats.record import BoardCards, HoleCards, Move, Muck, Play, RecordedHand, Show, SkippedHand

Status = Literal["ok", "unfinished", "mismatch", "illegal", "unsupported", "unreadable"]

# What is dealt next, by the number of cards on the board.
NEXT_STREET = {0: ("flop", 3), 3: ("turn", 1), 4: ("river", 1)}


@dataclass(frozen=True, slots=True)
class Verdict:
    hand: str | None  # None when the verdict is on a whole file.
    status: Status
    stacks: tuple[int, ...] | None = None
    to_act: dict[str, int] | None = None
    message: str | None = None
    in_cents: bool = False

    @property
    def passed(self) -> bool:
        return self.status in ("ok", "unfinished", "unsupported")

    def to_json(self) -> dict[str, Any]:
        details = {
            "stacks": self.stacks and list(self.stacks),
            "to_act": self.to_act,
            "message": self.message,
            "unit": "cents" if self.in_cents else None,
        }
        return {"hand": self.hand, "status": self.status} | {key: value for key, value in details.items() if value}


def check_file(
    path: Path, *, encoding: str | None = None, on_doubt: Callable[[], object] | None = None
) -> Iterator[Verdict]:
    for hand in read_hands(path, encoding=encoding, on_doubt=on_doubt):
        if isinstance(hand, SkippedHand):
            yield Verdict(hand.name, hand.status, message=hand.message)
        else:
            yield check_hand(hand)


def check_hand(record: RecordedHand) -> Verdict:
    entrants = [Entrant(player, player, stack) for player, stack in enumerate(record.starting_stacks, start=1)]
    run_twice = any(isinstance(move, BoardCards) and move.run for move in record.moves)
    setup = Setup(
        record.stakes,
        record.positions,
        entrants,
        record.posts,
        recorded=Recorded() if record.accounts else None,
        bomb_pot=record.bomb_pot,
        run_twice=[entrant.seat for entrant in entrants if run_twice],
    )
    if setup.straddled_by not in (None, engine.straddler(Setup(record.stakes, record.positions, entrants))):
        message = "a straddle that leaves its player all-in, or is not under the gun, is not supported"
        return Verdict(record.name, "unsupported", message=message)
    try:
        setup.validate()
    except ValueError as error:
        return Verdict(record.name, "unreadable", message=str(error))
    replay = _Replay(record, setup)
    if fault := site_accounts.wrong_post(record, replay.state):
        return Verdict(record.name, "illegal", message=fault, in_cents=record.in_cents)
    for move in record.moves:
        try:
            replay.take(move)
        except _IllegalMoveError as error:
            return Verdict(record.name, "illegal", message=f"{move.text}: {error}", in_cents=record.in_cents)
    return replay.verdict()


class _IllegalMoveError(Exception):
    pass


class _Replay:
    """Follows a record move by move.

    The engine needs its whole deck at the start, while a record gives its cards late, or never. No bet's legality
    depends on a card, so the betting is played with a stand-in deck and the record's cards are kept beside it. A hand
    that reaches a showdown is then played again with only those cards, and that alone decides who wins.
    """

    def __init__(self, record: RecordedHand, setup: Setup) -> None:
        self.record = record
        self.setup = setup
        self.state = engine.deal(self.setup, DECK, at=0).state
        self.acts: list[Act] = []
        self.holes: dict[int, tuple[str, ...]] = {}
        self.board: list[str] = []
        self.second_run: list[str] = []  # Without the cards that both boards share.
        self.seen: set[str] = set()
        self.shown: list[int] = []
        self.mucked: list[int] = []
        self.ran_out = False  # Whether board cards came after all betting had ended.

    def take(self, move: Move) -> None:
        if isinstance(move, HoleCards):
            self._deal_hole_cards(move)
        elif len(self.holes) < len(self.setup.entrants):
            raise _IllegalMoveError(self._cards_due())
        elif isinstance(move, Play):
            self._play(move)
        elif isinstance(move, BoardCards) and move.run:
            self._deal_second_run(move)
        elif isinstance(move, BoardCards):
            self._deal_board(move)
        elif not self.state.finished:
            raise _IllegalMoveError("cards are shown or mucked only once the betting is over")
        elif move.player in self.mucked:
            raise _IllegalMoveError(f"{self.record.who(move.player)} has already mucked")
        elif isinstance(move, Show):
            self._show(move)
        else:
            self._muck(move)

    def verdict(self) -> Verdict:
        if (accounts := self.record.accounts) and (missing := self._cards_due() or self._turn_due()):
            message = f"{accounts.total_text}: the pot is paid, but {missing}"
            return Verdict(self.record.name, "illegal", message=message, in_cents=self.record.in_cents)
        if missing := self._cards_due():
            return self._unfinished(f"the history stops early: {missing}")
        if (player := self.state.to_act) and (options := engine.options(self.state)):
            to_act = {"player": player, **msgspec.to_builtins(options)}
            return Verdict(self.record.name, "unfinished", to_act=to_act, in_cents=self.record.in_cents)
        if self._showdown_is_due():
            return self._unfinished("the history stops before the showdown is over")
        try:
            end = self._showdown() if len(self.state.live()) > 1 else self.state
        except UnknownCards as error:
            return self._unfinished(str(error))
        return self._compare(end)

    def _deal_hole_cards(self, move: HoleCards) -> None:
        if move.player in self.holes:
            raise _IllegalMoveError(f"{self.record.who(move.player)} already has cards")
        if len(move.cards) != 2:
            raise _IllegalMoveError("a player is dealt two cards")
        self._see(move.cards)
        self.holes[move.player] = move.cards

    def _deal_board(self, move: BoardCards) -> None:
        if len(self.board) == len(self.state.board):
            raise _IllegalMoveError(self._turn_due() or "the hand is over")
        street, size = NEXT_STREET[len(self.board)]
        if len(move.cards) != size:
            raise _IllegalMoveError(f"the {street} is {'one card' if size == 1 else 'three cards'}")
        self._see(move.cards)
        self.board += move.cards
        self.ran_out = self.state.finished

    def _deal_second_run(self, move: BoardCards) -> None:
        if len(self.second_run) + len(move.cards) > self._second_run_size():
            raise _IllegalMoveError("a second board has only the cards that were to come when the betting ended")
        self._see(move.cards)
        self.second_run += move.cards

    def _second_run_size(self) -> int:
        return sum(len(event.cards) for event in self.state.events if isinstance(event, engine.Board) and event.run)

    def _play(self, move: Play) -> None:
        to_act = self.state.to_act
        if self.record.accounts and self._take_without_a_turn(move):
            return
        if to_act is None:
            raise _IllegalMoveError("no more betting is possible" if self._cards_due() else "the hand is over")
        if missing := self._cards_due():
            raise _IllegalMoveError(missing)
        if move.player != to_act:
            raise _IllegalMoveError(f"out of turn: {self.record.who(to_act)} is to act")
        action = Action(move.action)
        if action == Action.CALL and engine.default_action(self.state) == Action.CHECK:
            action = Action.CHECK
        if move.added is not None and (fault := site_accounts.wrong_call(self.record, self.state, move.added)):
            raise _IllegalMoveError(fault)
        act = Act(move.player, action, move.to)
        outcome = engine.step(self.state, act)
        if isinstance(outcome, Refusal):
            in_cents = self.record.accounts and self.record.in_cents and outcome.code == "illegal_amount"
            raise _IllegalMoveError(outcome.worded("{} cents".format) if in_cents else outcome.message)
        self.state = outcome.state
        self.acts.append(act)

    def _take_without_a_turn(self, move: Play) -> bool:
        """Other sites fold an absent player who is all-in, and give a turn to one whom nobody can bet against."""
        player = self.state.player(move.player)
        if player.folded or move.player in self.mucked or len(self._contenders()) < 2:
            return False
        all_in = site_accounts.is_all_in(self.state, move.player)
        if move.action == "fold" and all_in:
            self.mucked.append(move.player)
            return True
        has_acted = any(act.seat == move.player for act in self.acts)
        passed_over = self.state.finished and not (all_in or has_acted or self.board)
        return passed_over and move.added is not None and move.added < self.setup.stakes.big_blind

    def _show(self, move: Show) -> None:
        if len(move.cards) > 2:
            raise _IllegalMoveError("a player holds two cards")
        held = [card for card in self.holes[move.player] if card != UNKNOWN]
        showing = [card for card in move.cards if card != UNKNOWN]
        new = [card for card in showing if card not in held or showing.count(card) > 1]
        if len(held) + len(new) > 2:
            raise _IllegalMoveError(f"{self.record.who(move.player)} was dealt {''.join(self.holes[move.player])}")
        self._see(tuple(new))
        self.holes[move.player] = (*held, *new, UNKNOWN, UNKNOWN)[:2]
        self.shown.append(move.player)

    def _muck(self, move: Muck) -> None:
        if self.state.player(move.player).folded:
            raise _IllegalMoveError(f"{self.record.who(move.player)} has already folded")
        self.mucked.append(move.player)

    def _see(self, cards: tuple[str, ...]) -> None:
        for card in cards:
            if card in self.seen:
                raise _IllegalMoveError(f"{card} is dealt twice")
            if card != UNKNOWN:
                self.seen.add(card)

    def _contenders(self) -> list[int]:
        return [player.seat for player in self.state.live() if player.seat not in self.mucked]

    def _cards_due(self) -> str | None:
        """Which cards the engine has dealt and the record still owes."""
        if len(self.holes) < len(self.setup.entrants):
            player = next(entrant.seat for entrant in self.setup.entrants if entrant.seat not in self.holes)
            return f"player {player} has not been dealt cards"
        if len(self.board) < len(self.state.board) and len(self._contenders()) > 1:
            return f"the {NEXT_STREET[len(self.board)][0]} has not been dealt"
        if len(self.second_run) < self._second_run_size():
            return "the second board has not been dealt"
        return None

    def _turn_due(self) -> str | None:
        return f"{self.record.who(self.state.to_act)} is still to act" if self.state.to_act else None

    def _showdown_is_due(self) -> bool:
        # A recorded result, or a board run out after an all-in, says that the cards were turned over.
        if self.record.finishing_stacks or self.record.accounts or self.ran_out:
            return False
        contenders = self._contenders()
        return len(contenders) > 1 and not set(contenders) <= set(self.shown)

    def _showdown(self) -> Hand:
        contenders = self._contenders()
        concede = self.mucked
        if any(UNKNOWN not in self.holes[player] for player in contenders):
            # A hand that is shown only in part cannot beat one that is shown whole.
            concede = concede + [player for player in self.shown if UNKNOWN in self.holes[player]]
        setup = msgspec.structs.replace(self.setup, recorded=Recorded(concede))
        board = (self.board + [UNKNOWN] * 5)[:5] + self.second_run
        state = engine.deal(setup, engine.stacked_deck(setup, self.holes, board), at=0).state
        for act in self.acts:
            outcome = engine.step(state, act)
            if isinstance(outcome, Refusal):
                raise engine.BrokenInvariant("an action's legality depended on the cards")
            state = outcome.state
        return state

    def _unfinished(self, message: str) -> Verdict:
        return Verdict(self.record.name, "unfinished", message=message, in_cents=self.record.in_cents)

    def _compare(self, end: Hand) -> Verdict:
        record = self.record
        stacks = tuple(end.player(entrant.seat).stack for entrant in self.setup.entrants)
        if fault := site_accounts.wrong_payout(record, end):
            return Verdict(record.name, "mismatch", stacks, message=fault, in_cents=record.in_cents)
        if record.finishing_stacks is None or record.finishing_stacks == stacks:
            return Verdict(record.name, "ok", stacks, in_cents=record.in_cents)
        differences = [
            f"player {player} ends with {played}, not the recorded {recorded}"
            for player, (played, recorded) in enumerate(zip(stacks, record.finishing_stacks, strict=True), start=1)
            if played != recorded
        ]
        return Verdict(record.name, "mismatch", stacks, message="; ".join(differences), in_cents=record.in_cents)
