"""The shape of what a tournament's tables show. docs/protocol.md describes the fields."""

from typing import Any

from msgspec import Struct

from accounts.facts.statements import Names, Who
from accounts.words.numbers import Currency
from tables.protocol.briefing import Briefing, Mix, Question


class Blinds(Struct):
    small_blind: int
    big_blind: int
    ante: int


class ClockView(Struct):
    level: int
    on_break: bool
    break_next: bool
    ends_at: int | None
    remaining: int | None
    blinds: Blinds
    next: Blinds
    index: int | None = None


class Share(Struct):
    name: Who
    chips: int
    amount: int
    accepted: bool


class DealView(Struct):
    number: int
    method: str
    reserve: int
    ends_at: int | None
    shares: list[Share]


class Lapsed(Struct):
    member: int
    name: Who
    bought: int
    price: int
    chips: int


class Reprieve(Struct):
    ends_at: int | None
    bought: int


class TournamentView(Struct):
    currency: Currency | None
    prize_pool: int
    paid: int
    average_stack: int
    entry_open: bool
    hand_for_hand: bool
    paused: bool
    cancelled: bool
    winners: list[Who]
    deal: DealView | None
    bounties: dict[int, int] = {}  # By seat.
    lapsed: list[Lapsed] = []
    reprieve: Reprieve | None = None


class GameView(Struct):
    players_left: int
    entries: int
    clock: ClockView
    tournament: TournamentView
    mix: Mix | None = None


class Choice(Struct):
    kind: str
    price: int
    chips: int


class Offer(Struct):
    ends_at: int | None
    bought: int
    choices: list[Choice]


class AddOn(Struct):
    price: int
    chips: int
    bought: int
    queued: bool


class Arrival(Struct):
    code: str
    values: dict[str, int] = {}


class PlayerView(Struct):
    arrived: str | None
    arrival: Arrival | None
    prize: int | None
    place_final: bool
    can_deal: bool
    deal_accepted: bool
    offer: Offer | None
    add_on: AddOn | None
    bounties_won: int = 0
    disqualified: bool = False
    offer_lapsed: bool = False
    awaited: bool = False


class Note(Struct):
    moved_to: str | None
    place: int | None
    tournament: PlayerView


class TournamentBriefing(Briefing, tag="tournament"):
    game: GameView  # type: ignore[assignment]
    notes: dict[int, Note]  # type: ignore[assignment]

    def question_for(self, member_id: int) -> Question | None:
        offer = note.tournament.offer if (note := self.notes.get(member_id)) else None
        return Question("rebuy", offer.ends_at) if offer else None

    def game_with(self, names: Names) -> dict[str, Any]:
        game = super().game_with(names)
        game["tournament"]["winner"] = " and ".join(game["tournament"]["winners"]) or None
        return game
