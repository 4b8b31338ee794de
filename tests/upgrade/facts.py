"""`python -m tests.upgrade.facts FOLDER` prints what the code beside it reads in a club, by released names only."""

import json
import sys
from pathlib import Path

from config.commands._club_data import club_data


def facts():
    from accounts.ledger import sheets
    from accounts.models import Club, ImportedSitting, Transfer
    from tables.history.export import files, services
    from tables.history.flags.models import Flag
    from tables.history.models import HandPlayer
    from tournaments.league.models import Season
    from tournaments.league.standings import Standings
    from tournaments.models import Entry

    def rows(objects, *fields):
        return [" | ".join(map(str, row)) for row in objects.order_by("pk").values_list(*fields)]

    def named(amounts):
        return {names[member]: amount for member, amount in sorted(amounts.items())}

    club = Club.objects.get()
    names = dict(club.members.values_list("pk", "name"))
    return {
        "members": rows(club.members, "pk", "name", "role", "user"),
        "games": rows(club.games, "pk", "name", "kind", "real_cards", "status", "started_at", "finished_at"),
        "balances": named(sheets.balances(club)),
        "nets": {
            game.pk: named({member: line.net for member, line in sheets.totals(game).items()})
            for game in club.games.order_by("pk")
        },
        "ledger": rows(Transfer.objects, "pk", "at", "game", "kind", "source", "target", "amount", "reason"),
        "imported": rows(ImportedSitting.objects, "member__name", "player_id", "bought", "left_with"),
        "places": rows(Entry.objects, "tournament", "member__name", "place", "knockouts", "prize", "bounties_won"),
        "standings": {
            season.name: [f"{row.rank} | {row.member} | {row.score.total}" for row in Standings(season).rows]
            for season in Season.objects.all()
        },
        "hands": rows(HandPlayer.objects, "hand", "hand__board", "hand__pot", "member__name", "net", "shown"),
        "histories": "".join(files.write_many(services.public_hands(), files.FORMATS["phh"])).splitlines(),
        "flags": rows(Flag.objects, "hand", "member__name", "note", "answer", "correction"),
        "structures": {
            saved.name: [
                f"{each.small_blind}/{each.big_blind}/{each.ante} {each.seconds}" for each in saved.structure()
            ]
            for saved in club.structures.all()
        },
    }


if __name__ == "__main__":
    with club_data(Path(sys.argv[1])):
        print(json.dumps(facts()))
