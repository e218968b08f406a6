"""A greedy bot. Set SPIDER_URL and SPIDER_TOKEN, then run this file."""

import os

import spider
from spider.bots.online import play_daily
from spider.client import Client


def tidiness(view):
    runs = [view.run_length(column) for column in range(10)]
    return 200 * len(view.runs) - 30 * view.face_down + sum(run * run for run in runs)


def choose(view):
    moves = [move for move in spider.legal_moves(view) if move != spider.DEAL]
    best = max(moves, key=lambda move: tidiness(spider.play(view, move)[0]), default=None)
    if best and tidiness(spider.play(view, best)[0]) > tidiness(view):
        return best
    return spider.DEAL if view.stock else None


if __name__ == "__main__":
    with Client(os.environ["SPIDER_URL"], os.environ["SPIDER_TOKEN"]) as client:
        game = play_daily(client, 1, choose)
    print(f"{game.status} after {game.move_count} moves")
