"""Reminds admins of what is left to do after someone has been anonymized."""

from typing import Any

from django import template

from accounts.models import Member

register = template.Library()


@register.inclusion_tag("privacy/pending.html")
def pending_reviews(member: Member) -> dict[str, Any]:
    return {"people": member.club.members.exclude(pending_review=None).order_by("pk") if member.is_admin else ()}
