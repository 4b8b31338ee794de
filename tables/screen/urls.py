from django.urls import path

from tables.screen import views

app_name = "screen"
urlpatterns = [
    path("screen/<slug:token>/", views.page, name="page"),
    path("games/<int:game_id>/screen/", views.link, name="link"),
]
