from django.urls import path

from tournaments.room.views import deal, remote, setup, sheets

app_name = "room"
urlpatterns = [
    path("tournaments/<int:game_id>/add-names/", setup.add_players, name="add_players"),
    path("tournaments/<int:game_id>/add-coming/", setup.add_coming, name="add_coming"),
    path("tournaments/<int:game_id>/draw/", setup.draw, name="draw"),
    path("tournaments/<int:game_id>/remote/", remote.remote, name="remote"),
    path("tournaments/<int:game_id>/remote/journal/", remote.journal, name="journal"),
    path("tournaments/<int:game_id>/remote/players/<int:entry_id>/", sheets.player, name="player"),
    path("tournaments/<int:game_id>/remote/steps/<int:step_id>/", sheets.step, name="step"),
    path("tournaments/<int:game_id>/remote/late-entry/", sheets.late_entry, name="late_entry"),
    path("tournaments/<int:game_id>/remote/seats/", sheets.seats, name="seats"),
    path("tournaments/<int:game_id>/remote/levels/", sheets.levels, name="levels"),
    path("tournaments/<int:game_id>/remote/deal/", deal.deal, name="deal"),
]
