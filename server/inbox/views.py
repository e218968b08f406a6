from rest_framework.request import Request
from rest_framework.response import Response

from server import lanes
from server.accounts.authentication import logged_in
from server.api.views import ApiView, endpoint
from server.inbox import services
from server.inbox.payloads import InboxJson


class Inbox(ApiView):
    @endpoint("getInbox", "What is waiting for me", replies={200: InboxJson}, lane=lanes.HEAVY)
    def get(self, request: Request) -> Response:
        """The socket `/ws/me` sends the same, with `"type": "inbox"`, whenever it changes."""
        return Response(services.current(logged_in(request)))
