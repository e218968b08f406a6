"""The list of commands."""

from typing import Annotated

import typer

from spider.cli.deal import deal
from spider.cli.engine import engine
from spider.cli.hint import hint
from spider.cli.solve import solve
from spider.cli.verify import verify

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for command in (deal, verify, solve, hint):
    app.command(rich_help_panel="Deals")(command)
for bot_command in (engine,):
    app.command(rich_help_panel="Bots")(bot_command)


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
