from django.urls import path

from tables.cash import views
from tables.cash.room import views as room

app_name = "cash"
urlpatterns = [
    path("clubs/<int:club_id>/cash/new/", views.create, name="create"),
    path("clubs/<int:club_id>/practice/", views.practise, name="practise"),
    path("cash/<int:game_id>/", views.detail, name="detail"),
    path("cash/<int:game_id>/edit/", views.edit, name="edit"),
    path("cash/<int:game_id>/host/", views.host, name="host"),
    path("cash/<int:game_id>/start/", views.start, name="start"),
    path("cash/<int:game_id>/cancel/", views.cancel, name="cancel"),
    path("cash/<int:game_id>/players/add/", room.add_player, name="add_player"),
    path("cash/<int:game_id>/players/buy-in/", room.buy_in_all, name="buy_in_all"),
    path("cash/<int:game_id>/players/<int:member_id>/", room.player, name="player"),
    path("cash/<int:game_id>/count/", room.count, name="count"),
    path("cash/<int:game_id>/end/", room.end, name="end"),
    path("cash/<int:game_id>/reopen/", room.reopen, name="reopen"),
]
