"""No page is drawn by a wall clock whose step the games have yet to be moved for."""

from datetime import datetime

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from accounts import clock
from tables.services import floor, pulse


class ClockStepMiddleware(MiddlewareMixin):
    """The sweep would be up to a second later, and a TV would ring for levels that have not ended."""

    _origin: datetime | None = None

    def process_view(self, request: HttpRequest, *_: object) -> None:
        earlier, self._origin = self._origin, clock.origin()
        if earlier and abs(self._origin - earlier) > pulse.SMALLEST_STEP:
            floor.repay_outage()
