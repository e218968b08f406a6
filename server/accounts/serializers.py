from server.accounts.models import MAX_LANGUAGE_LENGTH, MAX_NAME_LENGTH
from server.api.fields import Boolean, Input, Text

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


class PasswordChange(Input):
    example = {"password": "a long private phrase", "new_password": "an even longer one"}

    password = Text(max_length=MAX_PASSWORD_LENGTH, help_text="The current one.")
    new_password = Text(max_length=MAX_PASSWORD_LENGTH)


class PasswordReset(NewGuest):
    example = {"code": "from the link", "new_password": "an even longer one"}

    code = Text(max_length=200, allow_blank=True, help_text="What follows the link's `#`.")
    new_password = Text(max_length=MAX_PASSWORD_LENGTH)


class Farewell(Input):
    example = {"password": "a long private phrase"}

    password = Text(
        max_length=MAX_PASSWORD_LENGTH, default="", allow_blank=True, help_text="A guest has none."
    )


class LanguageChoice(Input):
    example = {"language": "de"}

    language = Text(max_length=MAX_LANGUAGE_LENGTH, help_text="One of the server's `languages`.")
