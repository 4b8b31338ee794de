"""Follows a recorded hand through the engine, move by move."""

import msgspec

from tables import engine
from tables.engine import DECK, UNKNOWN, Act, Action, Hand, Recorded, Refusal, Setup, Step
from tables.history import site_accounts
from tables.history.formats.record import (
    Answer,
    BoardCards,
    HoleCards,
    Move,
    Muck,
    Play,
    Rabbit,
    RecordedHand,
    Show,
    ShowAfter,
)
from tables.history.recorded_cards import IllegalMoveError, RecordedCards, counted

# What is dealt next, by the number of cards on the board.
NEXT_STREET = {0: ("flop", 3), 3: ("turn", 1), 4: ("river", 1)}


class RecordedPlay:
    """The engine needs its whole deck at the start, while a record gives its cards late, or never.

    No bet's legality depends on a card, so the betting is played with a stand-in deck and the record's cards are kept
    beside it. A hand with a showdown or a bounty is then played again with only those cards, and that alone decides
    who is paid.
    """

    def __init__(self, record: RecordedHand, setup: Setup) -> None:
        self.record = record
        self.setup = setup
        self.state = engine.deal(self.setup, DECK, at=0).state
        self.cards = RecordedCards(record, setup.variant.hole_cards)
        self.undealt = len(setup.entrants)  # Players.
        self.acts: list[Act] = []
        self.mucked: list[int] = []
        self.ran_out = False  # Whether board cards came after all betting had ended.

    def take(self, move: Move) -> None:
        """Raises IllegalMoveError."""
        if isinstance(move, HoleCards):
            self.cards.deal_hole(move)
            self.undealt -= 1
        elif self.undealt:
            raise IllegalMoveError(self.cards_due())
        elif isinstance(move, Play):
            self._play(move)
        elif isinstance(move, BoardCards):
            (self._deal_second_board if move.run else self._deal_board)(move)
        elif isinstance(move, Answer):
            self._answer(move)
        elif isinstance(move, Rabbit):
            self._hunt(move)
        else:
            self._show_or_muck(move)

    def cards_due(self) -> str | None:
        """Which hole cards, or cards of the first board, the engine has dealt and the record still owes."""
        cards = self.cards
        if self.undealt:
            player = next(entrant.seat for entrant in self.setup.entrants if entrant.seat not in cards.holes)
            return f"player {player} has not been dealt cards"
        if len(cards.board) < len(self.state.board) and len(self._contenders()) > 1:
            return f"the {NEXT_STREET[len(cards.board)][0]} has not been dealt"
        return None

    def second_board_due(self) -> str | None:
        """A record may give it street by street, or all at the end."""
        size = len(self.cards.board) if self.setup.double_board else self._second_board_size()
        return "the second board has not been dealt" if len(self.cards.second_board) < size else None

    def turn_due(self) -> str | None:
        return f"{self.record.who(self.state.to_act)} is still to act" if self.state.to_act else None

    def showdown_is_due(self) -> bool:
        # A recorded result, or a board run out after an all-in, says that the cards were turned over.
        if self.record.finishing_stacks or self.record.accounts or self.ran_out:
            return False
        contenders = self._contenders()
        return len(contenders) > 1 and not set(contenders) <= set(self.cards.shown)

    def end(self) -> Hand:
        """The hand as the rules pay it. Raises UnknownCards if that depends on a card that the record lacks."""
        if len(self.state.live()) == 1 and not self.record.bounties:
            return self.state
        return self._play_again(self._conceding(), at=0)

    def as_seen(self, at: int) -> Hand:
        """The ended hand with only the record's cards, of which the table sees those that the record shows."""
        conceding = self._conceding()
        state = self._play_again(conceding, at)
        contenders = [player for player in self._contenders() if player not in conceding]
        unseen = [player for player in contenders if state.player(player).shown and not self.cards.all_shown(player)]
        # A hand that beat another was seen, even if the record has no line for that. One that won nothing need not
        # have been, and nor need one that everyone else gave way to.
        if hidden := [player for player in unseen if len(contenders) == 1 or not state.player(player).won]:
            state = self._play_again(conceding + hidden, at)
        for player, cards in self.cards.shown.items():
            state = _unless_refused(state, engine.show_cards(state, player, list(cards), at=at))
        if self.cards.rabbits:
            state = _unless_refused(state, engine.hunt_rabbit(state, engine.NOBODY, at=at))
        return state

    def _play_again(self, conceding: list[int], at: int) -> Hand:
        setup = msgspec.structs.replace(self.setup, recorded=Recorded(conceding), seven_deuce=self.record.seven_deuce)
        state = engine.deal(setup, self.cards.deck(setup), at=at).state
        for act in self.acts:
            outcome = engine.step(state, msgspec.structs.replace(act, at=at) if at else act)
            if isinstance(outcome, Refusal):
                raise engine.BrokenInvariant("an action's legality depended on the cards")
            state = outcome.state
        return self._with_bounty_claimed(state, at) if self.record.bounties else state

    def _conceding(self) -> list[int]:
        holes = self.cards.holes
        if any(UNKNOWN not in holes[player] for player in self._contenders()):
            # A hand that is shown only in part cannot beat one that is shown whole.
            return self.mucked + [player for player in self.cards.shown if UNKNOWN in holes[player]]
        return self.mucked

    def _with_bounty_claimed(self, state: Hand, at: int) -> Hand:
        """A showdown pays it by itself. A winner who was not called has to show for it."""
        winner = engine.bounty_winner(state)
        if winner is None or self.cards.shown.get(winner.seat) != set(winner.cards):
            return state
        shown = engine.show_cards(state, winner.seat, at=at)
        # Someone may have left before the cards were shown, but then the others' lines add up without them.
        lines = self.record.bounties
        unnamed = {player.seat for player in state.players} - {line.player for line in lines}
        gone = () if sum(line.amount for line in lines) else unnamed
        paid = shown if isinstance(shown, Refusal) else engine.collect_bounty(shown.state, gone=gone, at=at)
        return _unless_refused(state, paid)

    def _deal_board(self, move: BoardCards) -> None:
        dealt = len(self.cards.board)
        if dealt == len(self.state.board):
            raise IllegalMoveError(self.turn_due() or "the hand is over")
        street, size = NEXT_STREET[dealt]
        if len(move.cards) != size:
            raise IllegalMoveError(f"the {street} is {counted(size)}")
        self.cards.deal_board(move.cards, run=0)
        self.ran_out = self.state.finished

    def _deal_second_board(self, move: BoardCards) -> None:
        if len(self.cards.second_board) + len(move.cards) > self._second_board_size():
            raise IllegalMoveError(
                "the second board has as many cards as the first"
                if self.setup.double_board
                else "a second board has only the cards that were to come when the betting ended"
            )
        self.cards.deal_board(move.cards, run=1)

    def _second_board_size(self) -> int:
        if len(self.state.boards) == 1:
            return 0
        return sum(len(event.cards) for event in self.state.events if isinstance(event, engine.Board) and event.run)

    def _play(self, move: Play) -> None:
        to_act = self.state.to_act
        if self.record.accounts and self._take_without_a_turn(move):
            return
        if to_act is None:
            raise IllegalMoveError("no more betting is possible" if self.cards_due() else "the hand is over")
        if missing := self.cards_due():
            raise IllegalMoveError(missing)
        if move.player != to_act:
            raise IllegalMoveError(f"out of turn: {self.record.who(to_act)} is to act")
        action = Action(move.action)
        if action == Action.RAISE and self.record.accounts and site_accounts.calls_an_all_in(self.state, move.to):
            action = Action.CALL
        if action == Action.CALL and engine.default_action(self.state) == Action.CHECK:
            action = Action.CHECK
        if move.added is not None and (fault := site_accounts.wrong_call(self.record, self.state, move.added)):
            raise IllegalMoveError(fault)
        act = Act(move.player, action, move.to)
        outcome = engine.step(self.state, act)
        if isinstance(outcome, Refusal):
            in_cents = self.record.accounts and self.record.in_cents and outcome.code == "illegal_amount"
            raise IllegalMoveError(outcome.worded("{} cents".format) if in_cents else outcome.message)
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
        passed_over = self.state.finished and not (all_in or has_acted or self.cards.board)
        return passed_over and move.added is not None and move.added < self.setup.stakes.big_blind

    def _answer(self, move: Answer) -> None:
        kinds = [type(event) for event in self.state.events]
        hands_went_up_first = engine.Shown in kinds and engine.Board in kinds[kinds.index(engine.Shown) :]
        if not hands_went_up_first or self.setup.double_board:
            raise IllegalMoveError("running it twice takes one board, cards to come, and no more betting")
        self._require_live(move.player)
        if not move.on and self.setup.run_twice:
            raise IllegalMoveError("it is run twice only if everyone agrees")

    def _hunt(self, move: Rabbit) -> None:
        if missing := self.turn_due() or self.cards_due():
            raise IllegalMoveError(f"a rabbit hunt comes after the hand, but {missing}")
        self.cards.hunt(move)

    def _show_or_muck(self, move: Show | Muck) -> None:
        if not self.state.finished:
            raise IllegalMoveError("cards are shown or mucked only once the betting is over")
        if move.player in self.mucked and not isinstance(move, ShowAfter):
            raise IllegalMoveError(f"{self.record.who(move.player)} has already mucked")
        if isinstance(move, Show):
            self.cards.show(move)
        else:
            self._require_live(move.player)
            self.mucked.append(move.player)

    def _require_live(self, player: int) -> None:
        if self.state.player(player).folded:
            raise IllegalMoveError(f"{self.record.who(player)} has already folded")

    def _contenders(self) -> list[int]:
        return [player.seat for player in self.state.live() if player.seat not in self.mucked]


def _unless_refused(state: Hand, outcome: Step | Refusal) -> Hand:
    return state if isinstance(outcome, Refusal) else outcome.state
