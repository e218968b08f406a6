"""The routes and records of puzzles."""

from spider.client.connection import Connection


class PuzzleCalls(Connection):
    pass
