"""What a page asks for, to alert someone to their table."""

from tests.routes import SIGNED_IN

ROUTES = {"tables:alerts": (SIGNED_IN, "GET")}
NO_PAGE = {"tables:alerts"}


def values(get):
    return {}
