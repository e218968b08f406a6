"""A player's name, and their ways back in: a recovery code and an email address."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts import payloads, serializers
from server.accounts.authentication import logged_in
from server.accounts.services import mailboxes, names, recovery
from server.accounts.views.accounts import AccountView
from server.api import rates
from server.api.views import ApiView, endpoint
from server.core import lanes


class Access(ApiView):
    @endpoint("getAccess", "My ways of getting in", replies={200: payloads.AccessJson})
    def get(self, request: Request) -> Response:
        return Response(payloads.access_json(logged_in(request)))


class Name(AccountView):
    @endpoint(
        "renameMe",
        "Change my name",
        body=serializers.NewName,
        replies={200: payloads.PlayerJson},
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """Once in 30 days. Games, ratings, sessions and tokens all stay."""
        player = self.proven_player()
        names.rename_self(player, self.body["username"])
        return Response(payloads.player_json(player))


class Recover(AccountView):
    @endpoint(
        "recover",
        "Choose a new password with a recovery code",
        body=serializers.Recovery,
        replies={201: payloads.NewAccountJson},
        public=True,
        rate="login",
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """A code works once, and the answer has the next. Other sessions and tokens end."""
        cookie, username = self.wants_cookie(), self.body["username"]
        self.count_attempt(username)
        player, code = recovery.recover(username, self.body["code"], self.body["password"])
        return self.admit(player, cookie=cookie, recovery_code=code)


class MyRecoveryCode(AccountView):
    @endpoint(
        "createRecoveryCode",
        "Make a recovery code",
        body=serializers.Proof,
        replies={201: payloads.RecoveryCodeJson},
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """The earlier one stops working."""
        code = recovery.new_code(self.proven_player())
        return Response(payloads.RecoveryCodeJson(recovery_code=code), 201)


class MyEmail(AccountView):
    @endpoint(
        "addEmail",
        "Add or change my email address",
        body=serializers.NewEmail,
        replies={202: None},
        rate="mail",
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """Mails a link that confirms it. Until then, any earlier address stays in use."""
        mailboxes.require_mail()
        player = self.proven_player()
        rates.spend("letters", f"confirm {self.body['email']}")
        mailboxes.add(player, self.body["email"])
        return Response(status=202)

    @endpoint(
        "removeEmail",
        "Remove my email address",
        body=serializers.Proof,
        replies={204: None},
        lane=lanes.PASSWORDS,
    )
    def delete(self, request: Request) -> Response:
        """Links that were mailed to it stop working. The body is `{"password"}`."""
        mailboxes.remove(self.proven_player())
        return Response(status=204)


class EmailConfirmations(ApiView):
    @endpoint(
        "confirmEmail",
        "Confirm an email address",
        body=serializers.Confirmation,
        replies={204: None},
        errors=["full"],
        public=True,
        rate="login",
    )
    def post(self, request: Request) -> Response:
        """It logs nobody in, so the link may be opened on any device."""
        mailboxes.confirm(self.body["code"])
        return Response(status=204)


class EmailResets(ApiView):
    @endpoint(
        "askForReset",
        "Ask for a link to choose a new password",
        body=serializers.Email,
        replies={202: None},
        public=True,
        rate="mail",
    )
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not any account has confirmed the address."""
        mailboxes.require_mail()
        rates.spend("letters", f"reset {self.body['email']}")
        mailboxes.ask_for_reset(self.body["email"])
        return Response(status=202)
