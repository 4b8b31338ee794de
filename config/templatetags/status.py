"""Tells those who run a club, on whichever page they are, that one of its tables or games has stopped."""

from typing import Any

from django import template

from accounts.models import Member
from tables.services import voiding

register = template.Library()


@register.inclusion_tag("status/alert.html")
def stopped_table_alert(member: Member) -> dict[str, Any]:
    stoppage = voiding.stopped_games(member.club).first()
    return {"member": member, "stoppage": stoppage, "table": voiding.stopped_tables(member.club).first()}
