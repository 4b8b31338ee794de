"""What the host of a cash game with real cards records, and its line in the club's lists."""

from accounts.facts.statements import Summary
from accounts.words.phrases import Money, plural_wording, wording
from tables.cash.facts import Hosted


class Edited(Hosted, frozen=True, tag="cash_room.edited"):
    logged = wording("Changed the game's settings")


class BoughtIn(Hosted, frozen=True, tag="cash_room.bought_in"):
    logged = wording("Recorded a buy-in of {amount}")
    amount: Money


class CashedOut(Hosted, frozen=True, tag="cash_room.cashed_out"):
    logged = wording("Recorded a cash-out of {amount}")
    amount: Money


class BuyInUndone(Hosted, frozen=True, tag="cash_room.buy_in_undone"):
    logged = wording("Undid a buy-in of {amount}")
    amount: Money


class CashOutUndone(Hosted, frozen=True, tag="cash_room.cash_out_undone"):
    logged = wording("Undid a cash-out of {amount}")
    amount: Money


class PutBack(Hosted, frozen=True, tag="cash_room.put_back"):
    logged = wording("Put a player back at the table")


class StruckOff(Hosted, frozen=True, tag="cash_room.struck_off"):
    logged = wording("Took a player off the list")


class Ended(Hosted, frozen=True, tag="cash_room.ended"):
    logged = wording("Ended the game")


class EndedShort(Hosted, frozen=True, tag="cash_room.ended_short"):
    logged = wording("Ended the game, with the count {amount} short")
    amount: Money


class EndedOver(Hosted, frozen=True, tag="cash_room.ended_over"):
    logged = wording("Ended the game, with the count {amount} over")
    amount: Money


class Reopened(Hosted, frozen=True, tag="cash_room.reopened"):
    logged = wording("Reopened the game")


class ToCome(Summary, frozen=True, tag="summary.cash_room_scheduled"):
    says = wording("Cash game, buy in for {amount}")
    amount: Money


class AtTheTable(Summary, frozen=True, tag="summary.cash_room_running"):
    says = plural_wording("Cash game, {count} at the table", "Cash game, {count} at the table")
    count: int


class Played(Summary, frozen=True, tag="summary.cash_room_finished"):
    says = plural_wording("Cash game, {count} played", "Cash game, {count} played")
    count: int


class NeverPlayed(Summary, frozen=True, tag="summary.cash_room_cancelled"):
    says = wording("Cash game, cancelled")
