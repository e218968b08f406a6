from typing import Any

from channels.consumer import AsyncConsumer
from django.urls import URLPattern, path


def socket_route(pattern: str, consumer: type[AsyncConsumer]) -> URLPattern:
    """`path` for a consumer; Django's own is typed for views only."""
    application: Any = consumer.as_asgi()
    route: URLPattern = path(pattern, application)
    return route
