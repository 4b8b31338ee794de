"""What a replay says of each pot: who can win it, with what chance after an all-in, and why it went where it did."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from accounts.ledger.money import Currency, format_amount
from accounts.models import Member
from accounts.words.phrases import listed
from tables import engine
from tables.engine import equity
from tables.engine.cards import BOARD_CARDS
from tables.engine.pots import pots
from tables.history import story
from tables.history.decimals import format_percent

Cards = tuple[str, ...]


def in_play(
    hand: engine.Hand, known: Mapping[int, list[str]], members: Mapping[int, Member], unit: Currency | None
) -> list[dict[str, Any]]:
    """The pots in the middle. `known` holds the hole cards that the reader sees at this step."""
    found = pots(hand)
    told = []
    for number, pot in enumerate(found):
        chances = {} if number else _chances_of(hand, known)
        name = story.pot_name(number) if len(found) > 1 else _("Pot")
        players = [{"name": members[seat].name, "chance": chances.get(seat)} for seat in pot.seats]
        told.append({"name": name, "amount": format_amount(pot.amount, unit), "players": players})
    return told


def awards(told: story.Story, paid: int, unit: Currency | None) -> list[dict[str, Any]]:
    """The pots in the order of payment. The first `paid` of them say where they went."""
    found: list[dict[str, Any]] = []
    for index, run in enumerate(told.runs):
        for pot in run.pots:
            entry = {
                "name": _name_in_run(pot, second=bool(index), alone=len(told.runs[0].pots) == 1)
                if run.name
                else pot.name,
                "amount": format_amount(pot.amount, unit),
                "players": [{"name": seat.member.name, "chance": None} for seat in pot.eligible],
            }
            if len(found) < paid:
                wins = (
                    _("{name} wins {amount}").format(
                        name=share.seat.member.name, amount=format_amount(share.amount, unit)
                    )
                    for share in pot.shares
                )
                entry |= {"winners": ", ".join(wins), "why": _why(pot, run.board)}
            found.append(entry)
    return found


def percent(chance: float) -> str:
    """To a tenth, but never rounded to a certainty."""
    if chance in (0, 1):
        return format_percent(chance)
    bound = "<" if chance < 0.001 else ">" if chance > 0.999 else ""
    return bound + format_percent(min(max(chance, 0.001), 0.999), 1)


def _name_in_run(pot: story.Pot, *, second: bool, alone: bool) -> str:
    if alone:
        return _("Second run, half the pot") if second else _("First run, half the pot")
    if not pot.number:
        return _("Second run, main pot") if second else _("First run, main pot")
    pattern = _("Second run, side pot {number}") if second else _("First run, side pot {number}")
    return pattern.format(number=pot.number)


def _chances_of(hand: engine.Hand, known: Mapping[int, list[str]]) -> dict[int, str]:
    """For the main pot on the first board, between rounds of betting, once someone is all-in and each hand is seen."""
    live = hand.live()
    betting = any(player.bet for player in hand.players) or (hand.to_act is not None and not hand.board)
    if betting or len(hand.board) == BOARD_CARDS or len(live) < 2 or all(player.stack for player in live):
        return {}
    if any(player.seat not in known for player in live):
        return {}
    chances = _chances(tuple((player.seat, tuple(known[player.seat])) for player in live), tuple(hand.board))
    return {seat: percent(chance) for seat, chance in chances.items()}


@lru_cache(maxsize=512)
def _chances(holes: tuple[tuple[int, Cards], ...], board: Cards) -> dict[int, float]:
    """Remembered, since every board is counted and a shared hand is opened by many people at once."""
    return equity.chances(dict(holes), board)


def _why(pot: story.Pot, board: Sequence[str]) -> str:
    winner = pot.shares[0]
    if len(pot.eligible) == 1 or not winner.made:
        return _("Everyone else who could have won it folded.")
    sentences = []
    if len(pot.shares) > 1:
        sentences.append(_("{hand}: their best five cards tie, so the pot is split.").format(hand=winner.hand))
        if len({share.amount for share in pot.shares}) > 1:
            sentences.append(_("What cannot be split goes to the first of them after the button."))
    winners = {share.seat.number for share in pot.shares}
    beaten = []
    for seat in (seat for seat in pot.eligible if seat.number not in winners):
        name, cards = seat.member.name, [*filter(None, seat.cards), *board]
        if not seat.shown:
            sentences.append(_("{name} mucked a beaten hand.").format(name=name))
            continue
        made = engine.made_hand(cards)
        theirs = engine.hand_name(made, within=True)
        if made == winner.made:
            fives = zip(winner.best or (), engine.best_five(cards), strict=True)
            high, low = next((engine.rank_name(a[0]), engine.rank_name(b[0])) for a, b in fives if a[0] != b[0])
            pattern = _("{name} has the same ({hand}), but the {high} beats their {low}.")
            sentences.append(pattern.format(name=name, hand=theirs, high=high, low=low))
        else:
            # Translators: one of the {losers} in "{hand} beats {losers}."
            beaten.append(_("{name} ({hand})").format(name=name, hand=theirs))
    if beaten:
        sentences.insert(0, _("{hand} beats {losers}.").format(hand=winner.hand, losers=listed(beaten)))
    return " ".join(sentences)
