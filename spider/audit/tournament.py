"""Audits a finished tournament: each round as a contest, and then the points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from spider.audit.checks import Fault, Ranking
from spider.audit.results import ResultsAudit
from spider.client import Client
from spider.client.addresses import TournamentLink, contest_link
from spider.client.tournaments import Round, RoundEntry, Total, Tournament
from spider.errors import BadInput


class RoundAudit(ResultsAudit):
    def __init__(self, client: Client, tournament: Tournament, played: Round) -> None:
        super().__init__(client)
        assert played.deal
        self.name, self.deal, self._terms = f"Round {played.number}", played.deal, tournament
        self.results = list(played.standings)
        self.struck = [f"{each.player} (by the {each.by})" for each in played.struck]
        ranking = Ranking(clean_first=played.clean_first)
        self.faults += ranking.faults(self.results, "the standings")
        if self.deal.suits != tournament.suits or self.deal.number is not None:
            sealed = f"a sealed {tournament.suits}-suit one"
            self.faults.append(Fault("deal", f"the deal is not {sealed}"))
        self._check_deal(client.round_signs(tournament.id, played.number), None)
        #: By player's id, as worked out here.
        self.points = _points(played.standings, ranking)
        self.faults += self._points_faults(played.standings)

    def _points_faults(self, entries: Sequence[RoundEntry]) -> Iterator[Fault]:
        explained = {finding.game for finding in self.findings}
        for entry in entries:
            if entry.points != (points := self.points.get(entry.player_id, 0)):
                yield Fault("points", f"{entry.player} is given {entry.points:g}, not {points:g}")
            if entry.held and entry.game not in explained:
                yield Fault("points", f"{entry.player}'s result is held, with no sign against it")


class TournamentAudit:
    """Making one checks the deals, rankings and points. Each of `rounds` is then to be replayed.

    Raises `BadInput` for a tournament that has not finished, and `ClientError`.
    """

    def __init__(self, client: Client, id: str, commitment: str | None = None) -> None:
        tournament = client.tournament(id)
        if tournament.status != "finished":
            raise BadInput(
                f"the tournament is {tournament.status}; only a finished one has an audit"
            )
        played = [each for each in tournament.rounds if each.status == "finished" and each.deal]
        self.name = f"Tournament {tournament.id}"
        self.rounds = [RoundAudit(client, tournament, each) for each in played]
        self._faults = [
            *_course_faults(tournament, played),
            *self._deal_faults(commitment),
            *self._total_faults(tournament.standings),
        ]

    @property
    def faults(self) -> list[Fault]:
        return [
            Fault(fault.kind, f"{each.name}: {fault.message}")
            for each in self.rounds
            for fault in each.faults
        ] + self._faults

    def to_json(self) -> dict[str, object]:
        return {
            "contest": self.name,
            "passed": not self.faults,
            "results": sum(len(each.results) for each in self.rounds),
            "rounds": [each.to_json() for each in self.rounds],
            "faults": [asdict(fault) for fault in self.faults],
        }

    def _deal_faults(self, seen_before: str | None) -> Iterator[Fault]:
        commitments = [each.deal.commitment for each in self.rounds]
        if len(set(commitments)) < len(commitments):
            yield Fault("deal", "two rounds have the same deal")
        if seen_before is not None and seen_before.strip().lower() not in commitments:
            yield Fault("commitment", "no round has the commitment that you saw")

    def _total_faults(self, standings: Sequence[Total]) -> Iterator[Fault]:
        listed = Counter(total.player_id for total in standings)
        players = {entry.player_id: entry.player for each in self.rounds for entry in each.results}
        for id, name in (players | {total.player_id: total.player for total in standings}).items():
            if listed[id] != 1:
                yield Fault("points", f"{name} is in the totals {listed[id]} times")
        sums = [sum(each.points.get(t.player_id, 0) for each in self.rounds) for t in standings]
        for total, points in zip(standings, sums, strict=True):
            if total.points != points:
                yield Fault("points", f"{total.player}'s total is {total.points:g}, not {points:g}")
            if total.rank != (rank := 1 + sum(other > points for other in sums)):
                yield Fault("ranking", f"{total.player} is ranked {total.rank} in all, not {rank}")
        if sums != sorted(sums, reverse=True):
            yield Fault("ranking", "the totals are not in order")


def audit_tournament(
    url: str, commitment: str | None = None, token: str | None = None
) -> TournamentAudit:
    """The whole audit of the tournament at that URL. A club's needs a member's `token`."""
    link = contest_link(url)
    if not isinstance(link, TournamentLink):
        raise BadInput("that link is not a tournament's; `audit` checks the others")
    with Client(link.server, token) as client:
        check = TournamentAudit(client, link.id, commitment)
        for each in check.rounds:
            each.finish()
    return check


def _course_faults(tournament: Tournament, played: Sequence[Round]) -> Iterator[Fault]:
    if [each.number for each in played] != list(range(1, tournament.round + 1)):
        yield Fault("result", f"the finished rounds are not those from 1 to {tournament.round}")
    if any(each.standings for each in tournament.rounds if each not in played):
        yield Fault("result", "a round that was not played has results")


def _points(entries: Sequence[RoundEntry], ranking: Ranking) -> dict[str, float]:
    """1 for an attempt with a move, 1 for each such rival below, and a half for each level."""
    scoring = (entry for entry in entries if entry.move_count and entry.ranked and not entry.held)
    merits = {entry.player_id: ranking.merit(entry) for entry in scoring}
    return {
        id: 0.5 + sum(1 if other > own else 0.5 if other == own else 0 for other in merits.values())
        for id, own in merits.items()
    }
