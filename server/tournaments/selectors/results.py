"""A tournament's standings. They are worked out from the games each time, so none is ever stale."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from server.accounts.selectors import public_name
from server.games.models import Game
from server.games.selectors.attempt_rows import AttemptRow, rank_rows, rows_of
from server.games.selectors.points import by_points, points_for
from server.tournaments.models import EntrantState, Round, Tournament

StruckBy = Literal["organiser", "operator"]


class Member(NamedTuple):
    username: str
    bot: bool
    is_active: bool
    state: str

    @property
    def is_ranked(self) -> bool:
        return self.is_active and self.state != EntrantState.REMOVED


class Struck(NamedTuple):
    row: AttemptRow
    by: StruckBy
    reason: str


@dataclass
class RoundResults:
    ranked: list[tuple[int, AttemptRow]]
    #: By player's id. A game that is still being played scores as it stands.
    points: dict[str, float]
    struck: list[Struck]


class Results:
    """Of the given rounds, by their numbers."""

    def __init__(self, tournament: Tournament, rounds: list[Round]) -> None:
        by_contest: dict[int, list[AttemptRow]] = defaultdict(list)
        for row in rows_of(Game.objects.filter(contest__in=[r.contest_id for r in rounds])):
            by_contest[row.contest_id].append(row)
        columns = (public_name(), "player__bot", "player__is_active", "state")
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

    def _of_round(self, rows: list[AttemptRow]) -> RoundResults:
        counted, struck = [], []
        for row in rows:
            entrant = self.entrants.get(row.player_id)
            if not row.stands:
                struck.append(Struck(row, "operator", ""))
            elif row.id in self._reasons or (entrant and entrant.state == EntrantState.REMOVED):
                struck.append(Struck(row, "organiser", self._reasons.get(row.id, "")))
            else:
                counted.append(row)
        merits = {row.player_id: row.merit for row in counted if row.scores and row.move_count}
        return RoundResults(rank_rows(counted), points_for(merits), sorted(struck))
