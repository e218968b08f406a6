"""The base of every REST view, and the one declaration that checks and documents a route."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpResponseBase
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from server.api import idempotency, rates, schema
from server.api.fields import Input, validated
from server.api.parsing import check_size
from server.core import lanes
from server.core.callers import address_key
from server.core.errors import ApiError
from server.core.limits import RATES
from server.web.routing import LaneChoice, in_lane
from spider.words import say

Handler = TypeVar("Handler", bound=Callable[..., HttpResponseBase])


class ApiView(APIView):
    """A view whose handlers each carry `@endpoint`."""

    http_method_names = ["get", "post", "put", "patch", "delete", "head", "options"]

    #: The checked body and query string, as `@endpoint` declared them.
    body: dict[str, Any]
    query: dict[str, Any]

    @property
    def address(self) -> str:
        return address_key(self.request.META.get("REMOTE_ADDR", ""))

    def spend(self, rate: str, amount: int = 1) -> None:
        """Count work against one of the caller's `RATES`. Raises `rate_limited`."""
        rates.spend(rate, self.spender(rate), amount)

    def spender(self, rate: str) -> str:
        user = self.request.user
        by_player = RATES[rate].per == "player" and user.is_authenticated
        return str(user.pk) if by_player else self.address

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
    lane: LaneChoice = lanes.ORDINARY,
    keyed: bool = False,
) -> Callable[[Handler], Handler]:
    """Declare a route, for requests and for the OpenAPI schema alike.

    Before the handler runs, the caller is logged in (unless `public`) and within `rate`, and
    `self.body` and `self.query` are checked. `replies` maps a status to a `TypedDict`, a media
    type or None. `errors` lists the codes that the handler itself raises ("refused" stands for
    every refused move). `lane` is where the request waits for a thread. `keyed` says that the
    handler uses `create_once`, and then a refusal spends nothing of `rate`. The handler's
    docstring is the route's description.
    """

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def checked(view: ApiView, request: Request, **path: Any) -> HttpResponseBase:
            if not public and not request.user.is_authenticated:
                raise _login_needed(request)
            if rate and keyed:
                with rates.spending(rate, view.spender(rate)):
                    return handled(view, request, path)
            if rate:
                view.spend(rate)
            return handled(view, request, path)

        def handled(view: ApiView, request: Request, path: dict[str, Any]) -> HttpResponseBase:
            data = {} if request.method in ("GET", "HEAD") else request.data or {}
            view.body = validated(body, data) if body else {}
            view.query = validated(query, request.query_params.dict()) if query else {}
            return handler(view, request, **path)

        reads = handler.__name__ == "get"
        codes = {*errors, "invalid", "unauthenticated", "too_large", "rate_limited", "not_ready"}
        codes |= set() if reads else {"forbidden", "timeout"}
        codes |= {"key_used"} if keyed else set()
        document = extend_schema(
            operation_id=name,
            summary=summary,
            request=body,
            examples=schema.examples(body),
            parameters=[*([query] if query else []), *([idempotency.PARAMETER] if keyed else [])],
            responses=schema.responses(replies, codes),
            auth=cast(Any, schema.security(public)),
        )
        return cast(Handler, in_lane(lane)(document(checked)))

    return decorate


def _login_needed(request: Request) -> ApiError:
    """Only our own pages send cookies, and a person can do nothing with a header."""
    if isinstance(request.auth, ApiError):
        return request.auth
    if {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME} & request.COOKIES.keys():
        return ApiError("unauthenticated", say("Your session has ended. Log in to go on."))
    return ApiError("unauthenticated", say("Log in, or send Authorization: Bearer TOKEN."))
