from rest_framework.request import Request
from rest_framework.response import Response

from server import lanes
from server.api.paging import PageQuery, page_of
from server.api.views import ApiView, endpoint
from server.listings import selectors
from server.listings.payloads import ListingPageJson, listings_json


class Listings(ApiView):
    @endpoint(
        "getListings",
        "What is live or coming",
        query=PageQuery,
        replies={200: ListingPageJson},
        public=True,
        lane=lanes.HEAVY,
    )
    def get(self, request: Request) -> Response:
        """The races and tournaments that were made with `listed`. Those under way come first,
        then open lobbies, and then those that are scheduled."""
        return Response(page_of(request, self.query, selectors.listed(), listings_json))
