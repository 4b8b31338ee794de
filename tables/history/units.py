"""What a stored hand's amounts count."""

from accounts.ledger.money import CURRENCIES, Currency, chip_unit_of
from tables.history.models import Hand

FILE_DECIMALS = 2


def unit_of_hand(hand: Hand) -> Currency | None:
    """None means chips. An imported hand keeps its file's amounts, so even its yen are in hundredths."""
    if not hand.origin:
        return chip_unit_of(hand.game)
    if not hand.currency:
        return None
    known = CURRENCIES.get(hand.currency)
    return Currency(hand.currency, known.symbol if known else hand.currency, FILE_DECIMALS)
