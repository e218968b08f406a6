from django.urls import path

from server.analysis import consumers, views
from server.realtime.consumers import socket_route

urlpatterns = [
    path("games/<id:id>/par", views.Par.as_view()),
    path("games/<id:id>/review", views.Review.as_view()),
    path("games/<id:id>/outlook", views.Outlook.as_view()),
    path("games/<id:id>/coach", views.Coach.as_view()),
    path("games/<id:id>/coach/attempts", views.LessonAttempts.as_view()),
    path("games/<id:id>/pace", views.Pace.as_view()),
    path("me/accuracy", views.Accuracy.as_view()),
    path("analysis", views.Board.as_view()),
    path("analysis/readings", views.Readings.as_view()),
]

sockets = [
    socket_route("ws/games/<id:id>/review", consumers.ReviewConsumer),
    socket_route("ws/games/<id:id>/coach", consumers.CoachConsumer),
]
