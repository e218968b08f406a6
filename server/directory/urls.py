from django.urls import path

from server.directory import consumers, views
from server.realtime.consumers import socket_route

urlpatterns = [
    path("players", views.Search.as_view()),
    path("players/<name:username>", views.Profile.as_view()),
    path("me/inbox", views.Inbox.as_view()),
    path("listings", views.Listings.as_view()),
]

sockets = [socket_route("ws/me", consumers.InboxConsumer)]
