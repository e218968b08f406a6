"""`spider register` and `spider login`. Only the token goes to standard output."""

import secrets
from typing import Annotated

import typer

from spider.cli import options
from spider.cli.output import note, note_waits, print_json, print_line

Username = Annotated[str, typer.Argument(metavar="NAME", help="The account's name.")]
_PASSWORD_VARIABLE = "SPIDER_PASSWORD"
_PASSWORD_BYTES = 16


def register(
    username: Username,
    url: options.Url = options.LOCAL_SERVER,
    password: Annotated[
        str | None, typer.Option(envvar=_PASSWORD_VARIABLE, help="By default one is made up.")
    ] = None,
    invite: Annotated[
        str | None, typer.Option(metavar="CODE", help="For a server that is invite-only.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Make a bot account, and print its token."""
    from spider.client import Client

    note_waits()
    chosen = password or secrets.token_hex(_PASSWORD_BYTES)
    with Client(url) as client:
        account = client.register(username, chosen, bot=True, invite=invite)
    note(f"Registered the bot {account.player.username} at {client.url}.")
    if not password:
        note(f"Keep its password, with which `spider login` gets a new token: {chosen}")
    _print_token(account.token, account.json, as_json)


def login(
    username: Username,
    url: options.Url = options.LOCAL_SERVER,
    password: Annotated[
        str | None, typer.Option(envvar=_PASSWORD_VARIABLE, help="By default it is asked for.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a new token for an account."""
    from spider.client import Client

    note_waits()
    with Client(url) as client:
        typed = password or typer.prompt("Password", hide_input=True, err=True)
        account = client.log_in(username, typed)
    _print_token(account.token, account.json, as_json)


def _print_token(token: str, answer: object, as_json: bool) -> None:
    if as_json:
        print_json(answer)
    else:
        print_line(token)
