from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.accounts.payloads import player_json
from server.accounts.selectors import known_player
from server.api.paging import PageQuery, page, page_of
from server.api.views import ApiView, endpoint
from server.core import lanes
from server.directory import serializers
from server.directory.payloads.inbox import InboxJson, inbox_json
from server.directory.payloads.listings import ListingPageJson, listings_json
from server.directory.payloads.profiles import PlayerPageJson, ProfileJson, profile_json
from server.directory.selectors.listings import listed
from server.directory.selectors.players import players_matching


class Search(ApiView):
    @endpoint(
        "findPlayers",
        "Find players by name",
        query=serializers.SearchQuery,
        replies={200: PlayerPageJson},
        public=True,
        lane=lanes.HEAVY,
    )
    def get(self, request: Request) -> Response:
        """Registered players with `q` in their name, accents aside. Those it begins go first."""
        found = players_matching(self.query["q"])
        return Response(page(request, self.query, found, player_json))


class Profile(ApiView):
    @endpoint(
        "getProfile",
        "A public profile",
        replies={200: ProfileJson},
        errors=["not_found"],
        public=True,
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, username: str) -> Response:
        """It lists dailies and finished challenges, but none whose link could lead to a seat."""
        return Response(profile_json(known_player(username)))


class Inbox(ApiView):
    @endpoint("getInbox", "What is waiting for me", replies={200: InboxJson}, lane=lanes.HEAVY)
    def get(self, request: Request) -> Response:
        """The socket `/ws/me` sends the same, with `"type": "inbox"`, whenever it changes."""
        return Response(inbox_json(logged_in(request)))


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
        return Response(page_of(request, self.query, listed(), listings_json))
