"""The review queue and the record of decisions, which are all that a moderator sees.

Like every page here they show no card or move: a moderator may play too.
"""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from server.accounts.models import UNFAIR_PLAY, Player
from server.challenges.models import Block, Seat
from server.fairplay.models import Matter, Report
from server.fairplay.selectors import review_queue
from server.operations.admin.deciding import Action, DeskAdmin, desk_action
from server.operations.admin.games import replay_link, signs_in_words, time_taken
from server.operations.models import Decision
from server.operations.selectors.desk import (
    MODERATE,
    about_staff,
    answerable_for,
    can_be_undone,
    decisions_on,
    player_of,
    subject_of,
)
from server.operations.services import desk

#: How many of a matter's reports and decisions, and of its player's games, its page shows.
SHOWN = 20
#: Of a reason in a list.
EXCERPT = 120


class ModeratorsAdmin(DeskAdmin):
    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MODERATE)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(MODERATE)

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MODERATE)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class StateFilter(admin.SimpleListFilter):
    """A search looks among the handled too."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("handled", "Handled")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        yield from ({**unfiltered, "display": "Waiting"}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        waiting = Q(id__in=review_queue().values("id"))
        if self.value():
            return queryset.exclude(waiting)
        return queryset if request.GET.get("q") else queryset.filter(waiting)


class MatterAdmin(ModeratorsAdmin):
    change_form_template = "admin/operations/matter.html"
    list_display = ["__str__", "kind", "why", "held", "queued_at", "last_decision"]
    list_filter = [StateFilter, "kind"]
    list_select_related = ["case__game__player", "case__game__contest", "player"]
    ordering = ["queued_at"]
    search_fields = ["=id", "name", "player__username", "case__game__player__username"]
    actions = [
        desk_action(action)
        for action in (
            *(Action.APPROVE, Action.VOID, Action.REINSTATE, Action.RENAME),
            *(Action.BAN, Action.LIFT_BAN, Action.DISMISS),
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Matter]:
        """A moderator is not shown who has reported them or their colleagues."""
        reports = Report.objects.filter(matter=OuterRef("id"))
        count = reports.values("matter").annotate(count=Count("id")).values("count")
        theirs = Q(subject_id=OuterRef("id")) | Q(subject_id=OuterRef("case__game__player"))
        latest = Decision.objects.filter(theirs).order_by("-id")
        matters = Matter.objects.annotate(
            report_count=Subquery(count),
            reported_for=Subquery(reports.exclude(reason="").order_by("-id").values("reason")[:1]),
            decided=Subquery(latest.values("action")[:1]),
            decided_for=Subquery(latest.values("reason")[:1]),
        )
        if not request.user.is_superuser:
            return matters.exclude(id__in=about_staff())
        return matters

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj.case:
            return ["result", "held", "why", "replay", "queued_at"]
        return ["kind", "now", "answerable", "why", "queued_at"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Review queue"})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "state" or super().lookup_allowed(lookup, value, request)

    def get_sortable_by(self, request: HttpRequest) -> Any:
        return ["queued_at"]

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        matter = context["original"]
        context["reports"] = matter.reports.select_related("reporter").order_by("-id")[:SHOWN]
        context["decisions"] = decisions_on(matter)[:SHOWN]
        if player := player_of(matter):
            context |= _history(player)
        return super().render_change_form(request, context, *args, **kw)

    def subject_for(self, action: str, record: Matter) -> Any:
        if action in (Action.BAN, Action.LIFT_BAN):
            return player_of(record)
        return record if action == Action.DISMISS else subject_of(record)

    def suggested_reason(self, action: str, records: list[Matter]) -> str:
        for_results = action == Action.BAN and all(matter.case_id for matter in records)
        return UNFAIR_PLAY if for_results else ""

    def result(self, matter: Any) -> str:
        game = matter.case.game
        return f"{game.status.capitalize()} after {time_taken(game)} and {game.move_count} moves"

    def replay(self, matter: Any) -> str:
        return replay_link(matter.case.game)

    @admin.display(description="name now")
    def now(self, matter: Matter) -> str:
        subject = subject_of(matter)
        return format_html("<bdi>{}</bdi>", subject) if subject else "It has been deleted."

    @admin.display(description="who answers for it")
    def answerable(self, matter: Matter) -> str:
        names = ([player] for player in answerable_for(matter))
        return format_html_join(", ", "<bdi>{}</bdi>", names) or "Nobody."

    @admin.display(boolean=True)
    def held(self, matter: Matter) -> bool | None:
        return matter.case.game.held if matter.case else None

    @admin.display(description="why it is here")
    def why(self, matter: Any) -> str:
        reported = [f"Reports from players: {matter.report_count}."] if matter.report_count else []
        if matter.reported_for:
            reported.append(f"“{Truncator(matter.reported_for).chars(EXCERPT)}”")
        return signs_in_words(matter.case, *reported)

    def last_decision(self, matter: Any) -> str:
        if not matter.decided:
            return "-"
        return f"{Action(matter.decided).label}: {Truncator(matter.decided_for).chars(EXCERPT)}"


class DecisionAdmin(ModeratorsAdmin):
    list_display = ["__str__", "moderator", "reason", "undone", "created_at"]
    list_filter = ["action", "created_at"]
    list_select_related = ["moderator", "undone_by"]
    fields = ["action", "subject", "new_name", "by", "reason", "undid", "undone", "created_at"]
    ordering = ["-id"]
    search_fields = ["=id", "subject", "new_name", "moderator__username"]
    actions = [desk_action(Action.UNDO)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        if request.user.is_superuser:
            return Decision.objects.all()
        return Decision.objects.exclude(player__is_staff=True)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Who did what, and why"})

    def applies(self, action: str, record: Decision) -> bool:
        return can_be_undone(record)

    def decide(
        self, request: HttpRequest, action: str, subject: Any, reason: str, new_name: str = ""
    ) -> Decision:
        assert isinstance(request.user, Player)
        return desk.undo(request.user, subject, reason)

    def by(self, decision: Decision) -> str:
        return str(decision.moderator or "A deleted account")

    def undid(self, decision: Decision) -> str:
        return str(decision.undoes or "-")

    @admin.display(boolean=True)
    def undone(self, decision: Decision) -> bool:
        return hasattr(decision, "undone_by")


def _history(player: Player) -> dict[str, object]:
    ranked = player.games.filter(ranked=True).order_by("-created_at")
    latest = ranked.select_related("contest", "screening")[:SHOWN]
    return {
        "player": player,
        "count": ranked.count(),
        "games": [(game, time_taken(game)) for game in latest],
        "blocked_by": Block.objects.filter(blocked=player).count(),
        "unanswered": Seat.objects.filter(sender=player).count(),
    }
