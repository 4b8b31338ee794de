from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from accounts import notices
        from accounts.facts import statements
        from accounts.messaging import registering as messaging
        from accounts.roster import claims
        from accounts.services import coming_back

        statements.load(
            self.name, "attendance", "imports", "ledger", "ledger.funds", "outbox", "privacy", "roster", "services"
        )
        statements.load(self.name, "faces", "ledger.paying")
        messaging.register()
        notices.add_source(coming_back.notices_for)
        notices.add_source(claims.notices_for)
