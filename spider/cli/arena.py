"""`spider arena`."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Annotated

import typer

from spider.bots import BotError, EngineProgram
from spider.bots.arena import Entrant, Result, sign_test
from spider.bots.jobs import Entry, Jobs
from spider.bots.program import DEFAULT_TIMEOUT
from spider.cli import options
from spider.cli.output import counted, print_json, print_line, progress_bar, show
from spider.cli.searches import built_in_player

_SIGNIFICANCE = 0.05


def arena(
    suits: Annotated[int, typer.Option(metavar="S", help="1, 2 or 4.")] = 1,
    number: Annotated[str, typer.Option(metavar="A..B", help="The deals' numbers.")] = "1..100",
    engines: Annotated[
        list[str] | None,
        typer.Option("--engine", metavar="CMD", help="Enter a program. May be repeated."),
    ] = None,
    strengths: Annotated[
        list[options.Strength] | None,
        typer.Option("--strength", help="Enter the built-in player. May be repeated."),
    ] = None,
    engine_timeout: options.EngineTimeout = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
    jobs: options.Jobs = 1,
    fresh: Annotated[
        bool,
        typer.Option("--fresh", help="Start each engine anew for every game."),
    ] = False,
) -> None:
    """Compare engines offline on the same deals. With none named, the built-in strengths play."""
    options.check_suits(suits)
    options.check_seconds("--engine-timeout", engine_timeout)
    deals = options.NumberedDeals(suits, options.number_range(number))
    strengths = strengths or ([] if engines else list(options.Strength))
    names = [*(engines or []), *(f"built-in {strength}" for strength in strengths)]
    entries = [
        Entry(partial(EngineProgram, command, engine_timeout), fresh) for command in engines or []
    ] + [Entry(partial(built_in_player, strength)) for strength in strengths]
    entrants = [Entrant(name) for name in names]
    if strengths:
        built_in_player(strengths[0])  # It compiles here, where Ctrl+C can stop it.
    with Jobs(entries, jobs) as running:
        _record(entrants, deals, running.results(deal.position for deal in deals))
    entrants.sort(key=lambda entrant: -entrant.win_rate)
    if as_json:
        for entrant in entrants:
            print_json(_to_json(entrant, deals))
    else:
        print_line(f"{counted(suits, 'suit')}, deals {deals.numbers[0]} to {deals.numbers[-1]}")
        _print_table(entrants)
        for better, worse in combinations(entrants, 2):
            print_line(_comparison(better, worse))


def _record(
    entrants: list[Entrant], deals: options.NumberedDeals, results: Iterator[Result]
) -> None:
    with progress_bar("Playing", len(deals)) as advance:
        for number in deals.numbers:
            for entrant in entrants:
                try:
                    entrant.record(next(results))
                except BotError as error:
                    raise BotError(f"{entrant.name}, deal {number}: {error}") from error
            advance()


def _to_json(entrant: Entrant, deals: options.NumberedDeals) -> dict[str, object]:
    return {
        "engine": entrant.name,
        "suits": deals.suits,
        "games": entrant.games,
        "won": len(entrant.wins),
        "win_rate": entrant.win_rate,
        "interval": entrant.interval,
        "median_moves": entrant.median_moves,
        "seconds_a_game": entrant.seconds / entrant.games,
        "won_numbers": [deals.numbers[index] for index in entrant.wins],
    }


def _print_table(entrants: list[Entrant]) -> None:
    from rich.table import Column, Table

    headings = ("Won", "Rate", "95% interval", "Moves a win", "Time a game")
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(Column("Engine", overflow="fold"), *columns, box=None, pad_edge=False)
    for entrant in entrants:
        low, high = entrant.interval
        table.add_row(
            entrant.name,
            f"{len(entrant.wins)}/{entrant.games}",
            f"{entrant.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{entrant.median_moves:g}" if entrant.wins else "-",
            f"{entrant.seconds / entrant.games:.2f} s",
        )
    show(table)


def _comparison(better: Entrant, worse: Entrant) -> str:
    ahead, behind = better.wins_without(worse), worse.wins_without(better)
    chance = sign_test(ahead, behind)
    meaning = "a real difference" if chance < _SIGNIFICANCE else "could be luck"
    return (
        f"{better.name} against {worse.name}: {ahead} to {behind} on the deals that only one "
        f"won; {meaning} (p = {chance:.2g})."
    )
