"""What pages do while the database is away or cannot be written, as on a full disk."""

import logging

from django.contrib import messages
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.services.faults import is_outage

logger = logging.getLogger(__name__)

READING = ("GET", "HEAD")


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # SQLite's plain error, as for a missing table, is a fault: no room on the disk would mend it.
        if not is_outage(error) or getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR":
            return None
        response = _unavailable(request, error)
        if "HX-Request" in request.headers and request.method not in READING:  # htmx shows no error page.
            messages.error(request, _("That could not be saved. Tell your host: the server's disk may be full."))
            response["HX-Refresh"] = "true"
        return response


class SessionMiddleware(middleware.SessionMiddleware):
    """Django takes any failure to save a session for a log-out in another tab, and answers 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as interrupted:
            cause = interrupted.__context__ and interrupted.__context__.__context__
            if not (isinstance(cause, Exception) and is_outage(cause)):
                raise
        if request.method not in READING:
            return _unavailable(request, cause)
        patch_vary_headers(response, ["Cookie"])
        return response  # Reading only renews a session, which a later visit will do.


def _unavailable(request: HttpRequest, error: Exception) -> HttpResponse:
    # Only the database's first line is known to quote no row, and so no card.
    logger.error("The database failed (%s). Check that its disk is not full.", str(error).partition("\n")[0])
    page = render_to_string("503.html", {"was_sent": request.method not in READING})
    return HttpResponse(page, status=503)
