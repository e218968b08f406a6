from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from rest_framework import serializers

from server.accounts.models import MAX_EMAIL_LENGTH, MAX_LANGUAGE_LENGTH, MAX_NAME_LENGTH
from server.api.fields import Boolean, Input, Text
from server.core.words import worded
from spider.words import say

MAX_PASSWORD_LENGTH = 1024


class Credentials(Input):
    example = {"username": "tarantula", "password": "a long private phrase"}

    username = Text(max_length=2 * MAX_NAME_LENGTH, trim_whitespace=True)
    password = Text(max_length=MAX_PASSWORD_LENGTH)


class NewGuest(Input):
    example = {"session": False}

    session = Boolean(
        default=False,
        help_text="Log this browser in with a cookie instead of issuing a token. Needs CSRF.",
    )


class NewAccount(Credentials, NewGuest):
    example = Credentials.example | {"bot": True}

    bot = Boolean(default=False, help_text="Bots have their own league. It cannot be changed.")
    invite = Text(max_length=100, default="", allow_blank=True, help_text="If invite-only.")


class TokenName(Input):
    example = {"name": "laptop"}

    name = Text(max_length=60, default="", allow_blank=True, trim_whitespace=True)


class TokenLogin(Credentials, TokenName):
    example = Credentials.example | TokenName.example


class Proof(Input):
    example = {"password": "a long private phrase"}

    password = Text(
        max_length=MAX_PASSWORD_LENGTH,
        default="",
        allow_blank=True,
        help_text="The current one. An account with none must have just signed in.",
    )


class PasswordChange(Proof):
    example = {"password": "a long private phrase", "new_password": "an even longer one"}

    new_password = Text(max_length=MAX_PASSWORD_LENGTH)


class PasswordReset(NewGuest):
    example = {"code": "from the link", "new_password": "an even longer one"}

    code = Text(max_length=200, allow_blank=True, help_text="What follows the link's `#`.")
    new_password = Text(max_length=MAX_PASSWORD_LENGTH)


class Recovery(Credentials, NewGuest):
    example = Credentials.example | {"code": "K7QD-2MXA-9RTB-W4HC-ZP6E-N3VG"}

    code = Text(max_length=200, allow_blank=True, help_text="In any letter case and spacing.")
    password = Text(max_length=MAX_PASSWORD_LENGTH, help_text="The new one.")


class NewName(Proof):
    example = Proof.example | {"username": "orb-weaver"}

    username = Text(max_length=2 * MAX_NAME_LENGTH, trim_whitespace=True)


class EmailText(Text):
    def to_internal_value(self, data: Any) -> str:
        address = super().to_internal_value(data).lower()
        with suppress(ValidationError):
            validate_email(address)
            if '"' not in address and "[" not in address:  # valid, but only ever used for mischief
                return address
        raise serializers.ValidationError(worded(say("This is not an email address.")))


class Email(Input):
    example = {"email": "tarantula@example.org"}

    email = EmailText(max_length=MAX_EMAIL_LENGTH, trim_whitespace=True)


class NewEmail(Email, Proof):
    example = Email.example | Proof.example


class Confirmation(Input):
    example = {"code": "from the link"}

    code = Text(max_length=200, allow_blank=True, help_text="What follows the link's `#`.")


class ProviderChoice(Proof):
    example = Proof.example | {"provider": "discord"}

    provider = Text(max_length=20, help_text="`discord` or `oidc`, if the server offers it.")


class SignIn(ProviderChoice):
    link = Boolean(default=False, help_text="Add it to my account. Only this needs `password`.")
    next = Text(max_length=2000, default="/", help_text="The page at which it is to end.")


class SignInAccount(NewGuest):
    example = {"ticket": "from the page", "username": "tarantula"}

    ticket = Text(max_length=2000, help_text="From the page at which the sign-in ended.")
    username = Text(max_length=2 * MAX_NAME_LENGTH, trim_whitespace=True)
    invite = Text(max_length=100, default="", allow_blank=True, help_text="If invite-only.")


class Farewell(Input):
    example = {"password": "a long private phrase"}

    password = Text(
        max_length=MAX_PASSWORD_LENGTH, default="", allow_blank=True, help_text="A guest has none."
    )


class LanguageChoice(Input):
    example = {"language": "de"}

    language = Text(max_length=MAX_LANGUAGE_LENGTH, help_text="One of the server's `languages`.")
