"""Poker Now's CSV log, and its JSON."""
