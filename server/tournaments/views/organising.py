"""An organiser's routes. Anyone else gets 403."""

from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.api.idempotency import create_once
from server.tournaments import serializers
from server.tournaments.models import Tournament
from server.tournaments.payloads.tournaments import TournamentJson
from server.tournaments.services import organising
from server.tournaments.views.watching import OneTournament, TournamentView, acting


class Tournaments(TournamentView):
    @acting(
        "createTournament",
        "Make a tournament",
        body=serializers.NewTournament,
        replies={201: TournamentJson},
        errors=["not_found", "full"],
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        """The caller, who must be registered, is its organiser, and is not entered."""
        create = partial(organising.create, logged_in(request), self.body)
        return self.show(create_once(request, Tournament.objects.all(), create).id, 201)


class Terms(OneTournament):
    @acting(
        "changeTournament",
        "Correct a tournament's terms",
        body=serializers.ChangedTerms,
        errors=["not_found", "begun", "closed"],
    )
    def patch(self, request: Request, id: str) -> Response:
        """For the organiser, until it starts. Its entrants are told, and later weeks follow."""
        organising.change(logged_in(request), id, self.body)
        return self.show(id)


class Schedule(TournamentView):
    @acting(
        "scheduleTournament",
        "Set or clear the start",
        body=serializers.Schedule,
        errors=["not_found", "begun", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the organiser, until it starts. Unless `once`, it replaces both `starts_at` and
        `weekly`. Its entrants are told."""
        organising.schedule(logged_in(request), id, self.body)
        return self.show(id)


class Start(TournamentView):
    @acting("startTournament", "Start a tournament", errors=["not_found", "closed"])
    def post(self, request: Request, id: str) -> Response:
        """For the organiser. A race's first round begins 3 s later, and an async one at once."""
        organising.start(logged_in(request), id)
        return self.show(id)


class Pause(TournamentView):
    @acting("pauseTournament", "Hold the next round", errors=["not_found", "not_started", "closed"])
    def post(self, request: Request, id: str) -> Response:
        """For the organiser. A round that is under way plays on."""
        organising.set_paused(logged_in(request), id, True)
        return self.show(id)


class Resume(TournamentView):
    @acting("resumeTournament", "End a pause", errors=["not_found", "not_started", "closed"])
    def post(self, request: Request, id: str) -> Response:
        """For the organiser."""
        organising.set_paused(logged_in(request), id, False)
        return self.show(id)


class End(TournamentView):
    @acting("endTournament", "End a tournament early", errors=["not_found"])
    def post(self, request: Request, id: str) -> Response:
        """For the organiser, or an owner of its club. A round that is under way closes, and counts
        as far as it got. With no round begun, the tournament is cancelled."""
        organising.end(logged_in(request), id)
        return self.show(id)


class Remove(TournamentView):
    @acting(
        "removeEntrant",
        "Remove a player",
        body=serializers.NamedEntrant,
        errors=["not_found", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the organiser. All that player's results are struck, and they cannot join this
        tournament or its later weeks until they are readmitted."""
        organising.remove(logged_in(request), id, self.body["player"])
        return self.show(id)


class Readmit(TournamentView):
    @acting(
        "readmitEntrant",
        "Lift a removal",
        body=serializers.NamedEntrant,
        errors=["not_found", "full"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the organiser. The player gets back their place and results, and may join later
        weeks."""
        organising.readmit(logged_in(request), id, self.body["player"])
        return self.show(id)


class Strike(TournamentView):
    @acting(
        "strikeResult",
        "Strike a result",
        body=serializers.NewStrike,
        errors=["not_found", "playing"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the organiser. It no longer counts in this tournament, and is listed as struck."""
        name, number, reason = (self.body[field] for field in ("player", "round", "reason"))
        organising.strike(logged_in(request), id, name, number, reason)
        return self.show(id)


class Reinstate(TournamentView):
    @acting(
        "reinstateResult", "Take a strike back", body=serializers.NamedResult, errors=["not_found"]
    )
    def post(self, request: Request, id: str) -> Response:
        """For the organiser."""
        organising.reinstate(logged_in(request), id, self.body["player"], self.body["round"])
        return self.show(id)
