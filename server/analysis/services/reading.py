"""Reads pasted text as the `spider` command reads a file. Nothing about it is stored."""

from server.analysis.payloads import ReadingJson, question_json, reading_json
from server.core.errors import ApiError
from spider import BadInput, files
from spider.words import say


def read(text: str, suits: int | None, choices: files.Choices) -> ReadingJson:
    """The one position in the text, or the question that must be answered first."""
    try:
        typed = files.decode(text.encode("utf-8-sig"))  # the mark leaves no encoding to guess
        position, *others = files.parse_positions(
            typed, allow_hidden=True, suits=suits, choices=choices
        )
    except BadInput as fault:
        if isinstance(fault, files.Ambiguous) and fault.answers:
            return question_json(fault.answers)
        message = say("This cannot be read as a position: %(fault)s", fault=fault.args[0])
        raise ApiError("invalid", message) from None
    if others:
        raise ApiError("invalid", say("This holds more than one position. Give only one."))
    return reading_json(position)
