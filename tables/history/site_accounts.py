"""Compares a poker site's own count of a hand's chips with the engine's. Each check gives the fault, or None."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tables import engine
from tables.engine import Acted, Bounty, Hand, Posted, Returned, Won
from tables.history.formats.record import Accounts, Chips, RecordedHand


def is_all_in(state: Hand, player: int) -> bool:
    """By the events, since a finished hand has already paid its winners."""
    return any(isinstance(event, Posted | Acted) and event.seat == player and event.all_in for event in state.events)


def calls_an_all_in(state: Hand, to: int | None) -> bool:
    """Poker Now can log that as a raise to the same amount."""
    return to == state.current_bet and any(player.bet == to and not player.stack for player in state.live())


def wrong_post(record: RecordedHand, state: Hand) -> str | None:
    if record.accounts is None or not (lines := record.accounts.posted):
        return None
    posted, owed = _totals(lines), _engine_totals(state, Posted)
    for player in sorted(posted | owed):
        if posted[player] != owed[player]:
            text = next((line.text for line in lines if line.player == player), lines[0].text)
            amounts = f"{record.money(owed[player])} in blinds and antes, not {record.money(posted[player])}"
            return f"{text}: {record.who(player)} owes {amounts}"
    return None


def wrong_call(record: RecordedHand, state: Hand, added: int) -> str | None:
    options = engine.options(state)
    if options is None or state.to_act is None:
        return None
    player = state.player(state.to_act)
    to_call = options.call_to - player.bet
    # Against a short big blind, a site may take a full one from the last player and give the rest back.
    if added in (to_call, min(state.current_bet - player.bet, player.stack)):
        return None
    return f"it is {record.money(to_call)} to call" if to_call else "there is nothing to call"


def wrong_payout(record: RecordedHand, end: Hand) -> str | None:
    if (accounts := record.accounts) is None:
        return None
    pots = [event for event in end.events if isinstance(event, Won)]
    total, money = sum(pot.amount for pot in pots), record.money
    if total != accounts.total_pot:
        return f"{accounts.total_text}: {money(total)} went into the pot, not {money(accounts.total_pot)}"
    paid = sum(line.amount for line in accounts.collected)
    if paid + accounts.rake != total:
        return f"{accounts.total_text}: {money(paid)} collected and the rake do not add up to {money(total)}"
    return _wrong_return(record, accounts, end) or _wrong_share(record, accounts, pots)


def wrong_bounty(record: RecordedHand, end: Hand) -> str | None:
    if not (record.seven_deuce or record.bounties):
        return None
    due: Counter[int] = Counter()
    for bounty in (event for event in end.events if isinstance(event, Bounty)):
        due.update({bounty.seat: bounty.amount} | {payment.seat: -payment.amount for payment in bounty.payments})
    recorded = _totals(record.bounties)
    for player in sorted(recorded.keys() | due.keys()):
        if recorded[player] != due[player]:
            lines = [line for line in record.bounties if line.player == player] or record.bounties
            right, wrong = (_signed(record, net[player]) for net in (due, recorded))
            fault = f"the 7-2 bounty comes to {right} for {record.who(player)}, not {wrong}"
            return f"{lines[0].text}: {fault}" if lines else fault
    return None


def _signed(record: RecordedHand, net: int) -> str:
    return f"{'+' if net > 0 else '-'}{record.money(abs(net))}" if net else "nothing"


def _wrong_return(record: RecordedHand, accounts: Accounts, end: Hand) -> str | None:
    """Older files do not mention an uncalled bet, so only those that are written can be wrong."""
    in_pot = _engine_totals(end, Posted) + _engine_totals(end, Acted) - _engine_totals(end, Returned)
    returned = _totals(accounts.returned)
    for text, player, _ in accounts.returned:
        uncalled = max(accounts.staked[player - 1] - in_pot[player], 0)
        if returned[player] != uncalled:
            return f"{text}: {record.money(uncalled)} was not called"
    return None


def _wrong_share(record: RecordedHand, accounts: Accounts, pots: list[Won]) -> str | None:
    """The site chooses who gets an odd chip and which pots pay the rake, and nothing else."""
    even_share: Counter[int] = Counter()
    odd_chips: Counter[int] = Counter()
    pots_won: defaultdict[int, list[Won]] = defaultdict(list)
    for pot in pots:
        each, odd = divmod(pot.amount, len(pot.shares))
        for share in pot.shares:
            even_share[share.seat] += each
            odd_chips[share.seat] += odd
            pots_won[share.seat].append(pot)
    collected = _totals(accounts.collected)
    two_boards = any(pot.run for pot in pots)
    for player in sorted(collected.keys() | pots_won.keys(), key=pots_won.__contains__):
        won = pots_won[player]
        halving = len(won) if two_boards else 0  # Either board may have had a pot's odd chip.
        halves = [_odd_chip_of_halves(pot, pots) for pot in won]  # And so may either the high or the low.
        # Nobody bears more of the rake than their part of the smallest split that they are in.
        rake = -(-accounts.rake // min((len(pot.shares) for pot in won), default=1)) + len(won) if accounts.rake else 0
        least = even_share[player] - halving - halves.count(1) - rake
        most = even_share[player] + halving + halves.count(-1) + odd_chips[player]
        shared = sum(len(pot.shares) for pot in won if len(pot.shares) > 1 or pot.half or two_boards)
        rounding = (accounts.chip - 1) * shared
        if not least - rounding <= collected[player] <= most + rounding:
            text = next((line.text for line in accounts.collected if line.player == player), accounts.total_text)
            due = record.money(even_share[player]) + (" before rake" if accounts.rake else "") if won else "nothing"
            return f"{text}: {record.who(player)} wins {due}, not {record.money(collected[player])}"
    return None


def _odd_chip_of_halves(won: Won, pots: list[Won]) -> int:
    """1 if this high or low got the odd chip, -1 if the other half did, and else 0."""
    return sum(won.amount - other.amount for other in pots if (other.pot, other.run) == (won.pot, won.run))


def _totals(lines: Iterable[Chips]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for line in lines:
        totals[line.player] += line.amount
    return totals


def _engine_totals(state: Hand, kind: type[Posted] | type[Acted] | type[Returned]) -> Counter[int]:
    return _totals(Chips("", event.seat, event.amount) for event in state.events if isinstance(event, kind))
