"""The desk's actions, for any list that has them. Each asks for a reason before it is taken."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from server.accounts.models import MAX_REASON_LENGTH, Player
from server.api.fields import validated
from server.clubs.models import Club
from server.clubs.serializers import ClubName
from server.core.errors import ApiError
from server.operations.admin.base import RecordAdmin
from server.operations.models import Decision
from server.operations.payloads import TOLD
from server.operations.selectors.desk import Subject
from server.operations.services import desk
from server.operations.services.measures import MEASURES
from server.tournaments.models import Tournament
from server.tournaments.serializers import TournamentName

Action = Decision.Action


class Wording(NamedTuple):
    button: str
    effect: str


WORDING: Final[dict[str, Wording]] = {
    Action.APPROVE: Wording("Approve result", "The result counts, and is never held again."),
    Action.VOID: Wording("Void result", "The result leaves the boards and the ratings."),
    Action.REINSTATE: Wording("Reinstate result", "The result is no longer void."),
    Action.BAN: Wording(
        "Ban player",
        "They are locked out, and their results and name are hidden. Their games under way are "
        "resigned and their seats given up, which undoing the ban does not bring back.",
    ),
    Action.LIFT_BAN: Wording("Lift ban", "They can log in, and their results and name return."),
    Action.RENAME: Wording(
        "Rename",
        "Everything keeps its history. A player must log in with the new name, so tell them.",
    ),
    Action.DISMISS: Wording("Dismiss reports", "It leaves the queue, and nothing else changes."),
    Action.APPOINT: Wording(
        "Appoint as moderator", "They can log in here, and use the review queue and the decisions."
    ),
    Action.STAND_DOWN: Wording("Stand down as moderator", "They can no longer log in here."),
    Action.UNDO: Wording("Undo", "What it changed is put back, and the record keeps both."),
}


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH, widget=forms.Textarea({"rows": 2, "cols": 60, "dir": "auto"})
    )

    def clean_reason(self) -> str:
        return " ".join(self.cleaned_data["reason"].split())


class NameForm(ReasonForm):
    field_order = ["new_name"]
    new_name = forms.CharField(
        max_length=MAX_REASON_LENGTH, widget=forms.TextInput({"dir": "auto"})
    )


def desk_action(action: Action, permission: str = "operate") -> Callable[..., HttpResponse | None]:
    def run(page: "DeskAdmin", request: HttpRequest, records: QuerySet[Any]) -> HttpResponse | None:
        return page.ask_and_decide(request, action, records)

    run.__name__ = action.value
    return admin.action(run, description=WORDING[action].button, permissions=[permission])


class DeskAdmin(RecordAdmin):
    def subject_for(self, action: str, record: Any) -> Any:
        """What the action would be done to."""
        return record

    def applies(self, action: str, record: Any) -> bool:
        subject = self.subject_for(action, record)
        return subject is not None and MEASURES[action].applies(subject)

    def offers(self, record: Any) -> list[str]:
        names = (getattr(action, "__name__", "") for action in self.actions or ())
        return [name for name in names if name in WORDING and self.applies(name, record)]

    def suggested_reason(self, action: str, records: list[Any]) -> str:
        return ""

    def ask_and_decide(
        self, request: HttpRequest, action: Action, records: QuerySet[Any]
    ) -> HttpResponse | None:
        """The question, until it has been answered. None leads back to the list."""
        answered = "confirmed" in request.POST
        if answered:  # only those that were shown, whatever has joined the list since
            records = records.filter(pk__in=self._keys(request.POST["confirmed"]))
        if (chosen := self.few_enough(request, records)) is None:
            return None
        found = (self.subject_for(action, each) for each in chosen if self.applies(action, each))
        subjects = list(dict.fromkeys(found))
        if action == Action.RENAME and len(subjects) > 1:
            self.message_user(request, "Rename one at a time.", messages.WARNING)
            return None
        if not subjects:
            self.message_user(
                request, f"{action.label}: 0. It applies to none of those.", messages.WARNING
            )
            return None
        form = (NameForm if action == Action.RENAME else ReasonForm)(
            request.POST if answered else None,
            initial={"reason": self.suggested_reason(action, chosen)},
        )
        form.fields["reason"].help_text = (
            "The player can read it." if action in TOLD else "Only moderators can read it."
        )
        if form.is_valid() and self._decide_each(request, action, subjects, form):
            return None
        carried = [("action", action.value), ("index", "0"), ("select_across", "1")]
        carried += [("_selected_action", str(chosen[0].pk))]
        carried += [("confirmed", " ".join(str(each.pk) for each in chosen))]
        context = self.admin_site.each_context(request) | {
            "title": f"{WORDING[action].button}?",
            "effect": WORDING[action].effect,
            "subjects": map(desk.name_of, subjects),
            "form": form,
            "carried": carried,
        }
        return TemplateResponse(request, "admin/operations/confirm.html", context)

    def decide(
        self, request: HttpRequest, action: str, subject: Any, reason: str, new_name: str = ""
    ) -> Decision | None:
        assert isinstance(request.user, Player)
        return desk.decide(request.user, action, subject, reason, _tidied(subject, new_name))

    def _decide_each(
        self, request: HttpRequest, action: Action, subjects: list[Any], form: ReasonForm
    ) -> bool:
        """False if a new name was refused, so that the form is shown again."""
        done = 0
        for subject in subjects:
            try:
                if self.decide(request, action, subject, **form.cleaned_data):
                    self.log_change(request, subject, action.label)
                    done += 1
            except ApiError as refusal:
                if action == Action.RENAME:
                    form.add_error("new_name", refusal.message())
                    return False
                self.message_user(
                    request, f"{desk.name_of(subject)}: {refusal.message()}", messages.ERROR
                )
        self.message_user(request, f"{action.label}: {done}.")
        return True

    def _keys(self, text: str) -> list[Any]:
        try:
            return [self.opts.pk.clean(key, None) for key in text.replace("\0", " ").split()]
        except forms.ValidationError:
            return []


def _tidied(subject: Subject, name: str) -> str:
    """By the rules that its owner is held to. A player's name is checked as it is stored."""
    if not (name and isinstance(subject, Club | Tournament)):
        return name
    shape = ClubName if isinstance(subject, Club) else TournamentName
    return str(validated(shape, {"name": name})["name"])
