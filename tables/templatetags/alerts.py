"""Gives a page its alerts, if an online game is on or to come. Otherwise it loads nothing and asks nothing."""

from typing import Any

from django import template
from django.template import Context

from accounts import sign_ins
from tables import alerts

register = template.Library()


@register.inclusion_tag("tables/alert.html", takes_context=True)
def table_alerts(context: Context, at: int | None = None, *, always: bool = False) -> dict[str, Any]:
    """`at` is the id of the table that the page itself shows. `always` is for a page on which new games appear."""
    request = context.get("request")
    user = getattr(request, "user", None)  # An error page may have neither.
    if request is None or user is None or not user.is_authenticated or "HX-Request" in request.headers:
        return {}
    asks = alerts.may_be_called(sign_ins.members_of(request), but_for=at)
    return {"wanted": asks or always, "asks": asks, "at": at}
