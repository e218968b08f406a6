from django.urls import path

from server.fairplay import views

urlpatterns = [
    path("games/<id:id>/report", views.Reports.as_view()),
    path("players/<name:username>/report", views.PlayerReports.as_view()),
    path("games/<id:id>/ruling", views.Ruling.as_view()),
    path("games/<id:id>/ruling/seen", views.RulingSeen.as_view()),
]
