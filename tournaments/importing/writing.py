"""Writes a confirmed import, a game to a transaction. After a stop it finds its own games again by their marks."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.ledger.importing import plan as ledgers
from accounts.ledger.importing.models import ImportedNight, Reading
from accounts.ledger.importing.services import add_people, choose_currency, import_night
from accounts.ledger.importing.voiding import as_now
from accounts.models import Batch, Club, Game, Member, Origin
from accounts.names import fold
from accounts.rows import change, lock
from accounts.services.members import by_name
from accounts.words.phrases import phrase
from tables.history.importing.nights import Night
from tables.history.importing.pacing import Pace
from tables.history.importing.storing import store_night
from tournaments.importing import facts, people
from tournaments.importing.folder import Folder
from tournaments.importing.plan import CHOICES, ID, PLAN, Choices, Evening, Plan
from tournaments.importing.progress import Progress
from tournaments.importing.standings import past_lines
from tournaments.league.past.services import make_seasons, record_game_without_result, record_past_game
from tournaments.rules.result_files.results import PlayerResult

HANDS_A_RESULT = 50  # As much work.


def write(batch: Batch, folder: Folder, progress: Progress) -> None:
    plan, choices = folder.recall(PLAN, Plan), folder.recall(CHOICES, Choices)
    if (by := batch.by) is None or not by.can_organize:
        raise Refused(phrase("import_not_organizer", "Whoever began it is no longer an organizer."), "role")
    writer = _Writer(batch, by, folder, choices, _begin(batch, by, choices))
    games: list[Game] = []
    pace = Pace()
    for evening, stretch in progress.through(plan.evenings, lambda each: HANDS_A_RESULT + each.new_hands):
        with pace.transaction():
            games.append(writer.game_for(evening, games))
        for night, part in stretch.through(evening.nights, lambda night: night.new_hands):
            writer.store_hands(night, games[-1], part)
    hands = batch.hands.count()
    with transaction.atomic():
        all_cash = not any(evening.tournament and evening.has_result for evening in plan.evenings)
        make_seasons(by=by, batch=batch, years=choices.seasons, cash_games=all_cash)
        tell(facts.Imported(by=who(by), count=batch.parts.count()), batch.club)
        change(batch, stage=Batch.Stage.DONE, hand_count=hands, folder="")
    folder.remove()


@transaction.atomic
def _begin(batch: Batch, by: Member, choices: Choices) -> dict[str, Member]:
    club = lock(Club, batch.club_id)
    if not batch.aliases.exists():
        if choices.currency:
            choose_currency(by=by, batch=batch, code=choices.currency)
        known, named = club.members.in_bulk(), by_name(club)  # Someone may just have joined under a new name.
        wanted = {
            key: known[each] if isinstance(each, int) else named.get(fold(each), each)
            for key, each in choices.people.items()
        }
        people.remember(batch, add_people(batch, wanted))
    return {key: as_now(member) for key, member in people.as_remembered(batch, list(choices.people)).items()}


@dataclass(frozen=True, slots=True)
class _Writer:
    batch: Batch
    by: Member
    folder: Folder
    choices: Choices
    members: Mapping[str, Member]

    def game_for(self, evening: Evening, earlier: list[Game]) -> Game:
        """With the evening's result in it."""
        if part := self.batch.parts.filter(mark=evening.mark).select_related("game").first():
            return part.game
        if twin := self.choices.twins.get(len(earlier)):
            return Game.objects.get(pk=twin.game) if twin.game else earlier[twin.evening or 0]
        if evening.game and not evening.sittings:
            return Game.objects.get(pk=evening.game)
        game = self._cash_night(evening) if evening.sittings else self._past_game(evening)
        self.batch.parts.filter(game=game).update(mark=evening.mark)
        return game

    def store_hands(self, night: Night, game: Game, progress: Progress) -> None:
        game = Game.objects.get(pk=night.game) if night.game else game
        if not night.new_hands or not game.origin:
            return
        self.batch.parts.get_or_create(game=game, defaults={"made": False})
        store_night(
            night=night,
            folder=self.folder.path,
            game=game,
            batch=self.batch,
            members=self.members,
            downloaders=self.choices.downloaders,
            currency=self._currency_of(night, game),
            on_progress=progress,
        )

    def _cash_night(self, evening: Evening) -> Game:
        stored = ImportedNight.objects.get(game=evening.game) if evening.game else None
        reading = self.choices.reading
        if evening.in_cents:
            reading = Reading.CHIPS if self.choices.cents_are_chips else Reading.HUNDREDTHS
        return import_night(
            by=self.by,
            batch=self.batch,
            night=ledgers.Night(evening.sittings, evening.name, stored, evening.from_log),
            members={each.player_id: self.members[ID + each.player_id] for each in evening.sittings},
            reading=reading,
            settled=self.choices.settled,
        )

    def _past_game(self, evening: Evening) -> Game:
        started_at = evening.started_at or self.batch.made_at
        if not evening.lines:
            return record_game_without_result(
                by=self.by,
                kind=Game.Kind.TOURNAMENT if evening.tournament else Game.Kind.CASH,
                name=evening.name,
                started_at=started_at,
                finished_at=evening.finished_at or started_at,
                origin=evening.origin,
                batch=self.batch,
            )
        best_first = sorted(evening.lines.items(), key=lambda pair: (pair[1].place is None, pair[1].place))
        lines: dict[Member, PlayerResult] = {}
        for key, result in best_first:  # Someone who came back under another id has the place of their longer run.
            lines.setdefault(self.members[key], result)
        return record_past_game(
            by=self.by,
            started_at=started_at,
            finished_at=evening.finished_at,
            lines=past_lines(lines, self.batch.club.unit, with_points=self.choices.keep_points),
            name=evening.name,
            settled=self.choices.settled,
            origin=evening.origin,
            batch=self.batch,
        )

    def _currency_of(self, night: Night, game: Game) -> str:
        """Amounts stay as they were played, so only cents can be shown as money."""
        if not night.in_cents or (night.source == Origin.POKER_NOW and not game.money):
            return ""
        return night.currency or self.batch.club.currency
