from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts.attendance import entering, repeating
        from accounts.facts import statements
        from accounts.imports import taking_back
        from accounts.models import Game
        from tables import hosts
        from tournaments import merging, privacy
        from tournaments.league.past.taking_back import remove_seasons
        from tournaments.recaps import beats, message
        from tournaments.room.host import TournamentRoomHost
        from tournaments.series.lending import Repeater
        from tournaments.services.director import TournamentHost
        from tournaments.services.registration import Registrar

        statements.load(self.name, "chips", "importing", "league", "league.past", "room", "series", "services", "tv")
        statements.load(self.name, "calls", "publishing")
        beats.register()
        message.register()
        merging.register()
        privacy.register()
        taking_back.on_finishing(remove_seasons)
        entering.register(Game.Kind.TOURNAMENT, Registrar())
        repeating.register(Repeater())
        hosts.register(Game.Kind.TOURNAMENT, TournamentHost())
        hosts.register(Game.Kind.TOURNAMENT, TournamentRoomHost(), real_cards=True)
