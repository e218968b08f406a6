from django.urls import path

from server.realtime.consumers import socket_route
from server.tournaments import consumers
from server.tournaments.views import organising, reporting, taking_part, watching

TOURNAMENT = "tournaments/<id:id>"

urlpatterns = [
    path("tournaments", organising.Tournaments.as_view()),
    path(TOURNAMENT, organising.Terms.as_view()),
    path(f"{TOURNAMENT}/join", taking_part.Join.as_view()),
    path(f"{TOURNAMENT}/leave", taking_part.Leave.as_view()),
    path(f"{TOURNAMENT}/play", taking_part.Play.as_view()),
    path(f"{TOURNAMENT}/seen", taking_part.Seen.as_view()),
    path(f"{TOURNAMENT}/schedule", organising.Schedule.as_view()),
    path(f"{TOURNAMENT}/start", organising.Start.as_view()),
    path(f"{TOURNAMENT}/pause", organising.Pause.as_view()),
    path(f"{TOURNAMENT}/resume", organising.Resume.as_view()),
    path(f"{TOURNAMENT}/end", organising.End.as_view()),
    path(f"{TOURNAMENT}/remove", organising.Remove.as_view()),
    path(f"{TOURNAMENT}/readmit", organising.Readmit.as_view()),
    path(f"{TOURNAMENT}/strike", organising.Strike.as_view()),
    path(f"{TOURNAMENT}/reinstate", organising.Reinstate.as_view()),
    path(f"{TOURNAMENT}/standings.csv", watching.StandingsFile.as_view()),
    path(f"{TOURNAMENT}/calendar.ics", watching.CalendarFile.as_view()),
    path(f"{TOURNAMENT}/qr.svg", watching.QrCode.as_view()),
    path(f"{TOURNAMENT}/rounds/<number:round>/signs", watching.Signs.as_view()),
    path("me/tournaments", watching.MyTournaments.as_view()),
    path("clubs/<id:id>/tournaments", watching.ClubTournaments.as_view()),
    path(f"{TOURNAMENT}/report", reporting.Reports.as_view()),
]

sockets = [
    socket_route(f"ws/{TOURNAMENT}", consumers.TournamentConsumer),
    socket_route(f"ws/{TOURNAMENT}/seat", consumers.SeatConsumer),
]
