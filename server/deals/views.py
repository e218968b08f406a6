from dataclasses import replace

from rest_framework.request import Request
from rest_framework.response import Response

import spider
from server.api.views import ApiView, endpoint
from server.core.words import worded
from server.deals.payloads import OpenDealJson, VerdictJson
from server.deals.serializers import Verification


class OpenDeal(ApiView):
    @endpoint(
        "getDeal", "An open deal", replies={200: OpenDealJson}, errors=["not_found"], public=True
    )
    def get(self, request: Request, suits: int, number: int) -> Response:
        """Its first position, with every card shown."""
        position = spider.deal(suits, number).to_json()
        return Response({"suits": suits, "number": number, "position": position})


class Verify(ApiView):
    @endpoint(
        "verify",
        "Check a move list",
        body=Verification,
        replies={200: VerdictJson},
        public=True,
        rate="verify",
    )
    def post(self, request: Request) -> Response:
        """Replays the moves and stores nothing. A refused move is a verdict, not a failure."""
        self.spend("replayed", len(self.body["moves"]))
        verdict = spider.verify(self.body["position"], self.body["moves"])
        if refusal := verdict.error:
            verdict = replace(verdict, error=replace(refusal, message=worded(refusal.message)))
        return Response(verdict.to_json())
