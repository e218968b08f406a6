"""Blocking, and choosing who may invite."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.accounts.models import name_key
from server.accounts.selectors import known_player
from server.api.paging import page
from server.api.views import ApiView, endpoint
from server.challenges import serializers
from server.challenges.payloads.peace import (
    BlockPageJson,
    InvitationChoiceJson,
    block_json,
    choice_json,
)
from server.challenges.selectors.peace import blocks_of
from server.challenges.services import peace


class Blocks(ApiView):
    @endpoint(
        "listBlocks",
        "The players that I have blocked",
        query=serializers.BlocksQuery,
        replies={200: BlockPageJson},
    )
    def get(self, request: Request) -> Response:
        """Newest first."""
        blocks = blocks_of(logged_in(request))
        if "player" in self.query:
            blocks = blocks.filter(blocked__name_key=name_key(self.query["player"]))
        return Response(page(request, self.query, blocks, block_json))


class OneBlock(ApiView):
    @endpoint("blockPlayer", "Block a player", replies={204: None}, errors=["not_found", "full"])
    def put(self, request: Request, username: str) -> Response:
        """Their invitations never arrive, and pairing keeps the two apart. They are not told."""
        peace.block(logged_in(request), known_player(username))
        return Response(status=204)

    @endpoint("unblockPlayer", "Unblock a player", replies={204: None}, errors=["not_found"])
    def delete(self, request: Request, username: str) -> Response:
        peace.unblock(logged_in(request), known_player(username))
        return Response(status=204)


class Invitations(ApiView):
    @endpoint("getInvitationChoice", "Who may invite me", replies={200: InvitationChoiceJson})
    def get(self, request: Request) -> Response:
        return Response(choice_json(logged_in(request)))

    @endpoint(
        "setInvitationChoice",
        "Choose who may invite me",
        body=serializers.NewInvitationChoice,
        replies={200: InvitationChoiceJson},
    )
    def put(self, request: Request) -> Response:
        """Invitations that are waiting stay."""
        peace.choose_senders(logged_in(request), self.body["senders"])
        return Response(choice_json(logged_in(request)))
