"""Clubs and tournaments. No page here shows a deal, or the code that lets someone into a club."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from server.clubs.models import Club
from server.clubs.selectors.clubs import members
from server.clubs.services import clubs
from server.operations.admin.deciding import Action, DeskAdmin, desk_action
from server.public_events.models import PublicEvent
from server.tournaments.models import Tournament
from server.tournaments.selectors.tournaments import UNFINISHED
from server.tournaments.services import organising


class ClubAdmin(DeskAdmin):
    list_display = ["name", "member_count", "created_at"]
    list_filter = ["created_at"]
    fields = ["id", "name", "member_count", "owners", "created_at"]
    actions = [desk_action(Action.RENAME)]
    ordering = ["-created_at"]
    search_fields = ["name", "=id"]

    @admin.display(description="members")
    def member_count(self, club: Club) -> int:
        return members(club.id).count()

    def owners(self, club: Club) -> str:
        return ", ".join(
            members(club.id).filter(owner=True).values_list("player__username", flat=True)
        )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django's own summary would refuse, since a club's tournaments need ending first."""
        chosen = list(objs)
        tournaments = Tournament.objects.filter(club__in=chosen).count()
        return list(map(str, chosen)), {"clubs": len(chosen), "tournaments": tournaments}, set(), []

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        clubs.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        for club in queryset:
            clubs.delete(club)


class TournamentAdmin(DeskAdmin):
    list_display = ["name", "organiser", "club", "mode", "status", "listed", "created_at"]
    list_filter = ["status", "listed", "mode", "created_at"]
    list_select_related = ["organiser", "club"]
    fields = [
        *("id", "name", "organiser", "club", "mode", "league", "status", "listed", "starts_at"),
        *("rounds_begun", "round_count", "delay", "created_at", "results"),
    ]
    ordering = ["-created_at"]
    search_fields = ["name", "=id"]
    actions = [desk_action(Action.RENAME), "unlist", "end"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def offers(self, record: Tournament) -> list[str]:
        public = record.listed or PublicEvent.objects.filter(page=record.page, name__gt="").exists()
        return ["rename", *(["unlist"] if public else []), *([] if record.is_over else ["end"])]

    def results(self, tournament: Tournament) -> str:
        return format_html('<a href="/admin/games/game/?q={}">Games</a>', tournament.page)

    @admin.action(description="Take off the listings and the feed", permissions=["operate"])
    def unlist(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self.apply(request, tournaments, organising.unlist, "Unlisted")

    @admin.action(description="End early", permissions=["operate"])
    def end(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self.apply(request, tournaments.filter(status__in=UNFINISHED), organising.stop, "Ended")
