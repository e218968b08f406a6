"""Pages of a list: `?limit=&offset=` in, `entries`, `count` and `next` out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypedDict, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from server.api.fields import Input
from server.core.limits import MAX_PAGE

Row = TypeVar("Row", bound=Model)
Found = TypeVar("Found")

DEFAULT_PAGE = 50


class Limit(serializers.IntegerField):
    """A page's size. Asking for more than `most` gives that many."""

    def __init__(self, usual: int = DEFAULT_PAGE, most: int | None = None) -> None:
        about = f"A page never holds more than {most or MAX_PAGE}."
        super().__init__(min_value=1, default=usual, help_text=about)
        self.most = most

    def to_internal_value(self, data: Any) -> int:
        return min(super().to_internal_value(data), self.most or MAX_PAGE)


class PageQuery(Input):
    limit = Limit()
    offset = serializers.IntegerField(min_value=0, max_value=2**31 - 1, default=0)


class PageJson(TypedDict):
    """A list's reply adds its own `entries` to these."""

    count: Annotated[int, "How many entries all the pages hold together."]
    next: Annotated[str | None, "The next page's URL."]


def page(
    request: Request, query: Mapping[str, Any], rows: QuerySet[Row], show: Callable[[Row], object]
) -> dict[str, object]:
    """The page of `rows` that a `PageQuery` asks for."""
    return page_of(request, query, rows, lambda found: list(map(show, found)))


def page_of(
    request: Request,
    query: Mapping[str, Any],
    rows: QuerySet[Any, Found],
    show_all: Callable[[list[Found]], Sequence[object]],
) -> dict[str, object]:
    """`page`, for entries that need a further query: `show_all` can make one for all the rows."""
    count, start = rows.count(), query["offset"]
    entries = show_all(list(rows[start : start + query["limit"]]))
    return {"entries": entries, "count": count, "next": next_url(request, query, count)}


def next_url(request: Request, query: Mapping[str, Any], count: int) -> str | None:
    offset = query["offset"] + query["limit"]
    return this_url_with(request, "offset", offset) if offset < count else None


def this_url_with(request: Request, name: str, value: str | int) -> str:
    path = request.get_full_path()
    here = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    return replace_query_param(here, name, value)
