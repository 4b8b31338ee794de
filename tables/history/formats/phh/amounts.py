"""PHH amounts may have decimals. The engine counts whole chips, so a hand with a fraction is played in cents."""

from decimal import Decimal

from tables.history.formats.record import UnreadableError, UnsupportedError

Amount = int | Decimal

MAX_AMOUNT = 10**15
MAX_DECIMALS = 3
# Programs that add in binary floating point write 0.30000000000000004 for 0.30.
FLOAT_NOISE = Decimal("0.000001")


def checked_amount(value: object, where: str) -> Amount:
    if type(value) is int and 0 <= value <= MAX_AMOUNT:
        return value
    if isinstance(value, bool) or not isinstance(value, Amount) or (isinstance(value, Decimal) and value.is_nan()):
        raise UnreadableError(f"{where}: an amount must be a number, without quotes")
    if value == Decimal("inf") and where.endswith("_stacks"):
        raise UnsupportedError(f"{where}: a hand with an unknown stack (inf) cannot be replayed")
    if where in ("blinds_or_straddles", "_seven_deuce_net") and -MAX_AMOUNT <= value < 0:
        return value  # A blind posted out of position, or a bounty paid.
    if not 0 <= value <= MAX_AMOUNT:
        raise UnreadableError(f"{where}: an amount must be from 0 to {MAX_AMOUNT:,}")
    return value


def is_whole(amount: Amount) -> bool:
    return isinstance(amount, int) or abs(amount - round(amount)) < FLOAT_NOISE


def scale_of(decimals: object) -> int:
    if type(decimals) is not int or not 0 <= decimals <= MAX_DECIMALS:
        raise UnreadableError(f"_decimals must be a number from 0 to {MAX_DECIMALS}")
    return int(10**decimals)


def to_chips(amount: Amount, scale: int) -> int:
    if isinstance(amount, int):
        return amount * scale
    if not is_whole(amount * scale):
        raise UnsupportedError(f"the amount {amount:.10} is finer than a cent")
    return round(amount * scale)
