from django.urls import path

from accounts.faces import views

app_name = "faces"

urlpatterns = [
    path("faces/<slug:token>.webp", views.photo, name="photo"),
    path("clubs/<int:club_id>/my-face/", views.choose, name="choose"),
    path("clubs/<int:club_id>/members/<int:member_id>/remove-photo/", views.remove_photo, name="remove_photo"),
]
