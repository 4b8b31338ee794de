"""Who knocked a player out, and what that earns them."""

from collections.abc import Sequence
from typing import Protocol

from accounts.amounts import apportion
from tables import engine


class Hunter(Protocol):
    bounty: int  # On their own head.
    knockouts: int
    bounties_won: int


def claimants(hand: engine.Hand, member: int) -> list[int]:
    """The members who won the last pot that this busted player was in, from the button's left.

    A low earns none of it: only the best high could have taken the whole pot.
    """
    busted = next(player for player in hand.players if player.member == member)
    contested = [event for event in hand.events if isinstance(event, engine.Won) and busted.seat in event.eligible]
    last_pot = max((won.pot for won in contested), default=None)
    highs = (won for won in contested if won.pot == last_pot and won.half != engine.Half.LOW)
    winners = {share.seat for won in highs for share in won.shares}
    return [player.member for player in hand.players if player.seat in winners and player is not busted]


def split(bounty: int, claimants: int, *, progressive: bool) -> list[tuple[int, int]]:
    """Each claimant's cash, and what is added to their own head: half of their part, if bounties are progressive.

    Odd units go to the first claimants, and to cash before the head.
    """
    parts = apportion(bounty, [1] * claimants)
    return [(part - part // 2, part // 2) if progressive else (part, 0) for part in parts]


def collect(victim: Hunter, hunters: Sequence[Hunter], *, progressive: bool, gone: Sequence[Hunter] = ()) -> list[int]:
    """Move the victim's bounty to the hunters, and return the cash that each is owed.

    Those who are `gone` have no head to put their half on, so they take it in cash.
    """
    parts = split(victim.bounty, len(hunters), progressive=progressive) if hunters else []
    owed = []
    for hunter, (cash, added) in zip(hunters, parts, strict=True):
        if hunter in gone:
            cash, added = cash + added, 0
        hunter.knockouts += 1
        hunter.bounty += added
        hunter.bounties_won += cash
        owed.append(cash)
    victim.bounty = 0
    return owed
