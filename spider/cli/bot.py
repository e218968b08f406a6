"""`spider bot`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from spider.bots import Bot, BotError, EngineProgram
from spider.bots.program import DEFAULT_TIMEOUT
from spider.cli import options
from spider.cli.output import counted, note, note_waits, print_json, print_line
from spider.cli.searches import built_in_player
from spider.errors import BadInput

if TYPE_CHECKING:
    from spider.client import Client, Game

_PANEL = "What to play"
# Seconds. A new server may need minutes to prove its first deals, and a restart must be survived.
_PATIENCE = 3600


def bot(
    url: options.Url = options.LOCAL_SERVER,
    token: Annotated[
        str | None, typer.Option(metavar="T", envvar="SPIDER_TOKEN", help="The bot's token.")
    ] = None,
    daily: Annotated[
        int | None, typer.Option(metavar="S", help="Today's daily.", rich_help_panel=_PANEL)
    ] = None,
    challenge: Annotated[
        str | None, typer.Option(metavar="ID", help="Its id or link.", rich_help_panel=_PANEL)
    ] = None,
    pair: Annotated[
        int | None, typer.Option(metavar="S", help="A race with any bot.", rich_help_panel=_PANEL)
    ] = None,
    online: Annotated[
        bool,
        typer.Option("--online", help="Every invitation, until Ctrl+C.", rich_help_panel=_PANEL),
    ] = False,
    engine: Annotated[
        str | None, typer.Option(metavar="CMD", help="A program that speaks like `spider engine`.")
    ] = None,
    engine_timeout: options.EngineTimeout = DEFAULT_TIMEOUT,
    strength: options.PlayerStrength = options.Strength.EXPERT,
    as_json: options.AsJson = False,
    tournament: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Every round; its id or link.", rich_help_panel=_PANEL),
    ] = None,
) -> None:
    """Play on a server, with the built-in player or a program of yours."""
    if [daily, challenge, tournament, pair, online or None].count(None) != 4:
        raise BadInput(
            "give one of --daily S, --challenge ID, --tournament ID, --pair S and --online"
        )
    options.check_suits(daily, "--daily")
    options.check_suits(pair, "--pair")
    options.check_seconds("--engine-timeout", engine_timeout)
    if not token:
        raise BadInput("give --token or set SPIDER_TOKEN; `spider register NAME` makes a token")
    from spider.client import Client

    note_waits()
    with Client(url, token, patience=_PATIENCE) as client:
        challenge, tournament = (
            _id(challenge, "challenge", client),
            _id(tournament, "tournament", client),
        )
        _check_account(client)
        with _player(engine, engine_timeout, strength) as player:
            try:
                for game in _games(client, player, daily, challenge, tournament, pair):
                    _report(game, client.url, as_json)
            except BotError as error:
                advice = "The game is still open, with its clock running: run this again to go on."
                raise BotError(f"{error}\n{advice}") from error
        if tournament is not None:
            _report_place(client, tournament)


def _id(given: str | None, kind: str, client: "Client") -> str | None:
    from spider.client.addresses import ChallengeLink, DailyLink, contest_link

    if given is None or (given and "/" not in given):
        return given
    link = contest_link(given)
    if isinstance(link, DailyLink):
        raise BadInput("that link is a daily's; play it with --daily")
    if (found := "challenge" if isinstance(link, ChallengeLink) else "tournament") != kind:
        raise BadInput(f"that link is a {found}'s; play it with --{found}")
    # A link alone never decides where the token is sent.
    if link.server != client.url:
        raise BadInput(f"that {kind} is on another server; add --url {link.server}")
    return link.id


def _check_account(client: "Client") -> None:
    player = client.me()
    if not player.bot:
        note(
            f"Warning: {player.username} is a person's account. A ranked game that a program plays "
            "on it is likely to be held for review, and the account may be banned. "
            "`spider register NAME` makes a bot account."
        )


def _player(
    engine: str | None, timeout: float, strength: options.Strength
) -> AbstractContextManager[Bot]:
    """Made ready before any clock starts."""
    if engine is None:
        return nullcontext(built_in_player(strength))
    return EngineProgram(engine, timeout)


def _games(
    client: "Client",
    player: Bot,
    daily: int | None,
    challenge: str | None,
    tournament: str | None,
    pair: int | None,
) -> Iterator["Game"]:
    from spider.bots import online

    if daily is not None:
        yield online.play_daily(client, daily, player)
    elif challenge is not None:
        yield online.play_challenge(client, challenge, player)
    elif tournament is not None:
        yield from online.play_tournament(client, tournament, player)
    elif pair is not None:
        yield online.play_pairing(client, pair, player)
    else:
        yield from online.accept_challenges(client, player)


def _report(game: "Game", server: str, as_json: bool) -> None:
    if as_json:
        print_json(game.json)
        return
    effort = f"{counted(game.move_count, 'move')} and {game.elapsed_ms / 1000:.1f} s"
    runs = counted(len(game.position.runs), "run")
    held = " It is held for review." if game.held else ""
    page = f" {server}{game.contest.url}" if game.contest else ""
    print_line(
        f"{game.status.capitalize()} after {effort}: {runs}, score {game.score}.{held}{page}"
    )


def _report_place(client: "Client", id: str) -> None:
    tournament, me = client.tournament(id, detail="round"), client.me()
    note(f"The tournament is {tournament.status}.")
    for total in tournament.standings:
        if total.player_id == me.id and tournament.status == "finished":
            note(f"Place {total.rank} of {len(tournament.standings)}. Points: {total.points:g}.")
