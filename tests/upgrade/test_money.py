"""What programs read of debts and corrections, in the ways that a list of names cannot show."""

import json
from pkgutil import resolve_name

from accounts.ledger import plans, reports
from accounts.ledger import services as ledger
from tests.league.nights import play, result_of
from tests.ledger.nights import night
from tournaments.services import corrections


def test_a_released_tuple_unpacks_into_as_many_parts(release):
    released = json.loads((release / "surface.json").read_text(encoding="utf-8"))
    things = {name: resolve_name(name.removeprefix("name: ")) for name in released if name.startswith("name: ")}
    tuples = {
        name: set(each._fields) for name, each in things.items() if isinstance(each, type) and tuple in each.mro()
    }

    assert "name: tournaments.services.corrections.Change" in tuples
    assert tuples == {name: set(released[name]["takes"]) for name in tuples}


def test_a_corrections_changes_are_an_entry_and_two_lines(players, organizer, start_tournament):
    tournament = play(start_tournament, players[:2], buy_in=1000)
    result = result_of(tournament)
    first, second = result.placed
    lines = {first.pk: result.lines[second.pk], second.pk: result.lines[first.pk]}
    corrections.correct(game_id=tournament.pk, by=organizer, seen=result.version, reason="Misheard", lines=lines)

    result = result_of(tournament)
    changes = result.changes_in(result.corrections[0])

    assert [(entry, before.place, after.place) for entry, before, after in changes] == [(second, 2, 1), (first, 1, 2)]


def test_a_plan_names_its_game_until_it_holds_more(club, players, admin):
    ann, bob, _ = players
    game = night({ann: 500, bob: -500})
    plan = plans.for_game(game)
    assert (plan.game, plans.for_club(club).game, plans.carried_over(game)) == (game, None, False)
    assert plan == plans.Plan(club, game, {ann.pk: 500, bob.pk: -500}, [plans.Due(bob, ann, 500, 0)], None)
    assert reports.settlement_of(reports.sheet_of(game)) == reports.Settlement(plan, plans.for_club(club))

    ledger.record_payment(club=club, payer=bob, payee=ann, amount=200, author=admin)
    assert (plans.for_game(game).game, plans.carried_over(game)) == (None, True)
    assert reports.settlement_of(reports.sheet_of(game)).settles_everything

    ledger.record_payment(club=club, payer=bob, payee=ann, amount=300, author=admin)
    night({ann: -100, bob: 100})
    assert not reports.settlement_of(reports.sheet_of(game)).settles_everything
