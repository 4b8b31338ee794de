"""The `burncard` command as it would run BURNCARD_TEST_SECONDS_AGO. With no command named, it is `serve`."""

import os
import sys
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts import clock
from config.cli import COMMANDS, main

if __name__ == "__main__":
    ago = timedelta(seconds=float(os.environ["BURNCARD_TEST_SECONDS_AGO"]))
    timezone.now = lambda: datetime.now(UTC) - ago  # Django's sessions have a clock of their own.
    clock.use(timezone.now)
    raise SystemExit(main(sys.argv[1:] if sys.argv[1] in COMMANDS else ["serve", *sys.argv[1:]]))
