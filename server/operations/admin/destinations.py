"""Where events are sent. No page here shows an address, since each may be a secret."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from server.accounts.models import digest_of
from server.clubs.models import Club, ClubChat
from server.clubs.services import chats
from server.core import chat_services
from server.core.database import writing
from server.operations.admin.own_site import HostAdmin
from server.public_events.models import Reader, Webhook
from server.public_events.services import webhooks


def state(reader: Reader) -> str:
    if reader.stopped:
        return "Stopped, since it answered 410 Gone"
    return f"Failing (attempts in a row: {reader.failures})" if reader.failures else "No failure"


class WebhookAdmin(HostAdmin):
    list_display = fields = ("address", "state")
    actions = ["resume"]

    def address(self, hook: Webhook) -> str:
        urls = (url for url in settings.WEBHOOKS if digest_of(url) == hook.digest)
        return next(map(webhooks.label_of, urls), "No longer set")

    def state(self, hook: Webhook) -> str:
        return state(hook)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    @admin.action(description="Resume now", permissions=["view"])
    def resume(self, request: HttpRequest, hooks: QuerySet[Webhook]) -> None:
        self.message_user(request, f"Resumed: {webhooks.resume(hooks)}.")


class ClubChatForm(forms.Form):
    club = forms.CharField(
        max_length=200,
        help_text="The link to its page, or its id. Any chat that it has is replaced.",
        widget=forms.TextInput({"size": 40}),
    )
    url = forms.CharField(
        label="Apprise URL",
        max_length=2_000,
        help_text="Such as discord://ID/TOKEN. It is never shown again.",
        widget=forms.TextInput({"size": 40, "autocomplete": "off"}),
    )

    def clean_club(self) -> Club:
        club_id = self.cleaned_data["club"].partition("?")[0].rpartition("/")[2]
        if club := Club.objects.filter(id=club_id).first():
            return club
        raise forms.ValidationError("There is no such club.")

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        service = chat_services.name_of(url) if len(url.split()) == 1 else None
        if service is None:
            raise forms.ValidationError("Give one URL that Apprise can post to.")
        self.cleaned_data["service"] = service
        return url


class ClubChatAdmin(HostAdmin):
    list_display = fields = ("club", "service", "state", "created_at")
    list_select_related = ["club"]
    ordering = ["-created_at"]
    actions = ["disconnect"]

    def state(self, chat: ClubChat) -> str:
        return state(chat)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        self.require_host(request)
        form = ClubChatForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            note = "Whoever can read the chat will see the club's tournaments and daily results."
            return self.page(request, title="A club's chat", form=form, note=note)
        with writing():
            chat = chats.connect(**form.cleaned_data)
            self.log_addition(request, chat, "Connected")
        self.message_user(request, f"{chat.club} will be posted to {chat.service} from now on.")
        return redirect("admin:clubs_clubchat_changelist")

    @admin.action(description="Stop posting, and forget the address", permissions=["view"])
    def disconnect(self, request: HttpRequest, chosen: QuerySet[ClubChat]) -> None:
        with writing():
            self.log_deletions(request, chosen)
            count, _ = chosen.delete()
        self.message_user(request, f"Removed: {count}.")
