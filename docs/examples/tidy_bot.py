import os

from spider import Move, Position, legal_moves, play
from spider.bots.online import play_daily
from spider.cards import NEXT_IN_RUN
from spider.client import Client


def mess(view: Position) -> float:
    breaks = sum(NEXT_IN_RUN.get(c[n - 1]) != c[n] for c in view.columns for n in range(1, len(c)))
    return breaks + view.face_down + view.columns.count(()) * (0.5 if view.stock else -1)


def choose(view: Position) -> list[Move] | None:
    """Look ahead, tidiest table first, and play the best line that shows a new card or wins."""
    lines, tables, endings = {view: list[Move]()}, {view: 0.0}, dict[Position, float]()
    while tables and len(lines) < (200 if endings else 3000):
        del tables[table := min(tables, key=tables.__getitem__)]
        for move in legal_moves(table):
            after, step = play(table, move)
            if after not in lines:
                lines[after] = [*lines[table], move]
                (endings if step.reveals or after.won else tables)[after] = mess(after)
    return lines[min(endings, key=endings.__getitem__)] if endings else None


if __name__ == "__main__":
    with Client(os.environ["SPIDER_URL"], os.environ["SPIDER_TOKEN"]) as client:
        print(play_daily(client, 1, choose).status)
