"""Gives a page its alerts, if its reader is in a game. Anyone else's page loads nothing and asks nothing."""

from typing import Any

from django import template
from django.template import Context

from accounts import sign_ins
from tables import alerts

register = template.Library()


@register.inclusion_tag("tables/alert.html", takes_context=True)
def table_alerts(context: Context, at: int | None = None) -> dict[str, Any]:
    """`at` is the id of the table that the page itself shows."""
    request = context.get("request")
    user = getattr(request, "user", None)  # An error page may have neither.
    if request is None or user is None or not user.is_authenticated or "HX-Request" in request.headers:
        return {}
    return {"wanted": alerts.is_in_a_game(sign_ins.members_of(request), but_for=at), "at": at}
