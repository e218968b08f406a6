"""What the admin's pages share: a rate-limited login, and records that only actions change."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from server.accounts.models import name_key
from server.api import rates
from server.core import lanes
from server.core.callers import address_key
from server.core.database import writing
from server.core.errors import ApiError
from server.web.routing import in_lane

MAX_LISTED = 10_000
#: Records that one action may change.
MAX_CHANGED = 1_000


class LoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """It spends from the API's own counts, so a second door gives no more guesses."""
        assert self.request is not None
        address = address_key(self.request.META.get("REMOTE_ADDR", ""))
        try:
            rates.spend("login", address)
            rates.spend("password", f"{name_key(self.cleaned_data.get('username', ''))} {address}")
        except ApiError as refusal:
            self.request.META["spider.retry_after"] = refusal.retry_after
            raise ValidationError(str(refusal.error["message"])) from None
        return super().clean()


class OperatorSite(admin.AdminSite):
    site_header = site_title = settings.SITE_NAME
    index_title = "Operating"
    login_form = LoginForm

    @in_lane(lanes.PASSWORDS)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().login(request, extra_context)
        if wait := request.META.get("spider.retry_after"):
            response.status_code, response["Retry-After"] = 429, wait
        return response


class ShortPaginator(Paginator):  # type: ignore[type-arg]
    """Stops counting at `MAX_LISTED`. A search or a filter finds the records beyond."""

    @cached_property
    def count(self) -> int:
        return cast(QuerySet[Any], self.object_list).order_by().values("pk")[:MAX_LISTED].count()


class RecordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows only the fields that it names, and has no form to edit them."""

    change_list_template = "admin/operations/records.html"
    change_form_template = "admin/operations/record.html"
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    paginator = ShortPaginator

    def get_sortable_by(self, request: HttpRequest) -> Any:
        """Only the date has an index, so other columns sort a search but not a whole table."""
        return super().get_sortable_by(request) if request.GET.get("q") else ["created_at"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"max_listed": MAX_LISTED} | (extra_context or {})
        return super().changelist_view(request, context)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, so `?table__contains=` would tell hidden cards."""
        field, _, test = lookup.partition("__")
        return field in self.list_filter and test in ("exact", "isnull", "gte", "lt")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        """A record's page has a button for each action that applies to it."""
        offered = self.offers(context["original"])
        context["buttons"] = [
            (name, label) for _, name, label in self._actions(request) if name in offered
        ]
        return super().render_change_form(request, context, *args, **kw)

    def offers(self, record: Any) -> Iterable[str]:
        return ()

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        with writing():  # before Django's own transaction, or SQLite's writers would deadlock
            return super().delete_view(request, object_id, extra_context)

    def apply(
        self,
        request: HttpRequest,
        records: QuerySet[Any] | list[Any],
        change: Callable[[Any], None],
        done: str,
    ) -> None:
        """Make a change to each record, and note in its history who made it."""
        if (chosen := self.few_enough(request, records)) is None:
            return
        for record in chosen:
            change(record)
            self.log_change(request, record, done)
        self.message_user(request, f"{done}: {len(chosen)}.")

    def few_enough(
        self, request: HttpRequest, records: QuerySet[Any] | list[Any]
    ) -> list[Any] | None:
        """None, and a message, if they are too many for one action."""
        if len(chosen := list(records[: MAX_CHANGED + 1])) <= MAX_CHANGED:
            return chosen
        self.message_user(request, f"Choose at most {MAX_CHANGED:,} at once.", messages.ERROR)
        return None

    def page(
        self, request: HttpRequest, title: str, form: forms.Form | None = None, **context: object
    ) -> TemplateResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "form": form}
        return TemplateResponse(request, "admin/operations/page.html", context)

    def _actions(self, request: HttpRequest) -> list[tuple[Any, ...]]:
        return [action for action in self.get_actions(request).values() if action]
