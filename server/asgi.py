"""The ASGI application: sockets go to Channels, static files are served, the rest is Django's."""

import os
from importlib import import_module

import django
from channels.routing import ProtocolTypeRouter, URLRouter

from server.realtime import announcing
from server.web.gateway import Gateway
from server.web.static import StaticFiles

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "server.settings")
django.setup()
announcing.has_sockets = True

_sockets = import_module("server.urls").sockets  # needs the models, so only after the setup

application = ProtocolTypeRouter({"http": StaticFiles(Gateway()), "websocket": URLRouter(_sockets)})
