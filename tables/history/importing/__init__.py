"""Hands that were played elsewhere, on their way from files into the club."""
