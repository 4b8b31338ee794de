"""What happens in a cash game, why its table may be holding, and its line in the club's lists."""

from accounts.facts.statements import Fact, Statement, Summary, Who
from accounts.words.phrases import Money, plural_wording, wording


class BoughtIn(Fact, frozen=True, tag="cash.bought_in"):
    says = wording("{player} buys in for {amount}.")
    amount: Money


class ToppedUp(Fact, frozen=True, tag="cash.topped_up"):
    says = wording("{player} adds {amount}.")
    amount: Money


class NoRoomForChips(Fact, frozen=True, tag="cash.no_room"):
    says = wording("{player} no longer has room for more chips.")


class TopUpDropped(Fact, frozen=True, tag="cash.top_up_dropped"):
    says = wording("{player}'s top-up is dropped: it is too little for a rebuy.")


class Left(Fact, frozen=True, tag="cash.left"):
    says = wording("{player} leaves with {amount}.")
    amount: Money


class SeatOffered(Fact, frozen=True, tag="cash.seat_offered"):
    says = wording("A seat is free for {player}.")


class BuyInDeclined(Fact, frozen=True, tag="cash.declined"):
    says = wording("{by} declined {player}'s buy-in.")


class BombPotCalled(Fact, frozen=True, tag="cash.bomb_pot"):
    says = wording("The next hand is a bomb pot.")


class BombPotCalledOff(Fact, frozen=True, tag="cash.bomb_pot_off"):
    says = wording("The bomb pot is called off.")


class Hosted(Fact, frozen=True):
    action = "cash.hosted"


class Started(Hosted, frozen=True, tag="cash.started"):
    logged = wording("Started the game")


class OpenedOnTime(Hosted, frozen=True, tag="cash.opened"):
    logged = wording("The table opened on time")


class Cancelled(Hosted, frozen=True, tag="cash.cancelled"):
    logged = wording("Cancelled the game")


class Edited(Hosted, frozen=True, tag="cash.edited"):
    says = wording("{by} changed the game's settings.")
    logged = wording("Changed the game's settings")


class Paused(Hosted, frozen=True, tag="cash.paused"):
    says = wording("{by} paused the game.")
    logged = wording("Paused the game")


class Resumed(Hosted, frozen=True, tag="cash.resumed"):
    says = wording("{by} resumed the game.")
    logged = wording("Resumed the game")


class Removed(Hosted, frozen=True, tag="cash.removed"):
    says = wording("{by} removed {player} from the table.")
    logged = wording("Removed a player from the table")


class LastHandCalled(Hosted, frozen=True, tag="cash.last_hand"):
    says = wording("{by} made this the last hand.")
    logged = wording("Made this the last hand")


class Ended(Hosted, frozen=True, tag="cash.ended"):
    says = wording("{by} ended the game.")
    logged = wording("Ended the game")


class NotOpenYet(Statement, frozen=True, tag="hold.not_open"):
    says = wording("The table has not opened yet.")


class OnPause(Statement, frozen=True, tag="hold.game_paused"):
    says = wording("The host has paused the game.")


class BotsWait(Statement, frozen=True, tag="hold.bots_wait"):
    says = wording("The bots wait for someone to play against.")


class Gathering(Statement, frozen=True, tag="hold.gathering"):
    says = wording("The first hand is a few seconds away.")


class AwaitsChoice(Statement, frozen=True, tag="hold.choice"):
    says = wording("Waiting for {dealer} to choose the game.")
    dealer: Who


class IsCancelled(Statement, frozen=True, tag="closed.cancelled"):
    says = wording("The game is cancelled.")


class IsOver(Statement, frozen=True, tag="closed.over"):
    says = wording("The game is over.")


class _Line(Summary, frozen=True):
    small: Money
    big: Money


class SeatsToCome(_Line, frozen=True, tag="summary.cash_scheduled"):
    says = plural_wording("{small}/{big}, {count} seat", "{small}/{big}, {count} seats")
    count: int


class SeatsTaken(_Line, frozen=True, tag="summary.cash_running"):
    says = plural_wording(
        "{small}/{big}, {taken} of {count} seat taken", "{small}/{big}, {taken} of {count} seats taken"
    )
    taken: int
    count: int


class Played(_Line, frozen=True, tag="summary.cash_finished"):
    says = plural_wording("{small}/{big}, {count} played", "{small}/{big}, {count} played")
    count: int


class NeverPlayed(_Line, frozen=True, tag="summary.cash_cancelled"):
    says = wording("{small}/{big}, cancelled")
