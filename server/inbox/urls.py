from django.urls import path

from server.inbox import consumers, views
from server.realtime.consumers import socket_route

urlpatterns = [path("me/inbox", views.Inbox.as_view())]

sockets = [socket_route("ws/me", consumers.InboxConsumer)]
