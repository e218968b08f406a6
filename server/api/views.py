"""The base of every REST view, and the one declaration that checks and documents a route."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpResponseBase
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from server.api import rates, schema
from server.api.fields import Input, validated
from server.api.parsing import check_size
from server.errors import ApiError
from server.limits import RATES

Handler = TypeVar("Handler", bound=Callable[..., HttpResponseBase])


class ApiView(APIView):
    """A view whose handlers each carry `@endpoint`."""

    http_method_names = ["get", "post", "delete", "head", "options"]

    #: The checked body and query string, as `@endpoint` declared them.
    body: dict[str, Any]
    query: dict[str, Any]

    @property
    def address(self) -> str:
        return rates.address_key(self.request.META.get("REMOTE_ADDR", ""))

    @property
    def received_at(self) -> datetime:
        """When the request had arrived whole. Its wait for a thread is not the player's time."""
        moment: datetime | None = self.request.META.get("asgi.scope", {}).get("received_at")
        return moment or timezone.now()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        check_size(int(length) if length.isdecimal() else 0)
        super().initial(request, *args, **kwargs)


def endpoint(
    name: str,
    summary: str,
    *,
    replies: Mapping[int, object],
    body: type[Input] | None = None,
    query: type[Input] | None = None,
    errors: Sequence[str] = (),
    public: bool = False,
    rate: str | None = None,
) -> Callable[[Handler], Handler]:
    """Declare a route, for requests and for the OpenAPI schema alike.

    Before the handler runs, the caller is logged in (unless `public`) and within `rate`, and
    `self.body` and `self.query` are checked. `replies` maps a status to a `TypedDict`, a media
    type or None. `errors` lists the codes that the handler itself raises ("refused" stands for
    every refused move). The handler's docstring is the route's description.
    """

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def checked(view: ApiView, request: Request, **path: Any) -> HttpResponseBase:
            caller = request.user
            if not public and not caller.is_authenticated:
                raise ApiError("unauthenticated", "Log in, or send Authorization: Bearer TOKEN.")
            if rate:
                by_player = RATES[rate].per == "player" and caller.is_authenticated
                rates.spend(rate, str(caller.pk) if by_player else view.address)
            data = {} if request.method in ("GET", "HEAD") else request.data or {}
            view.body = validated(body, data) if body else {}
            view.query = validated(query, request.query_params.dict()) if query else {}
            return handler(view, request, **path)

        reads = handler.__name__ == "get"
        codes = {*errors, "invalid", "unauthenticated", "too_large", "not_ready"}
        codes |= set() if reads else {"forbidden"}
        codes |= {"rate_limited"} if rate else set()
        document = extend_schema(
            operation_id=name,
            summary=summary,
            request=body,
            examples=schema.examples(body),
            parameters=[query] if query else None,
            responses=schema.responses(replies, codes),
            auth=cast(Any, schema.security(public)),
        )
        return cast(Handler, document(checked))

    return decorate
