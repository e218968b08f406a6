import os

import spider
from spider.bots.online import play_daily
from spider.cards import NEXT_IN_RUN
from spider.client import Client


def mess(view):
    breaks = sum(NEXT_IN_RUN.get(c[n - 1]) != c[n] for c in view.columns for n in range(1, len(c)))
    return breaks + view.face_down + view.columns.count(()) * (0.5 if view.stock else -1)


def choose(view):
    """Look ahead, tidiest table first, and play the best line that shows a new card or wins."""
    lines, tables, endings = {view: []}, {view: 0}, {}
    while tables and len(lines) < (200 if endings else 3000):
        del tables[table := min(tables, key=tables.get)]
        for move in spider.legal_moves(table):
            after, step = spider.play(table, move)
            if after not in lines:
                lines[after] = [*lines[table], move]
                (endings if step.reveals or after.won else tables)[after] = mess(after)
    return lines[min(endings, key=endings.get)] if endings else None


if __name__ == "__main__":
    with Client(os.environ["SPIDER_URL"], os.environ["SPIDER_TOKEN"]) as client:
        print(play_daily(client, 1, choose).status)
