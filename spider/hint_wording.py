"""The sentences that give a hint's first move and its aim. Each is whole, to be translated.

`named` has the `cards` that move, their `target` unless it is an empty column, and the aim's cards.
"""

from typing import Literal

from spider.words import Sentence, say, say_counted

Aim = Literal["win", "run", "turn", "column", "suit", "build", "tidy"]


def filling(named: dict[str, str]) -> Sentence:
    if "target" in named:
        return say(
            "Fill every empty column so that you can deal, starting with %(cards)s onto "
            "%(target)s.",
            **named,
        )
    return say(
        "Fill every empty column so that you can deal, starting with %(cards)s into an "
        "empty column.",
        **named,
    )


def only_move(aim: Aim, named: dict[str, str], *, deals: bool) -> Sentence:
    match aim, "target" in named, deals:
        case "win", True, _:
            return say("Move %(cards)s onto %(target)s to win the game.", **named)
        case "run", True, False:
            return say(
                "Move %(cards)s onto %(target)s to finish the run from %(king)s to %(ace)s.",
                **named,
            )
        case "run", True, True:
            return say(
                "Move %(cards)s onto %(target)s to finish the run from %(king)s to %(ace)s before "
                "dealing.",
                **named,
            )
        case "turn", True, _:
            return say(
                "Move %(cards)s onto %(target)s to turn up the card under %(card)s.", **named
            )
        case "turn", False, _:
            return say(
                "Move %(cards)s into an empty column to turn up the card under %(card)s.", **named
            )
        case "column", True, _:
            return say("Move %(cards)s onto %(target)s to free a column.", **named)
        case "suit", True, False:
            return say("Move %(cards)s onto %(target)s to build in suit.", **named)
        case "suit", True, True:
            return say("Move %(cards)s onto %(target)s to build in suit before dealing.", **named)
        case _, True, False:
            return say("Move %(cards)s onto %(target)s to improve the table.", **named)
        case _, True, True:
            return say(
                "Move %(cards)s onto %(target)s to improve the table before dealing.", **named
            )
        case _, False, False:
            return say("Move %(cards)s into an empty column to improve the table.", **named)
        case _:
            return say(
                "Move %(cards)s into an empty column to improve the table before dealing.", **named
            )


def first_move(aim: Aim, named: dict[str, str], count: int, *, deals: bool) -> Sentence:
    """Of a line with `count` moves on the table."""
    match aim, "target" in named, deals:
        case "win", True, _:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to win the game.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to win the game.",
                count,
                **named,
            )
        case "win", False, _:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to win the game.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to win the "
                "game.",
                count,
                **named,
            )
        case "run", True, False:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to finish the run "
                "from %(king)s to %(ace)s.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to finish the run "
                "from %(king)s to %(ace)s.",
                count,
                **named,
            )
        case "run", True, True:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to finish the run "
                "from %(king)s to %(ace)s before dealing.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to finish the run "
                "from %(king)s to %(ace)s before dealing.",
                count,
                **named,
            )
        case "run", False, False:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to finish the "
                "run from %(king)s to %(ace)s.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to finish the "
                "run from %(king)s to %(ace)s.",
                count,
                **named,
            )
        case "run", False, True:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to finish the "
                "run from %(king)s to %(ace)s before dealing.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to finish the "
                "run from %(king)s to %(ace)s before dealing.",
                count,
                **named,
            )
        case "turn", True, _:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to turn up the card "
                "under %(card)s.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to turn up the card "
                "under %(card)s.",
                count,
                **named,
            )
        case "turn", False, _:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to turn up the "
                "card under %(card)s.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to turn up the "
                "card under %(card)s.",
                count,
                **named,
            )
        case "column", True, _:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to free a column.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to free a column.",
                count,
                **named,
            )
        case "column", False, _:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to free a "
                "column.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to free a "
                "column.",
                count,
                **named,
            )
        case "build", True, False:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to build %(card)s on "
                "%(other)s in suit.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to build %(card)s "
                "on %(other)s in suit.",
                count,
                **named,
            )
        case "build", True, True:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to build %(card)s on "
                "%(other)s in suit before dealing.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to build %(card)s "
                "on %(other)s in suit before dealing.",
                count,
                **named,
            )
        case "build", False, False:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to build "
                "%(card)s on %(other)s in suit.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to build "
                "%(card)s on %(other)s in suit.",
                count,
                **named,
            )
        case "build", False, True:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to build "
                "%(card)s on %(other)s in suit before dealing.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to build "
                "%(card)s on %(other)s in suit before dealing.",
                count,
                **named,
            )
        case _, True, False:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to improve the table.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to improve the "
                "table.",
                count,
                **named,
            )
        case _, True, True:
            return say_counted(
                "Move %(cards)s onto %(target)s, the first of %(count)s move to improve the table "
                "before dealing.",
                "Move %(cards)s onto %(target)s, the first of %(count)s moves to improve the "
                "table before dealing.",
                count,
                **named,
            )
        case _, False, False:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to improve the "
                "table.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to improve the "
                "table.",
                count,
                **named,
            )
        case _:
            return say_counted(
                "Move %(cards)s into an empty column, the first of %(count)s move to improve the "
                "table before dealing.",
                "Move %(cards)s into an empty column, the first of %(count)s moves to improve the "
                "table before dealing.",
                count,
                **named,
            )
