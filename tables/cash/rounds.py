"""The rule of a rotation and of dealer's choice: how long a game lasts, and who chooses the next. It is pure."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tables.engine import Discipline


class Dealer(Struct, frozen=True):
    seat: int
    member: int


class Round(Struct, frozen=True):
    """A run of hands of one game. It counts by the table's hand numbers, so a void hand is given back by itself."""

    number: int = 0
    game: Discipline | None = None  # None before the first round.
    first_hand: int = 0
    players: int = 0  # At its first hand.
    bomb_pots: tuple[int, ...] = ()  # These hands do not move the button, so they do not count.
    chosen_at: int = 0  # The seat from which the choice passes left.
    # For the round after this:
    dealer: Dealer | None = None
    pick: Discipline | None = None

    def hands_left(self, games: Sequence[Discipline], length: int, dealt: int) -> int:
        """After hand number `dealt`. A `length` of 0 is once round the table. A game that left the list has none."""
        if self.game not in games:
            return 0
        played = sum(hand not in self.bomb_pots for hand in range(self.first_hand, dealt + 1))
        return max((length or self.players) - played, 0)

    def before_hand(self, hand: int, *, players: int, bomb_pot: bool) -> "Round":
        earlier = tuple(each for each in self.bomb_pots if each < hand)
        return replace(
            self,
            players=players if hand <= self.first_hand else self.players,
            bomb_pots=(*earlier, hand) if bomb_pot else earlier,
        )

    def next_in_rotation(self, games: Sequence[Discipline]) -> Discipline:
        return games[(games.index(self.game) + 1) % len(games)] if self.game in games else games[0]

    def next_by_choice(self, games: Sequence[Discipline]) -> Discipline:
        """Silence keeps the game."""
        return next(game for game in (self.pick, self.game, games[0]) if game and game in games)

    def with_dealer(self, games: Sequence[Discipline], ready: Sequence[Dealer], *, asked: bool) -> "Round":
        """Once `asked`, a dealer keeps the choice for as long as they play, and their pick stands even if they go."""
        pick = self.pick if self.pick in games else None
        dealer = self.dealer
        if not (asked and (pick or dealer in ready)):
            dealer = min(ready, key=lambda each: (each.seat <= self.chosen_at, each.seat), default=None)
        return replace(self, dealer=dealer, pick=pick if dealer == self.dealer else None)

    def reseated(self, moves: Mapping[int, int]) -> "Round":
        dealer = self.dealer and replace(self.dealer, seat=moves.get(self.dealer.seat, self.dealer.seat))
        return replace(self, dealer=dealer, chosen_at=moves.get(self.chosen_at, self.chosen_at))

    def followed_by(self, game: Discipline, first_hand: int) -> "Round":
        return Round(self.number + 1, game, first_hand, chosen_at=self.dealer.seat if self.dealer else self.chosen_at)
