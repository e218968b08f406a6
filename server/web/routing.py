"""Finds the lane that a request waits in, from what its view has declared."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from django.urls import Resolver404, resolve

from server.core import lanes
from server.core.lanes import Lane

Handler = TypeVar("Handler", bound=Callable[..., Any])
#: A lane, or a function that chooses one from a short body. It must be quick and never raise.
LaneChoice: TypeAlias = Lane | Callable[[bytes], Lane]

#: Above any route's, so that a longer one need not be looked up or remembered.
_LONGEST_PATH = 200


def in_lane(choice: LaneChoice) -> Callable[[Handler], Handler]:
    """Marks a view, or one method of a view's class. An unmarked one is `ORDINARY`."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["lane"] = choice
        return handler

    return mark


def lane_of(method: str, path: str, body: bytes) -> Lane:
    choice = _declared(method, path) if len(path) <= _LONGEST_PATH else lanes.ORDINARY
    if lanes.is_long(body) and choice not in (lanes.PASSWORDS, lanes.SIGN_INS):
        return lanes.HEAVY
    return choice if isinstance(choice, Lane) else choice(body)


@lru_cache(maxsize=4096)
def _declared(method: str, path: str) -> LaneChoice:
    try:
        view = resolve(path).func
    except Resolver404:
        return lanes.ORDINARY
    name = "get" if method == "HEAD" else method.lower()
    handler = getattr(getattr(view, "view_class", None), name, view)
    return getattr(handler, "lane", lanes.ORDINARY)
