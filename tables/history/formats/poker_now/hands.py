"""Puts one hand together from what a log or a JSON file says happened in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.engine import MAX_PLAYERS, MIN_PLAYERS, UNKNOWN, Limit, PostKind, SevenDeuce, Stakes, Variant
from tables.history.formats.poker_now import blinds
from tables.history.formats.poker_now.blinds import Level, Posting
from tables.history.formats.record import (
    Accounts,
    BoardCards,
    Chips,
    HoleCards,
    Move,
    Muck,
    Person,
    Play,
    Rabbit,
    RecordedHand,
    Setting,
    Show,
    ShowAfter,
    UnreadableError,
    UnsupportedError,
)

_DEAD = (PostKind.ANTE, PostKind.DEAD_SMALL_BLIND)
_OUT_OF_POSITION = (PostKind.DEAD_SMALL_BLIND, PostKind.LIVE_BIG_BLIND, PostKind.STRADDLE)


class Seated(NamedTuple):
    person: Person
    seat: int | None  # The oldest logs give none.
    stack: int


@dataclass(frozen=True, slots=True)
class Heading:
    name: str
    line: int
    text: str  # Where it is in the file, for messages.
    started_at: datetime
    variant: Variant
    limit: Limit
    in_cents: bool
    seated: Sequence[Seated]
    dealer: int | None  # A player's number. None for a dead button.
    level: Level  # As far as it is known before anyone posts.


class HandSoFar:
    """Players count from 1. Each method's `text` says where in the file it comes from."""

    def __init__(self, heading: Heading) -> None:
        seated = heading.seated
        if not MIN_PLAYERS <= len(seated) <= MAX_PLAYERS:
            raise UnreadableError(f"{heading.text}: a hand takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
        seats = [each.seat for each in seated if each.seat is not None]
        if len({each.person.key for each in seated}) < len(seated) or len(set(seats)) < len(seats):
            raise UnreadableError(f"{heading.text}: a player or a seat is listed twice")
        self.heading = heading
        self.holes: dict[int, tuple[str, ...]] = {}
        self.downloaders_cards: tuple[str, ...] = ()
        self.double_board = False
        self.ended = False
        self._postings: list[Posting] = []
        self._posted: list[Chips] = []
        self._is_bomb_pot = False
        self._moves: list[Move] = []
        self._bets: Counter[int] = Counter()  # On this street.
        self._staked: Counter[int] = Counter()
        self._dead: Counter[int] = Counter()  # The part of `_staked` that was never a bet.
        self._on_the_flop = False  # Or later.
        self._first_on_flop: int | None = None
        self._limp: int | None = None  # Zero once someone has raised.
        self._folded: set[int] = set()
        self._shows: list[Show] = []
        self._returned: list[Chips] = []
        self._collected: list[Chips] = []
        self._bounties: list[Chips] = []
        self._rabbits: dict[int, Rabbit] = {}

    def post(self, text: str, player: int, kind: PostKind, amount: int) -> None:
        if self._moves:
            raise UnreadableError(f"{text}: blinds and antes come before the betting")
        if kind in _DEAD:
            added = amount
            self._dead[player] += amount
            self._staked[player] += amount
        else:
            added = self._bet_to(player, max(amount, self._bets[player]))
        self._postings.append(Posting(player, kind, amount, self._is_all_in(player)))
        self._posted.append(Chips(text, player, added))

    def post_for_bomb_pot(self, text: str, player: int, amount: int) -> None:
        self._is_bomb_pot = True
        self.post(text, player, PostKind.ANTE, amount)

    def fold(self, text: str, player: int) -> None:
        self._folded.add(player)
        self._play(Play(text, player, "fold"))

    def check(self, text: str, player: int) -> None:
        self._play(Play(text, player, "call", added=0))

    def call(self, text: str, player: int, to: int) -> None:
        if self._on_the_flop and not self._bets:  # The button for the least bet is logged as a call.
            self.raise_to(text, player, to)
            return
        self._play(Play(text, player, "call", added=self._bet_to(player, to)))
        if self._limp is None and not self._on_the_flop and not self._is_all_in(player):
            self._limp = to

    def raise_to(self, text: str, player: int, to: int) -> None:
        self._bet_to(player, to)
        self._play(Play(text, player, "raise", to))
        self._limp = self._limp or 0

    def deal(self, text: str, cards: tuple[str, ...], run: int) -> None:
        self._moves.append(BoardCards(text, cards, run))
        self._on_the_flop = True
        self._bets.clear()

    def show(self, text: str, player: int, cards: tuple[str, ...]) -> None:
        self._shows.append((ShowAfter if self.ended else Show)(text, player, cards))

    def give_back(self, text: str, player: int, amount: int) -> None:
        self._returned.append(Chips(text, player, amount))

    def collect(self, text: str, player: int, amount: int) -> None:
        self._collected.append(Chips(text, player, amount))

    def bounty(self, text: str, player: int, net: int) -> None:
        self._bounties.append(Chips(text, player, net))

    def hunt(self, text: str, cards: tuple[str, ...], run: int) -> None:
        self._rabbits[run] = Rabbit(text, (cards,))

    def record(self) -> RecordedHand:
        heading, seated = self.heading, self.heading.seated
        postings = [] if self._is_bomb_pot else self._postings
        positions = blinds.positions(postings, len(seated), heading.dealer, self._first_on_flop)
        straddles = [post.amount for post in postings if post.kind == PostKind.STRADDLE]
        level = blinds.level(postings, heading.level, 0 if straddles else self._limp or 0)
        if straddles not in ([], [2 * level.big_blind]):
            raise UnsupportedError(f"{heading.text}: only one straddle, of two big blinds, is supported")
        bomb_pot = max(self._dead.values()) if self._is_bomb_pot else 0
        if not level.big_blind:  # A night of nothing but bomb pots never gives its blinds.
            bets = [move.to for move in self._moves if isinstance(move, Play) and move.to]
            level = Level(big_blind=min([bomb_pot, *bets]))
        ante_kind = blinds.ante_kind(postings, positions.big_blind)
        # The file does not give the bounty's terms, but whoever could afford it paid it in full.
        bounty = max((-line.amount for line in self._bounties), default=0)
        accounts = self._accounts()
        return RecordedHand(
            name=heading.name,
            stakes=Stakes(*level, ante_kind, heading.limit, variant=heading.variant.name),
            positions=positions,
            starting_stacks=tuple(each.stack for each in seated),
            moves=(*self._hole_cards(), *self._moves, *(self._ending() if accounts.settled else ())),
            finishing_stacks=None,
            in_cents=heading.in_cents,
            posts=tuple((post.player, post.kind) for post in postings if post.kind in _OUT_OF_POSITION),
            bomb_pot=bomb_pot,
            names=tuple(each.person.name for each in seated),
            accounts=accounts,
            double_board=self.double_board,
            seven_deuce=SevenDeuce(bounty, suited=True) if bounty > 0 else None,
            bounties=tuple(self._bounties),
            setting=Setting(
                "poker-now",
                heading.line,
                people=tuple(each.person for each in seated),
                seats=tuple(each.seat for each in seated if each.seat is not None),
                started_at=heading.started_at,
                downloaders_cards=self.downloaders_cards,
            ),
        )

    def _play(self, move: Play) -> None:
        self._moves.append(move)
        if self._on_the_flop and self._first_on_flop is None:
            self._first_on_flop = move.player

    def _bet_to(self, player: int, to: int) -> int:
        """Says how much that added."""
        added = to - self._bets[player]
        self._bets[player] = to
        self._staked[player] += added
        return added

    def _is_all_in(self, player: int) -> bool:
        return self._staked[player] >= self.heading.seated[player - 1].stack

    def _players(self) -> range:
        return range(1, len(self.heading.seated) + 1)

    def _hole_cards(self) -> list[HoleCards]:
        unknown = (UNKNOWN,) * self.heading.variant.hole_cards
        return [HoleCards(self.heading.text, player, self.holes.get(player, unknown)) for player in self._players()]

    def _ending(self) -> list[Move]:
        """Cards can be shown at any time, a card at a time. Whoever has not shown them all by the end has mucked."""
        in_time = [show for show in self._shows if not isinstance(show, ShowAfter)]
        live = [player for player in self._players() if player not in self._folded]
        shown = {player: {card for show in in_time if show.player == player for card in show.cards} for player in live}
        mucking = [player for player in live if len(shown[player]) < self.heading.variant.hole_cards]
        winners = {line.player for line in self._collected}
        mucks = [Muck(self.heading.text, player) for player in sorted(mucking, key=winners.__contains__)]
        rabbits = [self._rabbits[run] for run in sorted(self._rabbits)]
        return [
            *in_time,
            *(mucks if mucking != live else ()),
            *(show for show in self._shows if isinstance(show, ShowAfter)),
            *([Rabbit(rabbits[0].text, tuple(each.boards[0] for each in rabbits))] if 0 in self._rabbits else ()),
        ]

    def _accounts(self) -> Accounts:
        collected = [*self._collected, *self._uncalled_among_winnings()]
        return Accounts(
            posted=tuple(self._posted),
            staked=tuple(self._staked[player] for player in self._players()),
            returned=tuple(self._returned),
            collected=tuple(collected),
            total_text=collected[0].text if collected else self.heading.text,
            total_pot=sum(line.amount for line in collected),
            rake=0,
            settled=self.ended or bool(collected),
        )

    def _uncalled_among_winnings(self) -> list[Chips]:
        """The oldest logs have no line for an uncalled bet, and count it as won. This takes it off again."""
        if self._returned or sum(line.amount for line in self._collected) != self._staked.total():
            return []
        *_, (second, _), (most, player) = sorted(
            (self._staked[each] - self._dead[each], each) for each in self._players()
        )
        text = next((line.text for line in self._collected if line.player == player), None)
        if text is None or most == second:
            return []
        self.give_back(text, player, most - second)
        return [Chips(text, player, second - most)]
