"""Players: banning, renaming, appointing moderators, a new password without email, and deleting."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, auth, messages
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from server.accounts.models import Player
from server.accounts.serializers import MAX_PASSWORD_LENGTH
from server.accounts.services import accounts, follow_ups, resets
from server.games.models import Game
from server.operations.admin.deciding import Action, DeskAdmin, desk_action


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="New password",
        strip=False,
        max_length=MAX_PASSWORD_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="The player is logged out of every browser.",
    )
    revoke_tokens = forms.BooleanField(
        required=False, initial=True, help_text="Their programs then need new API tokens."
    )

    def fits(self, player: Player) -> bool:
        try:
            if self.is_valid():
                validate_password(self.cleaned_data["password"], player)
        except ValidationError as error:
            self.add_error("password", error)
        return self.is_valid()


class PlayerAdmin(DeskAdmin):
    list_display = ["username", "bot", "guest", "banned", "is_staff", "created_at"]
    list_filter = ["guest", "bot", "is_active", "is_staff", "created_at"]
    fields = [
        *("id", "username", "bot", "guest", "banned", "ban_reason", "is_staff"),
        *("created_at", "results"),
    ]
    ordering = ["-created_at"]
    search_fields = ["username", "=id"]
    actions = [
        *(desk_action(each) for each in (Action.BAN, Action.LIFT_BAN, Action.RENAME)),
        *(desk_action(each, "appoint") for each in (Action.APPOINT, Action.STAND_DOWN)),
        *("reset_link", "reset_password"),
    ]

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def offers(self, record: Player) -> list[str]:
        return super().offers(record) + ([] if record.guest else ["reset_link", "reset_password"])

    @admin.display(ordering="-is_active")
    def banned(self, player: Player) -> str:
        return "no" if player.is_active else "yes"

    def results(self, player: Player) -> str:
        games = reverse("admin:games_game_changelist")
        return format_html('<a href="{}?{}">Games</a>', games, urlencode({"q": player.username}))

    @admin.action(description="Make a reset link", permissions=["operate"])
    def reset_link(self, request: HttpRequest, players: QuerySet[Player]) -> Any:
        if player := self._only_one(request, players):
            self.log_change(request, player, "Reset link made")
            note = f"Give it to {player} alone. It works once, within {resets.LIFETIME.days} days."
            return self.page(request, "Reset link", note=note, link=resets.reset_link(player))

    @admin.action(description="Reset password", permissions=["operate"])
    def reset_password(self, request: HttpRequest, players: QuerySet[Player]) -> Any:
        if player := self._only_one(request, players):
            return redirect("admin:reset_password", player.id)

    def _only_one(self, request: HttpRequest, players: QuerySet[Player]) -> Player | None:
        chosen = list(players[:2])
        if len(chosen) == 1 and not chosen[0].guest:
            return chosen[0]
        self.message_user(request, "Choose one player, who is not a guest.", messages.WARNING)
        return None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.password_view)
        return [
            path("<slug:player_id>/password/", view, name="reset_password"),
            *super().get_urls(),
        ]

    def password_view(self, request: HttpRequest, player_id: str) -> HttpResponse:
        if not self.has_operate_permission(request):
            raise PermissionDenied
        player = get_object_or_404(Player, id=player_id, guest=False)
        form = PasswordForm(request.POST if request.method == "POST" else None)
        if not form.fits(player):
            return self.page(request, f"Reset the password of {player}", form)
        self.apply(request, [player], partial(_reset, **form.cleaned_data), "Password reset")
        if player == request.user:
            auth.update_session_auth_hash(request, player)
        return redirect("admin:accounts_player_change", player.id)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django's own summary would load and list every move of every game."""
        players = list(objs)
        counts = {"players": len(players), "games": Game.objects.filter(player__in=players).count()}
        return [str(player) for player in players], counts, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """The games go after Django's transaction, so that it does not hold the lock for them."""
        response = super().delete_view(request, object_id, extra_context)
        follow_ups.work_on(Player(id=object_id))
        return response

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        accounts.close_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Player]) -> None:
        for player in queryset:
            accounts.close_account(player)
        follow_ups.work_on_any()


def _reset(player: Player, *, password: str, revoke_tokens: bool) -> None:
    accounts.change_password(player, password)
    if revoke_tokens:
        for token in player.tokens.all():
            accounts.revoke_token(player, token.id)
