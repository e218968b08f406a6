"""The service with no background jobs, plus the routes that `costs` compares it with.

python -m benchmarks.service.baselines GATEWAY --port N
"""

import gc
import json
import sys
import time
from functools import partial
from typing import Any, cast

import django
import uvicorn
from a2wsgi import WSGIMiddleware
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.asgi import get_asgi_application
from django.core.wsgi import get_wsgi_application
from django.urls import path


class BareConsumer(AsyncWebsocketConsumer):
    """Locks a row, appends another, commits and answers, on the service's own threads."""

    channel_layer_alias = "none"

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        from server.core.database import in_thread

        await self.send(await in_thread(partial(self.append, json.loads(text_data or ""))))

    def append(self, message: dict[str, Any]) -> str:
        from server.core.database import writing
        from server.games.models import Game, StoredMove

        game_id, after = self.scope["url_route"]["kwargs"]["id"], message["after"]
        with writing():
            Game.objects.select_for_update().only("id").get(id=game_id)
            StoredMove.objects.create(game_id=game_id, index=after, text="D", time_ms=0)
        return json.dumps({"game": {"move_count": after + 1}})


def application(gateway: str) -> Any:
    """The service as it is, or with one of the usual ways to Django in place of its gateway."""
    if gateway == "django":
        return get_asgi_application()
    if gateway == "a2wsgi":
        wsgi: Any = get_wsgi_application()
        return WSGIMiddleware(wsgi)
    return "server.asgi:application"


def main() -> None:
    django.setup()
    from rest_framework.response import Response
    from rest_framework.views import APIView

    from server import urls
    from server.games import urls as games_urls
    from server.hosting.management.commands.serve import GIL_TURN_SECONDS

    class Empty(APIView):
        authentication_classes = ()

        def post(self, request: object) -> Response:
            return Response({})

        def get(self, request: object) -> Response:
            return Response({"cpu": time.process_time()})

    # Beside the move's own route, so that finding either costs the same.
    games_urls.urlpatterns.insert(0, path("empty", Empty.as_view()))
    urls.sockets.insert(0, path("ws/bare/<id:id>", cast(Any, BareConsumer.as_asgi())))
    sys.setswitchinterval(GIL_TURN_SECONDS)  # these two as `serve` does
    gc.freeze()
    uvicorn.run(
        application(sys.argv[1]),
        port=int(sys.argv[-1]),
        lifespan="off",
        log_config=None,
        access_log=False,
        ws_per_message_deflate=False,
    )


if __name__ == "__main__":
    main()
