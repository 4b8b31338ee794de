"""The catalogues of everything that is marked for translation."""
