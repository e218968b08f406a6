from django.urls import path, re_path

from server.pages import views

urlpatterns = [
    path("", views.shell("play")),
    path("daily", views.shell("daily")),
    path("daily/archive", views.shell("archive")),
    re_path(
        r"^daily/(?P<date>today|[0-9]{4}-[0-9]{2}-[0-9]{2})/(?P<suits>[124])$", views.shell("daily")
    ),
    path("games/<slug:game>/replay", views.shell("replay")),
    path("profile", views.shell("profile")),
    path("account", views.account),
    path("signup", views.shell("signup")),
    path("login", views.shell("login")),
    path("help", views.shell("help")),
]
