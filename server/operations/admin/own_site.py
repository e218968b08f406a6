"""The site's own texts. Like its destinations, they are for superusers, and never moderators."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from server.core import site
from server.core.database import writing
from server.core.models import SiteTexts


class HostAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """No permission that can be granted opens it, and it has none of Django's own forms."""

    list_display_links = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, and so spell out a secret."""
        return False

    def require_host(self, request: HttpRequest) -> None:
        if not self.has_module_permission(request):
            raise PermissionDenied

    def page(self, request: HttpRequest, **context: object) -> TemplateResponse:
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/operations/page.html", context)


class SiteTextsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SiteTexts
        fields = ["contact", "welcome", "rules"]
        widgets = {
            "contact": forms.TextInput({"size": 40}),
            "welcome": forms.Textarea({"rows": 3, "cols": 80}),
            "rules": forms.Textarea({"rows": 16, "cols": 80}),
        }


class SiteTextsAdmin(HostAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only one record, so its form stands in place of a list."""
        self.require_host(request)
        data = request.POST if request.method == "POST" else None
        form = SiteTextsForm(data, instance=site.texts())
        if not form.is_valid():
            note = "All three are plain text, and are shown as you write them in every language."
            return self.page(request, title="This site", form=form, note=note)
        with writing():
            texts, _ = SiteTexts.objects.update_or_create(id=1, defaults=form.cleaned_data)
            self.log_change(request, texts, f"Changed: {', '.join(form.changed_data)}")
        self.message_user(request, "Saved.")
        return redirect(request.path)
