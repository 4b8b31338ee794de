"""From an import's files to the plan that its preview shows. It only reads the database."""

import secrets

from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.models import Batch, Club
from accounts.names import fold
from accounts.words.phrases import phrase
from tables.history.importing.grouping import nights_of
from tables.history.importing.nights import MOST_NIGHTS, MOST_PEOPLE
from tournaments.importing import standings
from tournaments.importing.evenings import evenings_in
from tournaments.importing.files import read_files
from tournaments.importing.folder import Folder
from tournaments.importing.people import people_in
from tournaments.importing.plan import ANSWERS, PLAN, Answers, Plan
from tournaments.importing.progress import Progress
from tournaments.importing.twins import find_twins
from tournaments.importing.unpacking import Brought, unpack

_BROUGHT = "brought"


def make_plan(club: Club, folder: Folder, progress: Progress) -> None:
    plan = Plan(version=secrets.token_hex(8), club_as_seen=version_of(club))
    try:
        _fill(plan, club, folder, progress)
    except Refused as refusal:
        plan.fault, plan.evenings, plan.people, plan.rivals = refusal.message, [], [], []
    folder.keep(PLAN, plan)


def version_of(club: Club) -> str:
    """Changes with whatever could make a game new, or no longer new."""
    imports = club.imports.exclude(stage__in=Batch.UNCONFIRMED).order_by("pk").values_list("pk", "stage")
    games = club.games.exclude(origin="").order_by("pk").values_list("pk", "status")
    return checksum((list(imports), list(games)))


def _fill(plan: Plan, club: Club, folder: Folder, progress: Progress) -> None:
    answers = folder.recall(ANSWERS, Answers)
    if not folder.has(_BROUGHT):
        folder.keep(_BROUGHT, unpack(folder, answers.uploads))
    contents = read_files(folder, folder.recall(_BROUGHT, list[Brought]), answers, progress.between(0, 0.85))
    plan.files = contents.files
    _refuse_past_the_limit(len(contents.ledgers))  # Before they are compared, each with each.
    nights = nights_of(club, contents.surveys, folder.path, on_progress=progress.between(0.85, 0.95))
    evenings = evenings_in(club, contents, nights, folder.name)
    for each in evenings:
        if each.game is None or each.sittings or each.new_hands:
            plan.evenings.append(each)
        else:
            plan.repeats.setdefault(each.game, []).extend(each.sources)
    _refuse_past_the_limit(len(plan.evenings))
    if len({fold(name) for evening in plan.evenings for name in evening.names.values()}) > MOST_PEOPLE:
        raise Refused(phrase("too_many_people", "One import takes up to {most} people.", most=MOST_PEOPLE))
    plan.people, plan.rivals = people_in(club, plan.evenings, ids_apart=answers.ids_apart)
    who = {key: each.member or fold(each.suggested) for each in plan.people for key in each.keys}
    plan.twins = find_twins(club, plan, who)
    standings.compare(plan, club)


def _refuse_past_the_limit(games: int) -> None:
    if games > MOST_NIGHTS:
        raise Refused(
            phrase("too_many_nights", "One import takes up to {most} games. Bring them in parts.", most=MOST_NIGHTS),
            "too_many",
        )
