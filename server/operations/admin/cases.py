"""The review queue. Like every page here it shows no card or move: an operator may play too."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from server.accounts.models import UNFAIR_PLAY, Player
from server.fairplay.models import Case
from server.fairplay.selectors import review_queue
from server.fairplay.services import cases
from server.games.models import Game
from server.operations.admin.base import RecordAdmin
from server.operations.admin.games import replay_link, signs_in_words, time_taken
from server.operations.admin.players import ban

#: How many of a player's games, and of a result's reports, its page shows.
SHOWN = 20


class CaseAdmin(RecordAdmin):
    list_display = ["__str__", "why", "held", "queued_at"]
    list_select_related = ["game__player", "game__contest"]
    fields = ["result", "held", "why", "reports", "player_history", "replay", "queued_at"]
    ordering = ["queued_at"]
    actions = ["approve", "void", "ban"]
    asks_reason = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return review_queue().annotate(report_count=Count("reports"))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Results that wait for a decision"})

    def get_sortable_by(self, request: HttpRequest) -> Any:
        return ["queued_at"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return self.has_operate_permission(request) and request.user.has_perm(
            "accounts.change_player"
        )

    def offers(self, record: Case) -> list[str]:
        return self.actions

    def result(self, case: Case) -> str:
        game = case.game
        return f"{game.status.capitalize()} after {time_taken(game)} and {game.move_count} moves"

    @admin.display(boolean=True)
    def held(self, case: Case) -> bool:
        return case.game.held

    @admin.display(description="why it is here")
    def why(self, case: Any) -> str:
        reported = [f"Reports from players: {case.report_count}."] if case.report_count else []
        return signs_in_words(case, *reported)

    def reports(self, case: Case) -> str:
        latest = case.reports.select_related("reporter").order_by("-created_at")[:SHOWN]
        lines = ((report.reporter, report.reason or "(no reason given)") for report in latest)
        return format_html_join("", "<div><b>{}</b>: <bdi>{}</bdi></div>", lines) or "None."

    @admin.display(description="the player's ranked games")
    def player_history(self, case: Case) -> str:
        ranked = case.game.player.games.filter(ranked=True).order_by("-created_at")
        latest = ranked.select_related("contest", "screening")[:SHOWN]
        context = {
            "player": case.game.player,
            "count": ranked.count(),
            "games": [(game, time_taken(game)) for game in latest],
        }
        return render_to_string("admin/operations/history.html", context)

    def replay(self, case: Case) -> str:
        return replay_link(case.game)

    @admin.action(description="Approve result", permissions=["operate"])
    def approve(self, request: HttpRequest, chosen: QuerySet[Case]) -> None:
        self.apply(request, _games(chosen), cases.approve, "Approved")

    @admin.action(description="Void result", permissions=["operate"])
    def void(self, request: HttpRequest, chosen: QuerySet[Case]) -> None:
        self.apply_with_reason(request, _games(chosen), cases.void, "Voided")

    @admin.action(description="Ban player", permissions=["ban"])
    def ban(self, request: HttpRequest, chosen: QuerySet[Case]) -> None:
        players = Player.objects.filter(id__in=_games(chosen).values("player"))
        ban(self, request, players, UNFAIR_PLAY)


def _games(chosen: QuerySet[Case]) -> QuerySet[Game]:
    return Game.objects.filter(id__in=chosen.values("game"))
