"""The routes and records of the analysis board."""

from spider.client.connection import Connection


class AnalysisCalls(Connection):
    pass
