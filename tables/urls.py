from django.urls import path

from tables import views

app_name = "tables"
urlpatterns = [
    path("tables/<int:table_id>/", views.table, name="table"),
    path("tables/alerts/", views.alerts, name="alerts"),
    path("games/<int:game_id>/my-seat/", views.my_seat, name="my_seat"),
]
