from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from accounts.facts import statements

        statements.load(self.name, "attendance", "ledger", "privacy", "roster", "services")
