from django.db.models import Max
from rest_framework.request import Request
from rest_framework.response import Response

from server.api.paging import this_url_with
from server.api.views import ApiView, endpoint
from server.public_events import serializers
from server.public_events.models import PublicEvent
from server.public_events.payloads import PublicEventPageJson, events_json


class Events(ApiView):
    @endpoint(
        "listEvents",
        "Public events",
        query=serializers.CursorQuery,
        replies={200: PublicEventPageJson},
        public=True,
    )
    def get(self, request: Request) -> Response:
        """Oldest first: dailies, and listed tournaments. Events are kept for good, so a program
        that stores its `cursor` misses nothing while it is down."""
        cursor, limit = self.query["after"], self.query["limit"]
        if cursor == "now":
            cursor = PublicEvent.objects.aggregate(last=Max("id"))["last"] or 0
        found = list(PublicEvent.objects.filter(id__gt=int(cursor)).order_by("id")[: limit + 1])
        entries = events_json(found[:limit])
        cursor = entries[-1]["id"] if entries else str(cursor)
        more = this_url_with(request, "after", cursor) if len(found) > limit else None
        return Response(PublicEventPageJson(entries=entries, cursor=cursor, next=more))
