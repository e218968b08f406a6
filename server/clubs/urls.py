from django.urls import path

from server.clubs import consumers
from server.clubs.views import clubs, reporting, tables
from server.realtime.consumers import socket_route

CLUB = "clubs/<id:id>"
DAILY = f"{CLUB}/daily/<day:date>/<suits:suits>"
SEASON = f"{CLUB}/seasons/<month:month>/<suits:suits>"

urlpatterns = [
    path("clubs", clubs.Clubs.as_view()),
    path(CLUB, clubs.OneClub.as_view()),
    path(f"{CLUB}/invitation", clubs.Invitation.as_view()),
    path(f"{CLUB}/qr.svg", clubs.QrCode.as_view()),
    path(f"{CLUB}/join", clubs.Join.as_view()),
    path(f"{CLUB}/leave", clubs.Leave.as_view()),
    path(f"{CLUB}/rename", clubs.Rename.as_view()),
    path(f"{CLUB}/renew", clubs.Renew.as_view()),
    path(f"{CLUB}/remove", clubs.Remove.as_view()),
    path(f"{CLUB}/readmit", clubs.Readmit.as_view()),
    path(f"{CLUB}/owners", clubs.Owners.as_view()),
    path(DAILY, tables.ClubDaily.as_view()),
    path(f"{CLUB}/seasons", tables.PastSeasons.as_view()),
    path(SEASON, tables.OneSeason.as_view()),
    path(f"{SEASON}/table.csv", tables.SeasonFile.as_view()),
    path("me/clubs", clubs.MyClubs.as_view()),
    path(f"{CLUB}/report", reporting.Reports.as_view()),
]

sockets = [socket_route(f"ws/{DAILY}", consumers.ClubDailyConsumer)]
