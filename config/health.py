"""Whether the database, Redis and the timers are working: `GET /healthz`, and the same on the status page."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import clock
from accounts.words.reader import ENGLISH
from accounts.words.readers import speaking_to
from config import startup
from config.keeping import watch
from tables.services import pulse

TIMERS_STOPPED_AFTER = timedelta(seconds=10)
FIRST_SWEEP_WITHIN = timedelta(seconds=15)
REDIS_SECONDS = 2


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    text: str


def checks() -> list[Check]:
    try:
        since = pulse.since_last_sweep()
    except Error:
        found = [Check(_("Database"), False, _("The database does not answer."))]
    else:
        found = [Check(_("Database"), True, _("The database answers.")), _timers(since)]
    if watch.emptied:
        found[0] = Check(_("Database"), False, _("The club is no longer in the database."))
    if settings.REDIS_URL:
        ok = startup.redis_answers(settings.REDIS_URL, seconds=REDIS_SECONDS)
        found.append(Check("Redis", ok, _("Redis answers.") if ok else _("Redis does not answer.")))
    return found


def _timers(since: timedelta | None) -> Check:
    up = abs(clock.now() - startup.migrated_at) if startup.migrated_at else timedelta.max
    if since is not None and since <= TIMERS_STOPPED_AFTER:
        return Check(_("Timers"), True, _("Turns and levels are being timed."))
    # A server takes connections a moment before its first sweep, and a worker beside it may start later still.
    if up <= FIRST_SWEEP_WITHIN and (since is None or since >= up):
        return Check(_("Timers"), True, _("The timers are starting."))
    return Check(_("Timers"), False, _("The timers have stopped, so no turn or level will end."))


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with speaking_to(ENGLISH):
        failures = "".join(f"{check.text}\n" for check in checks() if not check.ok)
    return HttpResponse(failures or "ok\n", content_type="text/plain", status=503 if failures else 200)
