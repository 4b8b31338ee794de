from django.urls import path

from tournaments.views import bots, deal, direct, edit, levels, lobby, new_game

app_name = "tournaments"
urlpatterns = [
    path("clubs/<int:club_id>/games/new/", new_game.choose, name="new_game"),
    path("clubs/<int:club_id>/tournaments/new/", edit.create, name="create"),
    path("games/<int:game_id>/bots/", bots.set_number, name="bots"),
    path("tournaments/<int:game_id>/", lobby.detail, name="detail"),
    path("tournaments/<int:game_id>/edit/", edit.edit, name="edit"),
    path("tournaments/<int:game_id>/register/", lobby.register, name="register"),
    path("tournaments/<int:game_id>/unregister/", lobby.unregister, name="unregister"),
    path("tournaments/<int:game_id>/remove/<int:member_id>/", lobby.remove, name="remove"),
    path("tournaments/<int:game_id>/add/<int:member_id>/", lobby.add, name="add"),
    path("tournaments/<int:game_id>/cancel/", lobby.cancel, name="cancel"),
    path("tournaments/<int:game_id>/start/", lobby.start, name="start"),
    path("tournaments/<int:game_id>/direct/", direct.direct, name="direct"),
    path("tournaments/<int:game_id>/levels/", levels.edit, name="levels"),
    path("tournaments/<int:game_id>/deal/", deal.deal, name="deal"),
]
