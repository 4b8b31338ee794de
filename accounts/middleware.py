"""What holds for every view, without its asking."""

from collections.abc import Mapping

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseNotFound
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, get_max_age
from django.utils.deprecation import MiddlewareMixin

from accounts import sign_ins
from accounts.access import NotAMember, WasRemoved

LARGEST_ID = 2**63 - 1


class NothingIsStored(MiddlewareMixin):
    """A proxy keeps an answer that does not forbid it, and gives it to the next visitor: Cloudflare does so for `.csv`.

    Pages without a sign-in are no exception, as they hold a form's token or open by a secret link. Static files are
    answered before they get here. A view may let the browser alone keep its answer, by marking it `private` with a
    `max-age`.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (get_max_age(response) and "private" in response["Cache-Control"]):
            add_never_cache_headers(response)
        return response


class OwnSocketsAreAllowed(MiddlewareMixin):
    """In Safari 15 a content security policy's 'self' does not cover WebSockets, so their address is spelled out."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # A proxy may have rewritten the host. A policy has no way to name an IPv6 address.
        origins = {settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}"}
        sockets = sorted(origin.replace("http", "ws", 1) for origin in origins if "[" not in origin)
        return csp_update({"connect-src": [SELF, *sockets]})(lambda _: response)(request)


class HugeIdsAreNotFound(MiddlewareMixin):
    """Django guards a lookup by primary key against overflow, but not one by foreign key."""

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, object]) -> None:
        if any(isinstance(value, int) and value > LARGEST_ID for value in kwargs.values()):
            raise Http404


class SignInsAreKept(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        sign_ins.write_cookie(request, response)
        return response


class TheShutOutAreTold(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        # htmx shows no error page, so a page that polls would go on showing what it last had.
        if isinstance(error, NotAMember) and "HX-Request" in request.headers:
            return HttpResponseNotFound(headers={"HX-Refresh": "true"})
        if isinstance(error, WasRemoved):
            return render(request, "accounts/removed.html", {"removed_from": error.club}, status=404)
        return None
