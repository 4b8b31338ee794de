"""What is left to do after someone has been anonymized."""

from django.db import models

from accounts.models.people import Member


class PendingReview(models.Model):
    """Other people's words may still name this former member, and an admin has yet to look. Then this row goes."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="pending_review")
    names = models.JSONField(help_text="Those of their names that are to be found in such words.")

    def __str__(self) -> str:
        return str(self.member)
