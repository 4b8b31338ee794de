"""Gathers a site's hand, as its file tells it step by step, into a recorded hand with that site's accounts."""

from collections import Counter
from collections.abc import Sequence

from tables.engine import UNKNOWN, SevenDeuce
from tables.history.formats.pokerstars import blinds
from tables.history.formats.pokerstars.heading import Game, Seat
from tables.history.formats.pokerstars.sections import Line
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
)


class Tally:
    """Each `text` is the file's own words, for messages."""

    def __init__(self, game: Game, seats: Sequence[Seat], button_seat: int) -> None:
        self.game = game
        self.names = tuple(seat.name for seat in seats)
        self.stacks = tuple(seat.stack for seat in seats)
        # A dead button acts as if the player before it had it.
        self.button = sum(seat.number <= button_seat for seat in seats) or len(seats)
        self.postings: list[blinds.Posting] = []
        self.forced: blinds.ForcedBets | None = None  # Known once someone acts, or the flop comes.
        unseen = (UNKNOWN,) * game.variant.hole_cards
        self.holes = {player: HoleCards("", player, unseen) for player in range(1, len(seats) + 1)}
        self.moves: list[Play | BoardCards | Answer] = []
        self.showdown: list[Show | Muck] = []  # Kept for the end: the site chooses when cards are shown.
        self.shown: dict[int, set[str]] = {}
        self.rabbits: list[Rabbit] = []
        self.given_up: set[int] = set()
        self.bets: dict[int, int] = {}  # On this street.
        self.earlier_bets: Counter[int] = Counter()
        self.staked = [0] * len(seats)
        self.posted: list[Chips] = []
        self.returned: list[Chips] = []
        self.collected: list[Chips] = []
        self.bounties: list[Chips] = []
        self.coarse = False  # Whether its money may be a converter's name for chips, which are not split to the cent.

    def post(self, text: str, posting: blinds.Posting) -> None:
        self.postings.append(posting)
        self.posted.append(Chips(text, posting.player, posting.amount))
        self.staked[posting.player - 1] += posting.amount

    def deal(self, text: str, player: int, cards: tuple[str, ...]) -> None:
        self.holes[player] = HoleCards(text, player, cards)

    def deal_to_nobody(self, line: Line, cards: tuple[str, ...]) -> None:
        raise line.unreadable("nobody of this name was dealt in")

    def known_cards(self, player: int) -> tuple[str, ...]:
        return tuple(card for card in self.holes[player].cards if card != UNKNOWN)

    def board(self, text: str, cards: tuple[str, ...], run: int) -> None:
        self._close_posting(opener=None)
        self.moves.append(BoardCards(text, cards, run))
        self.earlier_bets.update(self.bets)
        self.bets = {}

    def fold(self, text: str, player: int) -> None:
        if self.staked[player - 1] < self.stacks[player - 1]:  # An absent all-in player folds without a turn.
            self._close_posting(opener=player)
        self.moves.append(Play(text, player, "fold"))
        self.given_up.add(player)

    def call(self, text: str, player: int, added: int) -> None:
        """A check adds nothing."""
        self._put_in(player, added)
        self.moves.append(Play(text, player, "call", added=added))

    def bet(self, text: str, player: int, added: int) -> None:
        self.moves.append(Play(text, player, "raise", self._put_in(player, added)))

    def raise_to(self, text: str, player: int, to: int) -> None:
        self._close_posting(opener=player)
        self.bet(text, player, to - self.bets.get(player, 0))

    def show(self, text: str, player: int, cards: tuple[str, ...]) -> None:
        self.showdown.append((ShowAfter if player in self.given_up else Show)(text, player, cards))
        self.shown.setdefault(player, set()).update(cards)

    def concede(self, text: str, player: int) -> None:
        if player not in self.given_up:
            self.given_up.add(player)
            self.showdown.append(Muck(text, player))

    def concede_unshown(self) -> None:
        """For files that have no line for a muck. A hand that is not shown is compared only if the file knows it."""
        live = [player for player in self.holes if player not in self.given_up]
        unshown = [player for player in live if not self._has_shown(player)]
        paid = {line.player for line in self.collected}
        # The last to give up a side pot keeps it.
        for player in sorted(unshown, key=paid.__contains__) if len(live) > 1 else ():
            signs = (UNKNOWN in self.holes[player].cards, player not in paid, len(unshown) < len(live))
            if sum(signs) >= 2:
                self.concede("", player)

    def take_back_uncalled(self, total_pot: int) -> int:
        """Some sites count a bet that nobody called in the pot, and in what its player wins. Gives that amount."""
        self._close_posting(opener=None)
        (top, most), (_, next_most), *_ = *(self.earlier_bets + Counter(self.bets)).most_common(2), (0, 0), (0, 0)
        uncalled = most - next_most
        if (
            total_pot != sum(self.staked)
            or sum(line.amount for line in self.collected if line.player == top) < uncalled
        ):
            return 0
        if uncalled:
            self.collected.append(Chips("", top, -uncalled))
        return uncalled

    def record(self, name: str, setting: Setting, total_text: str, total_pot: int, rake: int) -> RecordedHand:
        forced = self._close_posting(opener=None)
        for move in list(self.showdown):
            if isinstance(move, Show) and not self._has_shown(move.player):
                self.concede(move.text, move.player)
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
            names=self.names,
            accounts=Accounts(
                posted=tuple(self.posted),
                staked=tuple(self.staked),
                returned=tuple(self.returned),
                collected=tuple(self.collected),
                total_text=total_text,
                total_pot=total_pot,
                rake=rake,
                chip=self._smallest_chip() if self.coarse and self.game.in_cents else 1,
            ),
            double_board=self._has_double_board(),
            seven_deuce=SevenDeuce(bounty, suited=True) if bounty > 0 else None,
            bounties=tuple(self.bounties),
            setting=setting,
        )

    def _has_shown(self, player: int) -> bool:
        return len(self.shown.get(player, ())) >= self.game.variant.hole_cards

    def _smallest_chip(self) -> int:
        amounts = [*self.stacks, *self.staked, *(line.amount for line in self.collected)]
        return next(chip for chip in (100, 10, 1) if not any(amount % chip for amount in amounts))

    def _has_double_board(self) -> bool:
        """Its two flops come together, while a second run's comes after the first one's river."""
        streets = [move for move in self.moves if isinstance(move, BoardCards)]
        return [street.run for street in streets[:2]] == [0, 1] or any(len(hunt.boards) > 1 for hunt in self.rabbits)

    def _put_in(self, player: int, added: int) -> int:
        """Gives their total for the street."""
        self._close_posting(opener=player)
        self.staked[player - 1] += added
        self.bets[player] = self.bets.get(player, 0) + added
        return self.bets[player]

    def _close_posting(self, opener: int | None) -> blinds.ForcedBets:
        if self.forced is None:
            self.forced = blinds.forced_bets(self.game, self.stacks, self.button, self.postings, opener)
            self.bets = dict(self.forced.bets)
        return self.forced
