"""What the preview and the result of an import say."""

from datetime import date
from functools import cached_property

from accounts.models import Batch, Game, Origin
from tournaments.importing.plan import Evening, File, Plan

LISTED = 8  # A longer list is folded away.


class Preview:
    listed = LISTED

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    @cached_property
    def days(self) -> list[date]:
        return sorted({evening.day for evening in self.plan.new if evening.day})

    @property
    def nights(self) -> list[Evening]:
        """A sheet's games are shown with their sheet."""
        return sorted((each for each in self.plan.evenings if not each.sheets), key=lambda each: each.day or date.max)

    @property
    def cannot_be_owed(self) -> int:
        """How many games have nets that do not sum to zero."""
        return sum(bool(sum(line.net or 0 for line in each.lines.values())) for each in self.plan.new)

    @property
    def updated(self) -> list[Evening]:
        return [evening for evening in self.plan.evenings if evening.game and evening.sittings]

    @property
    def twins(self) -> list[Evening]:
        return [self.plan.evenings[place] for place in self.plan.twins]

    @property
    def twins_have_hands(self) -> bool:
        return any(evening.new_hands for evening in self.twins)

    @cached_property
    def twin_games(self) -> list[Game]:
        ids = [twin.game for twin in self.plan.twins.values() if twin.game]
        return list(Game.objects.filter(pk__in=ids[:LISTED]))

    @property
    def has_trouble(self) -> bool:
        files = self.plan.files
        return (
            bool(self.plan.fault)
            or any(each.fault or each.problem_count for each in files)
            or any(sheet.is_left_out for sheet in self.plan.sheets)
        )

    @property
    def agreeing(self) -> int:
        return sum(evening.differences == [] for evening in self.plan.evenings)

    @property
    def differing(self) -> list[Evening]:
        return [evening for evening in self.plan.evenings if evening.differences]

    @property
    def came_before(self) -> list[Evening]:
        """Those of which the club has some hands, in a game that cannot take what is new."""
        return [
            each
            for each in self.plan.evenings
            if any(night.game for night in each.nights) and (each.game is None or each.tournament)
        ]

    @property
    def unchecked(self) -> list[Evening]:
        """Those whose result counts hands that the engine does not agree with."""
        faulty = {file.number for file in self.plan.files if not all(each.is_mild for each in file.problems)}
        return [each for each in self.plan.evenings if each.from_log and each.sittings and faulty & set(each.files)]

    @property
    def repeats_a_log(self) -> bool:
        return any(Origin.POKER_NOW in sources for sources in self.plan.repeats.values()) and any(
            file.source == Origin.POKER_NOW for file in self.plan.files
        )

    @property
    def in_part(self) -> list[Evening]:
        return [evening for evening in self.plan.evenings if evening.in_part]

    @property
    def files_to_look_at(self) -> list[File]:
        return [file for file in self.plan.files if file.needs_a_look or len(self.plan.files) <= LISTED]

    @property
    def other_files(self) -> list[File]:
        return [file for file in self.plan.files if not file.needs_a_look and len(self.plan.files) > LISTED]


class Outcome:
    def __init__(self, batch: Batch) -> None:
        games = Game.objects.filter(import_parts__batch=batch)
        self.made = batch.parts.filter(made=True).count()
        self.added_to = batch.parts.filter(made=False).count()
        self.members = batch.new_members.count()
        self.latest = games.order_by("-started_at", "-pk")[:LISTED]
        self.has_money = games.filter(money=True).exists()
