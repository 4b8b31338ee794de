"""Works out a hand's stakes and positions from its "posts" lines, which do not say who posts out of position."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine import AnteKind, Limit, Positions, Post, PostKind, Stakes
from tables.history.formats.pokerstars.heading import Game

ANTE = "the ante"
SMALL = "small blind"
BIG = "big blind"
BOTH = "small & big blinds"
STRADDLE = "straddle"

_OUT_OF_POSITION = {
    SMALL: (PostKind.DEAD_SMALL_BLIND,),
    BIG: (PostKind.LIVE_BIG_BLIND,),
    BOTH: (PostKind.LIVE_BIG_BLIND, PostKind.DEAD_SMALL_BLIND),
    STRADDLE: (PostKind.STRADDLE,),
}


class Posting(NamedTuple):
    player: int
    what: str
    amount: int


class ForcedBets(NamedTuple):
    stakes: Stakes
    positions: Positions
    posts: tuple[Post, ...]
    bets: dict[int, int]  # The live part, by player.
    bomb_pot: int = 0


def forced_bets(
    game: Game, stacks: Sequence[int], button: int, postings: Sequence[Posting], opener: int | None
) -> ForcedBets:
    """`opener` is the first to act before the flop, if anyone does."""
    antes = {post.player: post.amount for post in postings if post.what == ANTE}
    blinds = [post for post in postings if post.what != ANTE]
    behind = {player: stack - antes.get(player, 0) for player, stack in enumerate(stacks, start=1)}
    positions = _positions(button, blinds, behind, opener)
    stakes = _stakes(game, antes, blinds, positions)
    if not blinds and len(antes) == len(stacks) and opener is None:
        return ForcedBets(stakes, positions, (), {}, bomb_pot=stakes.ante)

    due = {(positions.small_blind, SMALL), (positions.big_blind, BIG)}
    posts: list[Post] = []
    bets: dict[int, int] = {}
    for player, what, amount in blinds:
        in_position = (player, what) in due
        due.discard((player, what))
        if not in_position:
            posts += [(player, kind) for kind in _OUT_OF_POSITION[what]]
        if in_position or what != SMALL:
            bet = bets.get(player, 0) + amount
            bets[player] = min(bet, stakes.big_blind) if what == BOTH else bet
    return ForcedBets(stakes, positions, tuple(posts), bets)


def _positions(button: int, blinds: Sequence[Posting], behind: dict[int, int], opener: int | None) -> Positions:
    """A player whose ante took their last chip has no line for their blind, so the likely seatings are tried."""
    players = len(behind)
    dead = players + 1
    big = next((post.player for post in blinds if post.what == BIG), None)
    small = blinds[0].player if blinds and blinds[0].what == SMALL else None
    straddler = next((post.player for post in blinds if post.what == STRADDLE), None)
    can_act = [player for player in behind if behind[player] > sum(p.amount for p in blinds if p.player == player)]

    def left_of(player: int) -> int:
        return player % players + 1

    def fits(small_blind: int, big_blind: int) -> bool:
        if behind.get(small_blind) and small_blind != small:
            return False
        if behind[big_blind] and big_blind != big:
            return False
        if straddler:
            return straddler == left_of(big_blind)
        return opener in (None, min(can_act, key=lambda player: (player <= big_blind, player), default=None))

    first = button if players == 2 else left_of(button)
    for small_blind, big_blind in ((first, left_of(first)), (dead, first), (dead, left_of(first))):
        if fits(small_blind, big_blind):
            return Positions(button, small_blind, big_blind)
    # The lines are taken at their word, and the replay says what is wrong with them.
    return Positions(button, small, left_of(small)) if small and small != big else Positions(button, dead, big or first)


def _stakes(game: Game, antes: dict[int, int], blinds: Sequence[Posting], positions: Positions) -> Stakes:
    ante = max(antes.values(), default=0)
    kind = AnteKind.BIG_BLIND if list(antes) == [positions.big_blind] else AnteKind.EACH
    low, high = game.stakes
    if game.limit != Limit.FIXED_LIMIT:
        return Stakes(low, high, ante, kind, game.limit, variant=game.variant.name)
    # The title gives the bets, so the small blind is known only by what was posted.
    posted = [post.amount for post in blinds if post.what == SMALL]
    posted += [post.amount - low for post in blinds if post.what == BOTH and post.amount > low]
    small_blind = min(max(posted, default=low // 2), low)
    # The site's cap is taken as recorded.
    return Stakes(
        small_blind, low, ante, kind, game.limit, cap=None, small_bet=low, big_bet=high, variant=game.variant.name
    )
