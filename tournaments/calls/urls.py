from django.urls import path

from tournaments.calls import views

app_name = "calls"
urlpatterns = [path("games/<int:game_id>/call/", views.edit, name="edit")]
