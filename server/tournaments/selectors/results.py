"""A tournament's standings. They are worked out from the games each time, so none is ever stale."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from server.games.models import Game
from server.games.selectors.lines import Line, lines_of, rank_lines
from server.games.selectors.points import by_points, points_for
from server.tournaments.models import Round, Standing, Tournament

StruckBy = Literal["organiser", "operator"]


class Member(NamedTuple):
    username: str
    bot: bool
    is_active: bool
    standing: str

    @property
    def is_ranked(self) -> bool:
        return self.is_active and self.standing != Standing.REMOVED


class Struck(NamedTuple):
    line: Line
    by: StruckBy
    reason: str


@dataclass
class RoundResults:
    ranked: list[tuple[int, Line]]
    #: By player's id. A game that is still being played scores as it stands.
    points: dict[str, float]
    struck: list[Struck]


class Results:
    """Of the given rounds, by their numbers."""

    def __init__(self, tournament: Tournament, rounds: list[Round]) -> None:
        by_contest: dict[int, list[Line]] = defaultdict(list)
        for line in lines_of(Game.objects.filter(contest__in=[r.contest_id for r in rounds])):
            by_contest[line.contest_id].append(line)
        columns = ("player__username", "player__bot", "player__is_active", "standing")
        rows = tournament.entrants.order_by("id").values_list("player", *columns)
        #: By player's id.
        self.entrants = {id: Member(*rest) for id, *rest in rows}
        self._reasons = dict(tournament.strikes.values_list("game", "reason"))
        self.rounds = {each.number: self._of_round(by_contest[each.contest_id]) for each in rounds}

    def totals(self) -> list[tuple[int, str, float]]:
        """Each entrant's rank, id and points, best first."""
        totals = {id: 0.0 for id, entrant in self.entrants.items() if entrant.is_ranked}
        for results in self.rounds.values():
            for id in results.points.keys() & totals.keys():
                totals[id] += results.points[id]
        by_name = sorted(totals, key=lambda id: self.entrants[id].username.casefold())
        return [(rank, id, totals[id]) for rank, id in by_points(by_name, totals.__getitem__)]

    def _of_round(self, lines: list[Line]) -> RoundResults:
        standing, struck = [], []
        for line in lines:
            entrant = self.entrants.get(line.player_id)
            if not line.stands:
                struck.append(Struck(line, "operator", ""))
            elif line.id in self._reasons or (entrant and entrant.standing == Standing.REMOVED):
                struck.append(Struck(line, "organiser", self._reasons.get(line.id, "")))
            else:
                standing.append(line)
        merits = {
            line.player_id: line.merit for line in standing if line.scores and line.move_count
        }
        return RoundResults(rank_lines(standing), points_for(merits), sorted(struck))
