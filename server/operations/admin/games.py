"""Results. No page here shows a card, a move, a secret or a solution: an operator may play too."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from server.accounts.models import Player, name_key
from server.fairplay.models import Case
from server.games.models import Contest, Game, Status
from server.operations.admin.deciding import Action, DeskAdmin, desk_action
from spider.screen.stored_signs import message_of


class GameAdmin(DeskAdmin):
    list_display = [
        *("id", "player", "contest", "status", "time", "move_count", "pace"),
        *("held", "voided", "created_at"),
    ]
    list_filter = ["held", "voided", "ranked", "status", "created_at"]
    list_select_related = ["player", "contest"]
    fields = [
        *("id", "player", "contest", "deal", "status", "time", "move_count", "undo_count", "pace"),
        *("ranked", "held", "approved", "voided", "signs", "league"),
        *("created_at", "ended_at", "replay"),
    ]
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = "A player's whole name, a game's id, or a path such as /daily/2031-03-10/4"
    actions = [desk_action(each) for each in (Action.APPROVE, Action.VOID, Action.REINSTATE)]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if term := search_term.strip():
            # Each part names an indexed column of the game's own, so no other game is read.
            players = Player.objects.filter(name_key=name_key(term)).values_list("id", flat=True)
            contests = Contest.objects.filter(page=term).values_list("id", flat=True)
            named = Q(id=term) | Q(player__in=list(players)) | Q(contest__in=list(contests))
            queryset = queryset.filter(named)
        return queryset, False

    @admin.display(ordering="clock_ms")
    def time(self, game: Game) -> str:
        return time_taken(game)

    @admin.display(description="ms a move")
    def pace(self, game: Game) -> int | None:
        by_hand = game.move_count - game.auto_moves
        return game.clock_ms // by_hand if game.status == Status.WON and by_hand else None

    def signs(self, game: Game) -> str:
        return signs_in_words(Case.objects.filter(game=game).first()) or "None."

    def replay(self, game: Game) -> str:
        return replay_link(game)


def time_taken(game: Game) -> str:
    minutes, ms = divmod(game.clock_ms, 60_000)
    return "-" if game.playing else f"{minutes}:{ms / 1000:04.1f}"


def signs_in_words(case: Case | None, *more: str) -> str:
    sentences = [*map(message_of, case.signs), *case.flags, *more] if case else more
    return format_html_join("", "<div>{}</div>", ([sentence] for sentence in sentences))


def replay_link(game: Game) -> str:
    if game.playing or game.deal.sealed:
        return "Once the game has ended and its deal is no longer sealed."
    return format_html('<a href="/games/{}/replay">Watch</a>', game.id)
