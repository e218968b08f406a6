import json

from spider.errors import BadInput
from spider.position import Position
from spider.reading import read_position


def parse_positions(
    text: str, *, allow_hidden: bool = False, suits: int | None = None
) -> list[Position]:
    found, text = [], text.strip()
    while text:
        try:
            data, end = json.JSONDecoder().raw_decode(text)
        except ValueError as error:
            raise BadInput(str(error)) from error
        found.append(read_position(data, allow_hidden=allow_hidden))
        text = text[end:].lstrip()
    return found
