from django.urls import path

from server.accounts import views

urlpatterns = [
    path("accounts", views.Accounts.as_view()),
    path("guests", views.Guests.as_view()),
    path("tokens", views.Tokens.as_view()),
    path("session", views.Session.as_view()),
    path("password-resets", views.PasswordResets.as_view()),
    path("server", views.Server.as_view()),
    path("me", views.Me.as_view()),
    path("me/language", views.Language.as_view()),
    path("me/password", views.Password.as_view()),
    path("me/tokens", views.MyTokens.as_view()),
    path("me/tokens/<id:id>", views.MyToken.as_view()),
    path("me/export", views.MyData.as_view()),
]
