"""What happens at any table, and why one may be holding."""

from accounts.facts.statements import Fact, Statement
from accounts.words.phrases import wording


class Deserted(Statement, frozen=True, tag="hold.deserted"):
    says = wording("Play is on hold until somebody is back at the table.")


class Awaited(Statement, frozen=True, tag="hold.awaited"):
    says = wording("Play begins when everyone is here.")


class TooFew(Statement, frozen=True, tag="hold.too_few"):
    says = wording("Waiting for another player.")


class TableHasStopped(Statement, frozen=True, tag="hold.table_stopped"):
    says = wording(
        "This table has stopped because of a fault. No chips have moved since, and the organizer has been told."
    )


class GameHasStopped(Statement, frozen=True, tag="hold.game_stopped"):
    says = wording("This game has stopped because of a fault. No chips are lost, and the organizer has been told.")


class TableFaulted(Fact, frozen=True, tag="table.faulted"):
    says = wording("Table {table} has stopped because of a fault. An admin can mend it under Status.")
    logged = wording("Table {table} stopped: {cause}")
    table: int
    cause: str  # A diagnosis, in English as the server's log is.


class GameFaulted(Fact, frozen=True, tag="game.faulted"):
    logged = wording("The game stopped: {cause}")
    cause: str


class GameResumed(Fact, frozen=True, tag="game.resumed"):
    logged = wording("The game went on")


class HandVoided(Fact, frozen=True, tag="hand.voided"):
    says = wording("{by} voided hand {hand} at Table {table} and returned its chips.")
    logged = wording("Voided hand {hand} at Table {table} and returned its chips")
    hand: str  # A hand's number is written with no thousands mark.
    table: int


class TableResumed(Fact, frozen=True, tag="table.resumed"):
    says = wording("{by} set Table {table} going again.")
    logged = wording("Set Table {table} going again")
    table: int


class TimerOff(Fact, frozen=True, tag="table.timer_off"):
    says = wording("{by} turned the turn timer off.")
    logged = wording("Turned the turn timer off")


class TimerOn(Fact, frozen=True, tag="table.timer_on"):
    says = wording("{by} turned the turn timer on.")
    logged = wording("Turned the turn timer on")


class ClockCalled(Fact, frozen=True, tag="table.clock_called"):
    says = wording("{by} called the clock on {player}.")
    logged = wording("Called the clock on a player")


class SeatsArranged(Fact, frozen=True, tag="table.seats_arranged"):
    says = wording("{by} arranged the seats at Table {table}.")
    logged = wording("Arranged the seats at Table {table}")
    table: int


class _Muting(Fact, frozen=True):
    action = "chat.muted"


class PlayerMuted(_Muting, frozen=True, tag="chat.player_muted"):
    logged = wording("Muted a player")


class PlayerUnmuted(_Muting, frozen=True, tag="chat.player_unmuted"):
    logged = wording("Unmuted a player")


class ChatMuted(_Muting, frozen=True, tag="chat.muted"):
    logged = wording("Muted the chat")


class ChatUnmuted(_Muting, frozen=True, tag="chat.unmuted"):
    logged = wording("Unmuted the chat")
