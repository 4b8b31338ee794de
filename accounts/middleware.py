"""What holds for every view, without its asking."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

LARGEST_ID = 2**63 - 1


class NothingIsStored(MiddlewareMixin):
    """A proxy keeps an answer that does not forbid it, and gives it to the next visitor: Cloudflare does so for `.csv`.

    Pages without a sign-in are no exception, as they hold a form's token or open by a secret link. Static files are
    answered before they get here.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        add_never_cache_headers(response)
        return response


class HugeIdsAreNotFound(MiddlewareMixin):
    """Django guards a lookup by primary key against overflow, but not one by foreign key."""

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, object]) -> None:
        if any(isinstance(value, int) and value > LARGEST_ID for value in kwargs.values()):
            raise Http404
