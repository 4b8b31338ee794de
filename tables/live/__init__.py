"""The table socket."""

import sys

from tables.protocol import messages, snapshot

# Their released addresses.
sys.modules.update({f"{__name__}.messages": messages, f"{__name__}.snapshot": snapshot})
