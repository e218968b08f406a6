"""The pages' shells. Their scripts get everything else from the API."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from server.addresses import public_url
from server.challenges import course, previews
from server.challenges.payloads import challenge_json
from server.errors import ApiError

View = Callable[..., HttpResponse]


def shell(name: str) -> View:
    @require_safe
    def view(request: HttpRequest, **path: object) -> HttpResponse:
        return render(request, f"challenges/{name}.html", path)

    return view


def previewed(name: str) -> View:
    """A challenge's page, with the Open Graph tags that chat apps make a preview from."""

    @require_safe
    def view(request: HttpRequest, id: str) -> HttpResponse:
        try:
            challenge = challenge_json(course.current(id))
        except ApiError:
            raise Http404 from None
        context = {
            "id": id,
            "url": challenge["url"],
            "image": public_url(static("challenges/preview.png")),
            "headline": previews.headline(challenge),
            "description": previews.description(challenge),
        }
        return render(request, f"challenges/{name}.html", context)

    return view
