"""Brings files of hands into a club, as the import page does."""

from pathlib import Path
from tempfile import mkdtemp

from accounts import clock
from accounts.access import Viewer
from accounts.models import Batch, Game, Member, Part
from accounts.services.members import add_member
from tables import engine
from tables.history import reading
from tables.history.importing.grouping import nights_of
from tables.history.importing.reading import survey_file
from tables.history.importing.storing import store_night


def cards_of(name, hand):
    """Those that the hand's page gives this member as their own, sorted."""
    cards = reading.own_cards(hand, Viewer(Member.objects.get(name=name).pk))
    return sorted(card for card in cards or () if card != engine.UNKNOWN)


class Bringing:
    """Each file is a path or a text."""

    def __init__(self, club, tmp_path, *files):
        self.club, self.folder = club, Path(mkdtemp(dir=tmp_path))
        self.surveys = [
            survey_file(self._path(file, number), number=number, folder=self.folder)
            for number, file in enumerate(files)
        ]
        self.nights = nights_of(club, self.surveys, self.folder)
        self.batch = Batch.objects.create(club=club)
        self.games = {}

    def _path(self, file, number):
        if isinstance(file, Path):
            return file
        path = self.folder / str(number)
        path.write_text(file, encoding="utf-8")
        return path

    @property
    def counts(self):
        return [(night.hands, night.new_hands) for night in self.nights]

    def store(self, downloaders=None, on_progress=None):
        for night in self.nights:
            if night.new_hands:
                store_night(
                    night=night,
                    folder=self.folder,
                    game=self._game(night),
                    batch=self.batch,
                    members={key: self._member(name) for key, name in night.people},
                    downloaders=downloaders or {},
                    currency="USD" if night.in_cents else "",
                    on_progress=on_progress,
                )
        self.batch.hand_count = self.batch.hands.count()
        return self

    def _member(self, name):
        return self.club.members.filter(name=name).first() or add_member(club=self.club, name=name)

    def _game(self, night):
        if night.number not in self.games:
            game = Game.objects.filter(pk=night.game).first() or Game.objects.create(
                club=self.club,
                kind=Game.Kind.TOURNAMENT if night.tournament else Game.Kind.CASH,
                name=f"Night {night.number}",
                status=Game.Status.FINISHED,
                started_at=night.started_at or clock.now(),
                finished_at=night.ended_at or clock.now(),
                origin=night.source,
            )
            Part.objects.create(batch=self.batch, game=game, made=night.game is None)
            self.games[night.number] = game
        return self.games[night.number]
