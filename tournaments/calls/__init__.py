"""The link to the group's call, pinned to an online game. Burncard shows it to members, and never opens it."""
