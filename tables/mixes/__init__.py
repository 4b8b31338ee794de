"""Which games are played: one, a rotation or dealer's choice. Cash games and tournaments share this."""
