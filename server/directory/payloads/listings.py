"""A row for each contest that is listed."""

from collections.abc import Mapping, Sequence
from typing import Any

from server.api.paging import PageJson
from server.games.models.kinds import KINDS
from server.games.payloads import ListingJson


class ListingPageJson(PageJson):
    entries: list[ListingJson]


def listings_json(rows: Sequence[tuple[Any, ...]]) -> list[Mapping[str, Any]]:
    """For rows of `listed`."""
    ids = [id for id, *_ in rows]
    listings = (kind.listing for kind in KINDS.values() if kind.listing)
    found = {each["id"]: each for listing in listings for each in listing.describe(ids)}
    return [found[id] for id in ids if id in found]
