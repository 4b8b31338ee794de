"""Wording things for whoever reads them. Only `readers` needs Django, so the engine and the rules may use the rest."""
