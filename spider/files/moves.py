from typing import NamedTuple


class WrittenMove(NamedTuple):
    text: str
    line: int


def parse_moves(text: str) -> list[WrittenMove]:
    lines = enumerate(text.split("\n"), 1)
    return [WrittenMove(word, number) for number, line in lines for word in line.split()]
