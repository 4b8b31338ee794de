"""What the host of a tournament with real cards reports."""

from accounts.facts.statements import Fact, Who
from accounts.words.phrases import wording
from tournaments.services.facts import Directed


class _Reported(Directed, frozen=True):
    reaches_tables = False


class TablesEvened(Fact, frozen=True, tag="room.tables_evened"):
    says = wording("To keep the tables even, new seats went to {movers}.")
    reaches_tables = False
    movers: tuple[Who, ...]


class Busted(_Reported, frozen=True, tag="room.busted"):
    logged = wording("Recorded a player as out")


class Finished(_Reported, frozen=True, tag="room.finished"):
    logged = wording("Finished the tournament")


class Rebought(_Reported, frozen=True, tag="room.rebought"):
    says = wording("{by} recorded {player}'s rebuy.")
    logged = wording("Recorded a player's rebuy")


class Reentered(_Reported, frozen=True, tag="room.reentered"):
    says = wording("{by} recorded {player}'s re-entry.")
    logged = wording("Recorded a player's re-entry")


class AddedOn(_Reported, frozen=True, tag="room.added_on"):
    says = wording("{by} recorded {player}'s add-on.")
    logged = wording("Recorded a player's add-on")


class EnteredLate(_Reported, frozen=True, tag="room.entered"):
    says = wording("{by} entered {player} late.")
    logged = wording("Entered a player late")


class Moved(_Reported, frozen=True, tag="room.moved"):
    says = wording("{by} moved {player} to table {table}, seat {seat}.")
    logged = wording("Moved a player to table {table}, seat {seat}")
    table: int
    seat: int


class SeatsConfirmed(_Reported, frozen=True, tag="room.seats_confirmed"):
    says = wording("{by} confirmed the new seats.")
    logged = wording("Confirmed the new seats")


class Dealt(_Reported, frozen=True, tag="room.deal"):
    says = wording("{by} recorded a deal.")
    logged = wording("Recorded a deal")


class Edited(_Reported, frozen=True, tag="room.edited"):
    says = wording("{by} edited a step of {player}'s.")
    logged = wording("Edited a player's step")


class BustUndone(_Reported, frozen=True, tag="room.bust_undone"):
    says = wording("{by} undid {player}'s bust.")
    logged = wording("Undid a player's bust")


class RebuyUndone(_Reported, frozen=True, tag="room.rebuy_undone"):
    says = wording("{by} undid {player}'s rebuy.")
    logged = wording("Undid a player's rebuy")


class ReentryUndone(_Reported, frozen=True, tag="room.reentry_undone"):
    says = wording("{by} undid {player}'s re-entry.")
    logged = wording("Undid a player's re-entry")


class AddOnUndone(_Reported, frozen=True, tag="room.add_on_undone"):
    says = wording("{by} undid {player}'s add-on.")
    logged = wording("Undid a player's add-on")


class EntryUndone(_Reported, frozen=True, tag="room.entry_undone"):
    says = wording("{by} undid {player}'s late entry.")
    logged = wording("Undid a player's late entry")


class RefundUndone(_Reported, frozen=True, tag="room.refund_undone"):
    says = wording("{by} undid {player}'s refund.")
    logged = wording("Undid a player's refund")


class MoveUndone(_Reported, frozen=True, tag="room.move_undone"):
    says = wording("{by} undid a step (move).")
    logged = wording("Undid a step (move)")


class DealUndone(_Reported, frozen=True, tag="room.deal_undone"):
    says = wording("{by} undid a step (deal).")
    logged = wording("Undid a step (deal)")


class FinishUndone(_Reported, frozen=True, tag="room.finish_undone"):
    says = wording("{by} undid a step (finish).")
    logged = wording("Undid a step (finish)")


class PauseUndone(_Reported, frozen=True, tag="room.pause_undone"):
    says = wording("{by} undid a step (pause).")
    logged = wording("Undid a step (pause)")


class ResumeUndone(_Reported, frozen=True, tag="room.resume_undone"):
    says = wording("{by} undid a step (resume).")
    logged = wording("Undid a step (resume)")


class TimeUndone(_Reported, frozen=True, tag="room.time_undone"):
    says = wording("{by} undid a step (time).")
    logged = wording("Undid a step (time)")


class LevelUndone(_Reported, frozen=True, tag="room.level_undone"):
    says = wording("{by} undid a step (level).")
    logged = wording("Undid a step (level)")
