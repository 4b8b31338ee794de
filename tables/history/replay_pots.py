"""What a replay says of each pot: who can win it, with what chance after an all-in, and why it went where it did."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from accounts.ledger.money import Currency, format_amount
from accounts.models import Member
from tables import engine
from tables.engine import equity
from tables.engine.cards import BOARD_CARDS
from tables.engine.pots import pots
from tables.history import explaining, story
from tables.history.decimals import format_percent

Cards = tuple[str, ...]


def in_play(
    hand: engine.Hand, known: Mapping[int, list[str]], members: Mapping[int, Member], unit: Currency | None
) -> list[dict[str, Any]]:
    """The pots in the middle. `known` holds the hole cards that the reader sees at this step."""
    found = pots(hand)
    shared = hand.setup.variant.has_low or hand.setup.double_board
    told = []
    for number, pot in enumerate(found):
        chances = {} if number else _chances_of(hand, known)
        name = story.pot_name(number) if len(found) > 1 else _("Pot")
        players = [{"name": members[seat].name, "chance": chances.get(seat)} for seat in pot.seats]
        told.append({"name": name, "amount": format_amount(pot.amount, unit), "players": players, "shared": shared})
    return told


def awards(told: story.Story, paid: int, unit: Currency | None, *, imported: bool = False) -> list[dict[str, Any]]:
    """The pots in the order of payment. The first `paid` of them say where they went."""
    found: list[dict[str, Any]] = []
    for index, run in enumerate(told.runs):
        for pot in run.pots:
            entry = {
                "name": _full_name(told, index, pot),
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
                why = explaining.why(pot, run.board, told.setup.variant, imported=imported)
                entry |= {"winners": ", ".join(wins), "why": why}
            found.append(entry)
    return found


def percent(chance: float) -> str:
    """To a tenth, but never rounded to a certainty."""
    if chance in (0, 1):
        return format_percent(chance)
    bound = "<" if chance < 0.001 else ">" if chance > 0.999 else ""
    return bound + format_percent(min(max(chance, 0.001), 0.999), 1)


def _full_name(told: story.Story, run: int, pot: story.Pot) -> str:
    """With its board, if there are two."""
    if not (board := told.runs[run].name):
        return pot.name
    if told.setup.double_board or told.setup.variant.has_low:
        return f"{board} · {pot.name}"
    second = bool(run)
    if not told.has_side_pots:
        return _("Second run, half the pot") if second else _("First run, half the pot")
    if not pot.number:
        return _("Second run, main pot") if second else _("First run, main pot")
    pattern = _("Second run, side pot {number}") if second else _("First run, side pot {number}")
    return pattern.format(number=pot.number)


def _chances_of(hand: engine.Hand, known: Mapping[int, list[str]]) -> dict[int, str]:
    """For the main pot in the first run, between rounds of betting, once someone is all-in and each hand is seen."""
    live = hand.live()
    betting = any(player.bet for player in hand.players) or (hand.to_act is not None and not hand.board)
    if betting or len(hand.board) == BOARD_CARDS or len(live) < 2 or all(player.stack for player in live):
        return {}
    if any(len(known.get(player.seat, ())) < hand.setup.variant.hole_cards for player in live):
        return {}
    if any(engine.UNKNOWN in board for board in hand.boards):
        return {}
    holes = tuple((player.seat, tuple(known[player.seat])) for player in live)
    chances = _chances(holes, tuple(map(tuple, hand.boards)), hand.setup.variant.name)
    return {seat: percent(chance) for seat, chance in chances.items()}


@lru_cache(maxsize=512)
def _chances(holes: tuple[tuple[int, Cards], ...], boards: tuple[Cards, ...], variant: str) -> dict[int, float]:
    """Remembered, since every board is counted and a shared hand is opened by many people at once."""
    return equity.chances_on_boards(dict(holes), boards, variant=engine.VARIANTS[variant])
