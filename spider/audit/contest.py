"""Audits a challenge or a daily."""

from dataclasses import replace
from typing import get_args

from spider.audit.checks import Fault, Ranking
from spider.audit.results import ResultsAudit
from spider.client import Challenge, Client, Entry
from spider.client.addresses import ChallengeLink, DailyLink, TournamentLink, contest_link
from spider.client.api import League, Order
from spider.errors import BadInput


class Audit(ResultsAudit):
    """Making one checks the deal and the ranking; `replay` then checks each of `results`, and
    `screen` each of `findings`.

    Raises `BadInput` for a contest that is not over, and `ClientError`.
    """

    def __init__(
        self, client: Client, link: ChallengeLink | DailyLink, commitment: str | None = None
    ) -> None:
        super().__init__(client)
        if isinstance(link, ChallengeLink):
            self._check_challenge(client.challenge(link.id))
            self._check_deal(client.challenge_signs(link.id), commitment)
        else:
            self._check_daily(link)
            self._check_deal(client.daily_signs(link.suits, link.day), commitment)

    def _check_challenge(self, challenge: Challenge) -> None:
        if challenge.status != "finished":
            raise BadInput(f"the challenge is {challenge.status}; only a finished one has an audit")
        self.name, self.deal = f"Challenge {challenge.id}", challenge.deal
        self._terms = challenge
        self.struck = [absentee.player for absentee in challenge.struck or []]
        self.results = [entry for entry in challenge.standings if entry.game is not None]
        self.faults += Ranking().faults(self.results, "the standings")
        for entry in challenge.standings:
            if entry.game is None and (entry.rank, entry.status) != (None, "waiting"):
                self.faults.append(Fault("result", f"{entry.player} has a result but no game"))
        if challenge.winner != (winner := Ranking().winner_among(self.results)):
            named = f"the winner is given as {challenge.winner or 'nobody'}"
            self.faults.append(Fault("winner", f"{named}, but is {winner or 'nobody'}"))

    def _check_daily(self, link: DailyLink) -> None:
        daily = self._client.daily(link.suits, link.day)
        self.name, self.deal = f"The {link.suits}-suit daily of {daily.date}", daily.deal
        if daily.deal.secret is None:
            closing = f"{daily.closes_at:%Y-%m-%d %H:%M %Z}"
            raise BadInput(f"the daily's secret is not public; it should be from {closing}")
        if daily.deal.suits != link.suits or daily.deal.number is not None:
            self.faults.append(Fault("deal", f"the deal is not a sealed {link.suits}-suit one"))
        for league in get_args(League):
            by_time, by_moves = (
                self._board(link, league, Ranking(order, daily.clean_first))
                for order in get_args(Order)
            )
            self.results += by_time
            if _unranked(by_time) != _unranked(by_moves):
                differ = f"{league}: the boards by time and by moves hold different results"
                self.faults.append(Fault("ranking", differ))
            for entry in by_time:
                if entry.status != "won" or entry.bot != (league == "bots"):
                    misplaced = f"{entry.player} does not belong among the wins of {league}"
                    self.faults.append(Fault("ranking", misplaced))

    def _board(self, link: DailyLink, league: League, ranking: Ranking) -> list[Entry]:
        order = ranking.order
        pages = list(self._client.leaderboard(link.suits, link.day, league=league, order=order))
        entries = [entry for page in pages for entry in page.entries]
        board = f"{league} by {order}"
        if len(entries) != pages[0].count:
            short = f"{board}: {len(entries)} results are listed, but {pages[0].count} are counted"
            self.faults.append(Fault("ranking", short))
        self.faults += ranking.faults(entries, board)
        return entries


def audit(url: str, commitment: str | None = None) -> Audit:
    """The whole audit of the contest at a page's or API route's URL. It passes with no `faults`."""
    link = contest_link(url)
    if isinstance(link, TournamentLink):
        raise BadInput("that link is a tournament's; `audit_tournament` checks those")
    with Client(link.server) as client:
        check = Audit(client, link, commitment)
        check.finish()
    return check


def _unranked(entries: list[Entry]) -> set[Entry]:
    return {replace(entry, rank=None) for entry in entries}
