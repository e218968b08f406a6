from django.urls import path, re_path

from server.pages import views

DAILY = r"^daily/(?P<date>today|[0-9]{4}-[0-9]{2}-[0-9]{2})/(?P<suits>[124])"

urlpatterns = [
    path("", views.shell("play")),
    path("daily", views.shell("daily")),
    path("daily/archive", views.shell("archive")),
    re_path(f"{DAILY}$", views.shell("daily")),
    re_path(f"{DAILY}/par$", views.shell("replay")),
    path("games/<slug:game>/replay", views.shell("replay")),
    path("profile", views.shell("profile")),
    path("account", views.account),
    path("signup", views.shell("signup")),
    path("login", views.shell("login")),
    path("help", views.shell("help")),
]
