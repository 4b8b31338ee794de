"""The questions that a preview asks about a file which can be read in two ways."""

from django.urls import reverse

ROUTES = {}
NO_PAGE = set()


def values(get):
    return {}


def scenes(tour):
    organizer = tour.get("organizer")
    client, club = tour.get("client_for")(organizer), [organizer.club_id]
    tour.keep("a roster in doubt", client.post(reverse("roster:import", args=club), {"pasted": "Ann,Bob\nRita,Olga"}))
    running = {"editor": "preview", "starting_stack": "10000", "pasted": "25/50 20m\n50/100 40m\n75/150 60m"}
    tour.keep("a structure in doubt", client.post(reverse("blinds:create", args=club), running))
