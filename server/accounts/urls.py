from django.urls import path

from server.accounts.views import access, accounts, sign_ins

urlpatterns = [
    path("accounts", accounts.Accounts.as_view()),
    path("guests", accounts.Guests.as_view()),
    path("tokens", accounts.Tokens.as_view()),
    path("session", accounts.Session.as_view()),
    path("password-resets", accounts.PasswordResets.as_view()),
    path("recover", access.Recover.as_view()),
    path("email-confirmations", access.EmailConfirmations.as_view()),
    path("email-resets", access.EmailResets.as_view()),
    path("sign-ins", sign_ins.SignIns.as_view()),
    path("sign-ins/accounts", sign_ins.SignInAccounts.as_view()),
    path("server", accounts.Server.as_view()),
    path("me", accounts.Me.as_view()),
    path("me/language", accounts.Language.as_view()),
    path("me/password", accounts.Password.as_view()),
    path("me/name", access.Name.as_view()),
    path("me/access", access.Access.as_view()),
    path("me/recovery-code", access.MyRecoveryCode.as_view()),
    path("me/email", access.MyEmail.as_view()),
    path("me/sign-ins", sign_ins.MySignIns.as_view()),
    path("me/tokens", accounts.MyTokens.as_view()),
    path("me/tokens/<id:id>", accounts.MyToken.as_view()),
    path("me/export", accounts.MyData.as_view()),
]

#: Outside the API, under the names by which allauth looks for them.
callbacks = [
    path("discord/callback", sign_ins.callback, {"provider_id": "discord"}, "discord_callback"),
    path("<slug:provider_id>/callback", sign_ins.callback, name="openid_connect_callback"),
]
