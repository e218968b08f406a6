"""The list of commands."""

import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from spider.cli.accounts import login, register
from spider.cli.arena import arena
from spider.cli.audit import audit
from spider.cli.bot import bot
from spider.cli.coach import coach
from spider.cli.deal import deal
from spider.cli.engine import engine
from spider.cli.hint import hint
from spider.cli.output import ExitStatus
from spider.cli.puzzles import puzzles
from spider.cli.screen import screen
from spider.cli.solve import solve
from spider.cli.verify import verify


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Typer would exit with 1, which here means a refused move. Python flushes once more
            # on its way out, so the output must lead somewhere.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(ExitStatus.CLOSED_PIPE) from None


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)

for command in (deal, verify, solve, hint, coach, puzzles):
    app.command(rich_help_panel="Deals")(command)
for bot_command in (register, login, bot, engine, arena):
    app.command(rich_help_panel="Bots")(bot_command)
for check in (audit, screen):
    app.command(rich_help_panel="Fair play")(check)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"spider {version('spider-arena')}")
        raise typer.Exit


@app.callback()
def spider(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Spider Solitaire: deal, verify and solve games, and run bots."""
