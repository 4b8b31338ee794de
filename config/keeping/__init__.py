"""Keeping a club from being lost: noticing that its database or key has gone, and telling the host what to do."""
