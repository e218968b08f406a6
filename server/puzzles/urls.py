from django.urls import path

from server.puzzles import views

urlpatterns = [
    path("puzzles/next", views.NextPuzzle.as_view()),
    path("puzzles/daily/<day:date>", views.DailyPuzzle.as_view()),
    path("puzzles/<id:id>", views.OnePuzzle.as_view()),
    path("puzzles/<id:id>/attempts", views.Attempts.as_view()),
    path("games/<id:id>/puzzles", views.GamePuzzles.as_view()),
    path("me/puzzles", views.Record.as_view()),
]
