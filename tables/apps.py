from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from accounts import seating
        from accounts.facts import statements
        from accounts.models import Game
        from tables import hosts, merging, privacy
        from tables.cash.host import CashHost
        from tables.cash.room.host import CashRoomHost
        from tables.history.flags import letters as flag_letters
        from tables.services import calling, showing_again

        statements.load(self.name, "cash", "cash.room", "history", "history.flags", "mixes", "screen", "services")
        merging.register()
        privacy.register()
        calling.register()
        seating.lend(showing_again.show_again)
        flag_letters.register()
        hosts.register(Game.Kind.CASH, CashHost())
        hosts.register(Game.Kind.CASH, CashRoomHost(), real_cards=True)
