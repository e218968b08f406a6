"""A page's view only renders its shell, with nothing in it that the API would refuse a visitor."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from server.accounts.models import Player
from server.challenges.payloads import link_previews
from server.challenges.payloads.challenges import challenge_json
from server.challenges.services import lifecycle
from server.clubs.models import Club
from server.clubs.selectors import clubs
from server.core.errors import ApiError
from server.core.words import worded
from server.tournaments.models import Tournament
from server.tournaments.selectors.tournaments import latest_in_series
from server.web.addresses import public_url
from spider.words import Sentence, say, say_counted

View = Callable[..., HttpResponse]


def shell(name: str) -> View:
    """Renders `NAME.html`, with the parts of the path as its context."""

    @require_safe
    def view(request: HttpRequest, **path: object) -> HttpResponse:
        return render(request, f"{name}.html", path)

    return view


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    """Guests have one too: they may export or delete their games."""
    if not request.user.is_authenticated:
        return redirect("/login?next=/account")
    return render(request, "account/account.html")


def challenge_page(name: str) -> View:
    """A challenge's page, with the Open Graph tags that chat apps make a preview from."""

    @require_safe
    def view(request: HttpRequest, id: str) -> HttpResponse:
        try:
            challenge = challenge_json(lifecycle.current(id))
        except ApiError:
            raise Http404 from None
        context = {
            "id": id,
            "url": challenge["url"],
            "image": public_url(static("contests/preview.png")),
            "headline": worded(link_previews.headline(challenge)),
            "description": worded(link_previews.description(challenge)),
        }
        return render(request, f"challenges/{name}.html", context)

    return view


def tournament_page(name: str) -> View:
    """A club's tournament gets a shell that says nothing of it, and so does a made-up id. With
    the club's code, its link leads through joining the club."""

    @require_safe
    def view(request: HttpRequest, id: str) -> HttpResponse:
        found = Tournament.objects.filter(id=id).select_related("club").first()
        if found and found.club and _is_invited(request, found.club):
            return redirect(f"{found.club.invitation_page}&{urlencode({'next': found.page})}")
        public = None if found is None or found.club else found
        context = {
            "id": id,
            "url": public_url(f"/tournaments/{id}"),
            "image": public_url(static("contests/preview.png")),
            "headline": public.name if public else worded(say("Tournament")),
            "description": worded(_about(public)),
        }
        return render(request, f"tournaments/{name}.html", context)

    return view


def _is_invited(request: HttpRequest, club: Club) -> bool:
    """Whether the visitor has the club's code, and has yet to join."""
    is_member = isinstance(request.user, Player) and clubs.is_member(request.user, club.id)
    return constant_time_compare(request.GET.get("code", ""), club.code) and not is_member


def _about(public: Tournament | None) -> Sentence:
    if public is None:
        return say("A Spider tournament, in which everyone plays the same deals.")
    if public.suits == 1:
        return say_counted(
            "A %(count)s-round, 1-suit Spider tournament, in which everyone plays the same deals.",
            "A %(count)s-round, 1-suit Spider tournament, in which everyone plays the same deals.",
            public.round_count,
        )
    if public.suits == 2:
        return say_counted(
            "A %(count)s-round, 2-suit Spider tournament, in which everyone plays the same deals.",
            "A %(count)s-round, 2-suit Spider tournament, in which everyone plays the same deals.",
            public.round_count,
        )
    return say_counted(
        "A %(count)s-round, 4-suit Spider tournament, in which everyone plays the same deals.",
        "A %(count)s-round, 4-suit Spider tournament, in which everyone plays the same deals.",
        public.round_count,
    )


@require_safe
def latest_tournament(request: HttpRequest, id: str) -> HttpResponse:
    """One link for every week of a series, as a calendar needs."""
    latest = latest_in_series(id)
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    return redirect(f"/tournaments/{latest.id if latest else id}{query}")
