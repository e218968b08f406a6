"""Puts a sign into words. No sentence names a card or a move."""

from collections.abc import Mapping
from typing import Any, Final, Literal, TypeAlias

from spider.words import Grouped, Sentence, joined, say, say_counted

#: Codes and the names of their values are stored, so they can never change.
Code: TypeAlias = Literal[
    "foresight",
    "record",
    "browser",
    "short",
    "guided",
    "solver",
    "player",
    "copied",
    "fast_win",
    "short_pauses",
    "even_pauses",
]

_GUIDED: Final = say(
    "The choices were those of a solver that knows the face-down cards, far more than "
    "those of one that has to guess them."
)


def sentence(code: Code, values: Mapping[str, Any]) -> Sentence:
    match code:
        case "foresight":
            return say(
                "The moves suited cards that had not been shown yet. An honest game does that so "
                "well at most 1 time in %(odds)s.",
                odds=Grouped(values["odds"]),
            )
        case "record":
            return say(
                "Over this player's ranked games, the moves suited cards that had not been shown. "
                "An honest record comes to that at most 1 time in %(odds)s.",
                odds=Grouped(values["odds"]),
            )
        case "browser":
            return say(
                "Another attempt at this deal was made in the same browser, and the moves suited "
                "cards that had not been shown. An honest game does so at most 1 time in "
                "%(odds)s.",
                odds=Grouped(values["odds"]),
            )
        case "short":
            # Translators: the place is a number of moves.
            length = say("Without its idle moves the win took only %(moves)s.", **values)
            return joined(length, _GUIDED)
        case "guided":
            return _GUIDED
        case "solver":
            return say_counted(
                "At %(count)s turned card or deal, the table was the solver's own.",
                "At %(count)s turned cards and deals, the table was the solver's own.",
                values["tables"],
            )
        case "player":
            return _like_player(values["strength"], values["matched"], values["looked_at"])
        case "copied":
            return say_counted(
                "At %(count)s turned card or deal, the table was the same as it had been in game "
                "%(game)s.",
                "At %(count)s turned cards and deals, the table was the same as it had been in "
                "game %(game)s.",
                values["tables"],
                game=values["game"],
            )
        case "fast_win":
            return say("The win averaged %(ms)s ms a move.", **values)
        case "short_pauses":
            return say(
                "After a new card showed, the next move usually came in %(ms)s ms.", **values
            )
        case "even_pauses":
            return say_counted(
                "The %(count)s pause after new cards was as even as a timer's.",
                "The %(count)s pauses after new cards were as even as a timer's.",
                values["pauses"],
            )


def _like_player(strength: str, matched: int, looked_at: int) -> Sentence:
    if strength == "beginner":
        return say_counted(
            "At %(matched)s of %(count)s turned card or deal in a row, the table was one that "
            "the built-in player (beginner) would have made.",
            "At %(matched)s of %(count)s turned cards and deals in a row, the table was one "
            "that the built-in player (beginner) would have made.",
            looked_at,
            matched=matched,
        )
    if strength == "club":
        return say_counted(
            "At %(matched)s of %(count)s turned card or deal in a row, the table was one that "
            "the built-in player (club) would have made.",
            "At %(matched)s of %(count)s turned cards and deals in a row, the table was one "
            "that the built-in player (club) would have made.",
            looked_at,
            matched=matched,
        )
    if strength == "first expert":
        return say_counted(
            "At %(matched)s of %(count)s turned card or deal in a row, the table was one that "
            "the built-in player (first expert) would have made.",
            "At %(matched)s of %(count)s turned cards and deals in a row, the table was one "
            "that the built-in player (first expert) would have made.",
            looked_at,
            matched=matched,
        )
    return say_counted(
        "At %(matched)s of %(count)s turned card or deal in a row, the table was one that "
        "the built-in player (expert) would have made.",
        "At %(matched)s of %(count)s turned cards and deals in a row, the table was one "
        "that the built-in player (expert) would have made.",
        looked_at,
        matched=matched,
    )
