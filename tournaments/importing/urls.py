from django.urls import path

from tournaments.importing import views

app_name = "imports"

urlpatterns = [
    path("clubs/<int:club_id>/import/", views.start, name="start"),
    path("clubs/<int:club_id>/import/<int:batch_id>/", views.batch_page, name="batch"),
    path("clubs/<int:club_id>/import/<int:batch_id>/progress/", views.progress, name="progress"),
    path("clubs/<int:club_id>/import/<int:batch_id>/sheets/<slug:sheet_key>/", views.sheet_page, name="sheet"),
    path("clubs/<int:club_id>/import/<int:batch_id>/discard/", views.discard, name="discard"),
    path("clubs/<int:club_id>/import/<int:batch_id>/again/", views.try_again, name="try_again"),
    path("clubs/<int:club_id>/import/<int:batch_id>/take-back/", views.take_back, name="take_back"),
]
