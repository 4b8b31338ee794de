"""For other programs: a line of their own text in the club's log. Burncard itself tells facts."""

from accounts.models import AuditEntry, Club, Game, Member


def record(
    *, club: Club, actor: Member | None, action: str, text: str, game: Game | None = None, subject: Member | None = None
) -> AuditEntry:
    """Log an act. The log shows the actor, subject and game by their present names, so `text` need name nobody."""
    return AuditEntry.objects.create(club=club, actor=actor, action=action, text=text, game=game, subject=subject)
