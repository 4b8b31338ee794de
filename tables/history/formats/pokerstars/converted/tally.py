"""A tally that reads a converter's amounts and seats as Poker Now meant them."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from tables.engine import VARIANTS, low_rank, rank
from tables.engine.cards import BOARD_CARDS
from tables.history.formats.pokerstars import blinds
from tables.history.formats.pokerstars.heading import Game, Seat
from tables.history.formats.pokerstars.sections import Line
from tables.history.formats.pokerstars.tally import Tally
from tables.history.formats.record import BoardCards, RecordedHand, Setting


class ConvertedTally(Tally):
    def __init__(self, game: Game, seats: Sequence[Seat], button_seat: int) -> None:
        super().__init__(game, seats, button_seat)
        self.overstated: dict[int, int] = {}  # By player: how much less they bet on this street than is written.
        self.downloaders_cards: tuple[str, ...] = ()

    def post(self, text: str, posting: blinds.Posting) -> None:
        player, what, amount = posting
        antes = {post.player for post in self.postings if post.what == blinds.ANTE}
        big = next((post.player for post in self.postings if post.what == blinds.BIG), None)
        if what == blinds.ANTE and big not in (None, player) and not antes and amount == self.game.stakes[0]:
            what = blinds.SMALL  # A missed small blind, which is dead as an ante is.
        if big is None and what != blinds.ANTE:
            self._place_button(player, what)
        # Every blind is written in full, also from a player who had less.
        super().post(text, blinds.Posting(player, what, min(amount, self._behind(player))))

    def deal_to_nobody(self, line: Line, cards: tuple[str, ...]) -> None:
        self.downloaders_cards = cards

    def board(self, text: str, cards: tuple[str, ...], run: int) -> None:
        super().board(text, cards, run)
        self.overstated = {}

    def call(self, text: str, player: int, added: int) -> None:
        """An all-in call is written as the whole bet, and a call of an overstated raise is overstated too."""
        written = added + self.overstated.get(player, 0) if added else 0
        added = min(written, self._behind(player))
        if any(self.overstated.values()):
            added = min(added, max(self.bets.values()) - self.bets.get(player, 0))
            self.overstated[player] = written - added
        super().call(text, player, added)

    def bet(self, text: str, player: int, added: int) -> None:
        """An all-in raise is written with the ante added."""
        ante = sum(post.amount for post in self.postings if post.what == blinds.ANTE)
        excess = added - self._behind(player)
        self.overstated[player] = excess if 0 < excess <= ante else 0
        super().bet(text, player, added - self.overstated[player])

    def record(self, name: str, setting: Setting, total_text: str, total_pot: int, rake: int) -> RecordedHand:
        self._mend_walk()
        paid = sum(line.amount for line in self.collected)
        if self.collected and total_pot in (paid, self.collected[-1].amount, self.collected[0].amount):
            total_pot, rake = paid, 0  # The total may be one winner's alone, and a rake that nobody paid is made up.
        self.concede_unshown()
        self.coarse = True
        record = super().record(
            name, replace(setting, downloaders_cards=self.downloaders_cards), total_text, total_pot, rake
        )
        if variant := self._high_low_variant():
            return replace(record, stakes=msgspec.structs.replace(record.stakes, variant=variant))
        return record

    def _behind(self, player: int) -> int:
        return self.stacks[player - 1] - self.staked[player - 1]

    def _place_button(self, player: int, what: str) -> None:
        """A dead button's seat is the converter's guess, so the first blind decides."""
        if any(post.what != blinds.ANTE for post in self.postings):
            return
        before = player - 1 or len(self.stacks)
        if what == blinds.SMALL:
            self.button = player if len(self.stacks) == 2 else before
        elif self._behind(before):
            self.button = before

    def _mend_walk(self) -> None:
        """When all fold to the big blind, it may be said to collect the small one without its own matching part."""
        small, big = self.game.stakes
        if sum(self.staked) == small + big and [line.amount for line in self.collected] == [small]:
            self.collected.append(self.collected[0])

    def _high_low_variant(self) -> str | None:
        """A title may call any Omaha plain Omaha. It was high-low if a low was paid what its high could not be."""
        written = self.game.variant
        games = (game for game in VARIANTS.values() if game.has_low and game.hole_cards == written.hole_cards)
        game = next(games, None)
        hands = {player: sorted(cards) for player, cards in self.shown.items() if len(cards) == written.hole_cards}
        hands = {player: cards for player, cards in hands.items() if player not in self.given_up}
        streets = [move for move in self.moves if isinstance(move, BoardCards)]
        board = [card for street in streets for card in street.cards]
        cards = [*board, *(card for hand in hands.values() for card in hand)]
        if game is None or len(board) != BOARD_CARDS or len(set(cards)) != len(cards):
            return None
        highs = {player: rank(game.high(cards, board)) for player, cards in hands.items()}
        lows = {player: low_rank(game.low(cards, board) or ()) for player, cards in hands.items()}
        for player in {line.player for line in self.collected} & hands.keys():
            covering = [other for other in hands if self.staked[other - 1] >= self.staked[player - 1]]
            if 0 < lows[player] == max(map(lows.__getitem__, covering)) and any(
                highs[other] > highs[player] for other in covering
            ):
                return game.name
        return None
