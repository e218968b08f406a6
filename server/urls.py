"""Every route. An app's `urlpatterns` go under /api/v1; its `sockets` are for Channels."""

from importlib import import_module
from typing import Any, cast

from django.apps import apps
from django.urls import include, path, re_path

from server.api import docs
from server.operations.views import health
from server.realtime.consumers import NoSuchSocket

import_module("server.api.converters")  # before any app's routes, which use them
_WITHOUT_API = ("core", "pages", "operations", "hosting")
_APPS = {
    app.label: import_module(f"{app.name}.urls")
    for app in apps.get_app_configs()
    if app.name.startswith("server.") and app.label not in _WITHOUT_API
}

urlpatterns = [
    *(path("api/v1/", include(urls)) for urls in _APPS.values()),
    path("api/v1/schema", docs.openapi),
    path("api/docs", docs.browse),
    path("sign-in/", include(_APPS["accounts"].callbacks)),
    path("", include("server.operations.urls")),
    path("", include("server.pages.urls")),
]

sockets = [
    *(route for urls in _APPS.values() for route in getattr(urls, "sockets", [])),
    re_path("", cast(Any, NoSuchSocket.as_asgi())),
]

handler400 = docs.bad_request
handler404 = docs.not_found
handler500 = health.server_error
