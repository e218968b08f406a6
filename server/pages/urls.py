from django.conf import settings
from django.urls import path, re_path

from server.pages.views import installing, policies, shells, words

DAILY = r"^daily/(?P<date>today|[0-9]{4}-[0-9]{2}-[0-9]{2})/(?P<suits>[124])"
STATIC = settings.STATIC_URL.lstrip("/")
YESTERDAY = {"date": "yesterday"}

urlpatterns = [
    path("", shells.shell("practice/practice")),
    path("daily", shells.shell("daily/daily")),
    path("daily/archive", shells.shell("daily/archive")),
    re_path(f"{DAILY}$", shells.shell("daily/daily")),
    re_path(f"{DAILY}/par$", shells.shell("replay/replay")),
    path("daily/yesterday/<suits:suits>", shells.shell("daily/daily"), YESTERDAY),
    path("daily/yesterday/<suits:suits>/par", shells.shell("replay/replay"), YESTERDAY),
    path("games/<slug:game>/replay", shells.shell("replay/replay")),
    path("games/<slug:game>/coach", shells.shell("coach/coach")),
    path("puzzles", shells.shell("puzzles/puzzles")),
    path("puzzles/daily", shells.shell("puzzles/puzzles"), {"date": "today"}),
    re_path(
        r"^puzzles/daily/(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})$", shells.shell("puzzles/puzzles")
    ),
    path("puzzles/<id:id>", shells.shell("puzzles/puzzles")),
    path("learn", shells.shell("learn/learn")),
    path("analysis", shells.shell("analysis/analysis")),
    path("race", shells.shell("challenges/hub")),
    path("ladder", shells.shell("challenges/ladder")),
    path("challenges/new", shells.shell("challenges/from-game")),
    path("challenges/<id:id>", shells.challenge_page("challenge")),
    path("challenges/<id:id>/watch", shells.challenge_page("watch")),
    path("listings", shells.shell("tournaments/listings")),
    path("tournaments/new", shells.shell("tournaments/terms")),
    path("tournaments/<id:id>/terms", shells.shell("tournaments/terms")),
    path("tournaments/<id:id>", shells.tournament_page("tournament")),
    path("tournaments/<id:id>/watch", shells.tournament_page("watch")),
    path("tournaments/<id:id>/latest", shells.latest_tournament),
    path("clubs", shells.shell("clubs/clubs")),
    path("clubs/<id:id>", shells.shell("clubs/club")),
    path("players/<name:username>", shells.shell("people/player")),
    path("players/<name:username>/versus/<name:rival>", shells.shell("challenges/versus")),
    path("profile", shells.shell("account/profile")),
    path("account", shells.account),
    path("signup", shells.shell("account/signup")),
    path("login", shells.shell("account/login")),
    path("reset", shells.shell("account/reset")),
    path("recover", shells.shell("account/recover")),
    path("confirm-email", shells.shell("account/confirm-email")),
    path("sign-in", shells.shell("account/sign-in")),
    path("manifest.webmanifest", installing.manifest),
    path("service-worker.js", installing.service_worker),
    re_path(rf"^{STATIC}release/[0-9a-f]+\.js$", installing.release),
    re_path(rf"^{STATIC}words/(?P<language>[\w-]+)/(?P<entry>[a-z-]+/[a-z-]+\.js)$", words.script),
    path("help", shells.shell("help")),
    path("rules", policies.rules),
    path("privacy", policies.privacy),
]
