from django.urls import path

from server.challenges import consumers
from server.challenges.views import lobbies, pairing, peace, players, taking_part, watching
from server.realtime.consumers import socket_route

CHALLENGE = "challenges/<id:id>"
PLAYER = "players/<name:username>"

urlpatterns = [
    path("challenges", taking_part.Challenges.as_view()),
    path(CHALLENGE, watching.OneChallenge.as_view()),
    path(f"{CHALLENGE}/join", taking_part.Join.as_view()),
    path(f"{CHALLENGE}/leave", taking_part.Leave.as_view()),
    path(f"{CHALLENGE}/decline", taking_part.Decline.as_view()),
    path(f"{CHALLENGE}/play", taking_part.Play.as_view()),
    path(f"{CHALLENGE}/unready", taking_part.Unready.as_view()),
    path(f"{CHALLENGE}/start", lobbies.Start.as_view()),
    path(f"{CHALLENGE}/seats", lobbies.Seats.as_view()),
    path(f"{CHALLENGE}/remove", lobbies.Remove.as_view()),
    path(f"{CHALLENGE}/close", lobbies.Close.as_view()),
    path(f"{CHALLENGE}/rematch", taking_part.Rematch.as_view()),
    path(f"{CHALLENGE}/ghost/<name:username>", watching.Ghost.as_view()),
    path(f"{CHALLENGE}/splits", watching.Splits.as_view()),
    path(f"{CHALLENGE}/signs", watching.Signs.as_view()),
    path(f"{CHALLENGE}/qr.svg", watching.QrCode.as_view()),
    path(f"{CHALLENGE}/seen", players.Seen.as_view()),
    path("pairing", pairing.Pairing.as_view()),
    path("me/challenges", players.MyChallenges.as_view()),
    path("me/blocks", peace.Blocks.as_view()),
    path("me/blocks/<name:username>", peace.OneBlock.as_view()),
    path("me/invitations", peace.Invitations.as_view()),
    path("ladder/<suits:suits>", players.Ladder.as_view()),
    path(f"{PLAYER}/ratings", players.Ratings.as_view()),
    path(f"{PLAYER}/versus/<name:rival>", players.HeadToHead.as_view()),
]

sockets = [socket_route(f"ws/{CHALLENGE}", consumers.ChallengeConsumer)]
