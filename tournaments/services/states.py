"""How a tournament stands: its line in the club's lists, why a table holds or has closed, why a player was moved."""

from accounts.facts.statements import Statement, Summary, Who
from accounts.words.phrases import plural_wording, wording


class NobodyRegistered(Summary, frozen=True, tag="summary.nobody_registered"):
    says = wording("Nobody has registered yet")


class Registered(Summary, frozen=True, tag="summary.registered"):
    says = plural_wording("{count} registered", "{count} registered")
    count: int


class PlayersLeft(Summary, frozen=True, tag="summary.players_left"):
    says = plural_wording("{left} of {count} player left", "{left} of {count} players left")
    left: int
    count: int


class WonBy(Statement, frozen=True, tag="summary.won"):
    says = wording("Won by {winners}")
    winners: tuple[Who, ...]


class WonAfterDeal(Statement, frozen=True, tag="summary.won_after_deal"):
    says = wording("Won by {winners}, after a deal")
    winners: tuple[Who, ...]


class Cancelled(Statement, frozen=True, tag="summary.cancelled"):
    says = wording("Cancelled")


class Over(Statement, frozen=True, tag="closed.tournament_over"):
    says = wording("This tournament is over.")


class BrokenUp(Statement, frozen=True, tag="closed.broken_up"):
    says = wording("This table has been broken up.")


class OnPause(Statement, frozen=True, tag="hold.tournament_paused"):
    says = wording("The tournament is paused.")


class DiscussingDeal(Statement, frozen=True, tag="hold.deal"):
    says = wording("A deal is being discussed.")


class Reprieve(Statement, frozen=True, tag="hold.reprieve"):
    says = wording("An offer ran out, and that player can still come back.")


class OnlyBotsLeft(Statement, frozen=True, tag="hold.only_bots"):
    says = wording("Only bots are left, so the tournament ends after this hand.")


class OnBreak(Statement, frozen=True, tag="hold.break"):
    says = wording("The tournament is on a break.")


class AwaitsFinalTable(Statement, frozen=True, tag="hold.final_table"):
    says = wording("The final table is drawn when the other hands are over.")


class HandForHand(Statement, frozen=True, tag="hold.hand_for_hand"):
    says = wording("Hand-for-hand: waiting for the other tables.")


class AwaitsPlayers(Statement, frozen=True, tag="hold.short_table"):
    says = wording("Waiting for players from the other tables.")


class MovedToBalance(Statement, frozen=True, tag="arrival.balance"):
    says = wording("You were moved to keep the tables even.")


class MovedFromBrokenTable(Statement, frozen=True, tag="arrival.break"):
    says = wording("Your table was broken up.")


class MovedToFinalTable(Statement, frozen=True, tag="arrival.final"):
    says = wording("This is the final table.")
