"""Files to import, and an organizer who brings them through the page."""

import io
import re
import zipfile
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.ledger import sheets
from accounts.models import Batch, Errand, Game, Member
from tournaments.importing import services, working

# Three hands in cents, the last unfinished. Ada downloaded it, and her only hidden cards are in that last one.
LOG = (Path(__file__).parents[1] / "history/data/newer-lines.csv").read_text(encoding="utf-8")
LOG_NETS = {"Ada": 130, "Ben": -60, "Zoë folds": -70}
LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
Ada,aaaaaaaaaa,2026-09-01T20:00:01.000Z,,2000,,2130,130
Ben @ home,-bbbbbbbbb,2026-09-01T20:00:02.000Z,,2000,,1940,-60
Zoë folds,cccccccccc,2026-09-01T20:00:03.000Z,,2000,,1930,-70
"""
LEAGUE = """Date,Player,Place,Buy-in,Rebuys,Prize,Points
2019-03-14,Ada,1,20,0,70,10
2019-03-14,Ben,2,20,0,30,7
2019-03-14,Cleo,3,20,,,5
2019-03-14,Dev,4,20,1,,3
2019-03-21,Cleo,1,20,0,60,10
2019-03-21,Ada,2,20,0,0,7
2019-03-21,Dev,3,20,0,0,5
"""


def a_week_later(text):
    return text.replace("2026-09-01", "2026-09-08").replace("(id: aaa", "(id: bbb")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def nets(game):
    return {Member.objects.get(pk=member).name: line.net for member, line in sheets.totals(game).items()}


def finished():
    return list(Game.objects.filter(status=Game.Status.FINISHED).order_by("started_at", "pk"))


def do_the_work():
    """What the server's child process would."""
    while errand := Errand.objects.filter(kind=services.ERRAND).order_by("pk").first():
        working.carry_on(errand.values["batch"])
        errand.delete()


class Desk:
    def __init__(self, client, club):
        self.client, self.start = client, reverse("imports:start", args=[club.pk])

    def send(self, *contents, **fields):
        files = [
            SimpleUploadedFile(str(number), each if isinstance(each, bytes) else each.encode())
            for number, each in enumerate(contents, 1)
        ]
        return self.client.post(self.start, {"upload": files, **fields})

    def preview(self, *contents, **fields):
        return self.follow(self.send(*contents, **fields))

    def follow(self, response):
        do_the_work()
        return self.client.get(response.url) if response.status_code == 302 else response

    def fields(self, preview, who=None, **changes):
        """As the page would send them. `who` gives what is typed beside a player, by their label."""
        fields = [*preview.context["form"], *preview.context["reading"]]
        shown = [each for each in fields if f'name="{each.name}"' in preview.text]
        fields = {each.name: (who or {}).get(each.label, each.value()) for each in shown}
        fields |= {"version": preview.context["plan"].version} | changes
        return {name: value for name, value in fields.items() if value not in (None, False)}

    def answer(self, preview, who=None, **changes):
        return self.follow(self.client.post(preview.request["PATH_INFO"], self.fields(preview, who, **changes)))

    def bring(self, *contents, who=None, **changes):
        page = self.answer(self.preview(*contents), who, **changes)
        batch = page.context["batch"]
        assert batch.stage == Batch.Stage.DONE, re.sub(r"<[^>]*>|\s+", " ", page.text)
        return batch

    def take_back(self, batch):
        return self.follow(self.client.post(reverse("imports:take_back", args=[batch.club_id, batch.pk])))
