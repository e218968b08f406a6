"""A page's view only renders its shell, so no page can leak what the API would refuse."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]


def shell(name: str) -> View:
    """Renders `pages/NAME.html`, with the parts of the path as its context."""

    @require_safe
    def view(request: HttpRequest, **path: object) -> HttpResponse:
        return render(request, f"pages/{name}.html", {**path, "invite_only": settings.INVITE_ONLY})

    return view


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    """Guests have one too: they may export or delete their games."""
    if not request.user.is_authenticated:
        return redirect("/login?next=/account")
    return render(request, "pages/account.html")
