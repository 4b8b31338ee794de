"""`python -m tests.upgrade.taking_back FOLDER` takes back a club's one import, and prints what went with it."""

import json
import sys
from pathlib import Path

from config.commands._club_data import club_data


def take_back():
    from accounts.imports.taking_back import finish_taking_back
    from accounts.models import Batch, Member
    from tournaments.league.past.taking_back import take_back_game

    batch = Batch.objects.get(stage=Batch.Stage.DONE)
    games = [part.game for part in batch.parts.filter(made=True)]
    for game in games:
        take_back_game(game=game, by=batch.by)
    finish_taking_back(batch=batch, by=batch.by)
    names = Member.objects.filter(retracted=True).values_list("name", flat=True)
    return {"by": batch.by.name, "origins": [game.origin for game in games], "names": sorted(names)}


if __name__ == "__main__":
    with club_data(Path(sys.argv[1])):
        print(json.dumps(take_back()))
