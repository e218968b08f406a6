"""Checks that everything stored follows from the logs of moves. It changes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from django.db.models import Count, Exists, F, Max, OuterRef, Q

import spider
from server.deals.models import Deal
from server.games.models import Board, Contest, Game, Status, StoredMove, Tier
from server.games.models.boards import BAND_WIDTHS, tally_bands
from server.games.selectors.games import games_in_full
from server.operations.selectors.snapshot import snapshot
from server.operations.services import audit_game
from server.tournaments.models import Entrant, Tournament

GAMES_AT_ONCE = 100


class Audit:
    """`games` and `moves` count what `faults` has replayed so far."""

    def __init__(self) -> None:
        self.games = self.moves = 0

    def faults(self) -> Iterator[str]:
        with snapshot():
            for game, log in _games_with_logs():
                self.games += 1
                self.moves += len(log)
                yield from (f"{game}: {fault}" for fault in _game_faults(game, log))
            yield from _board_faults()
            yield from _tier_faults()
            yield from _contest_faults()
            yield from _tournament_faults()
            yield from _deal_faults()


def _games_with_logs() -> Iterator[tuple[Game, list[StoredMove]]]:
    games = games_in_full().order_by("id").iterator()
    while batch := list(islice(games, GAMES_AT_ONCE)):
        logs = defaultdict(list)
        for row in StoredMove.objects.filter(game__in=batch).order_by("index"):
            logs[row.game_id].append(row)
        yield from ((game, logs[game.id]) for game in batch)


def _game_faults(game: Game, log: list[StoredMove]) -> list[str]:
    try:
        return list(audit_game.faults_of(game, log))
    except spider.BadInput:
        return ["its deal cannot be dealt"]


def _board_faults() -> Iterator[str]:
    listed = Game.objects.filter(league__isnull=False).values_list("contest", "league")
    counts = {(contest, league): n for contest, league, n in listed.annotate(n=Count("id"))}
    for board in Board.objects.select_related("contest").iterator():
        wins = counts.pop((board.contest_id, board.league), 0)
        if board.wins != wins:
            yield f"{board.contest}: its {board.league} board counts {board.wins} wins, not {wins}"
        if not _bands_agree(board):
            yield f"{board.contest}: its {board.league} board's bands do not match its wins"
    for contest, league in counts:
        yield f"contest {contest}: its {league} board is missing"


def _bands_agree(board: Board) -> bool:
    listed = Game.objects.filter(contest=board.contest_id, league=board.league)
    stored = {(b.field, b.demoted, b.start): b.wins for b in board.bands.filter(wins__gt=0)}
    return stored == tally_bands(listed.only("demoted", *BAND_WIDTHS).iterator())


def _tier_faults() -> Iterator[str]:
    listed = Game.objects.filter(also_ran__isnull=False)
    found = listed.values_list("contest", "also_ran", "runs", "face_down").annotate(Count("id"))
    stored = Tier.objects.filter(attempts__gt=0).values_list(
        "board__contest", "board__league", "runs", "face_down", "attempts"
    )
    for contest, league in sorted({row[:2] for row in set(found) ^ set(stored)}):
        yield f"contest {contest}: its {league} board's tiers do not match its also-rans"


def _contest_faults() -> Iterator[str]:
    closed = Contest.objects.filter(status=Contest.Status.CLOSED)
    for contest in closed.filter(games__status=Status.PLAYING).distinct():
        yield f"{contest}: it has closed, but a game is still being played"
    for contest in closed.filter(ranked=True, deal__unsealed_at=None):
        yield f"{contest}: it has closed, but its deal is still sealed"


def _tournament_faults() -> Iterator[str]:
    counted = Tournament.objects.annotate(
        stored=Count("rounds"), last=Max("rounds__number", default=0)
    )
    for tournament in counted.exclude(stored=F("rounds_begun"), last=F("rounds_begun")):
        yield f"{tournament.page}: its rounds are not the {tournament.rounds_begun} that it began"
    entered = Entrant.objects.filter(
        tournament=OuterRef("contest__round__tournament"), player=OuterRef("player")
    )
    for game in Game.objects.filter(~Exists(entered), contest__round__isnull=False):
        yield f"{game}: its player has not entered its tournament"


def _deal_faults() -> Iterator[str]:
    sealed = Deal.objects.filter(number=None, layout="")
    for deal in sealed.defer("solution").iterator():
        if not _keeps_commitment(deal):
            yield f"{deal}: its secret does not match its commitment"
    for deal in Deal.objects.exclude(solution="").iterator():
        if not _solution_wins(deal):
            yield f"{deal}: its solution does not win it"
    used = sealed.annotate(uses=Count("contests", filter=Q(contests__ranked=True)))
    for deal in used.filter(Q(uses__gt=1) | Q(uses=1, shelf__isnull=False)):
        yield f"{deal}: it is given to more than one contest"


def _solution_wins(deal: Deal) -> bool:
    try:
        game = spider.Game(deal.start())
        game.play_all(deal.solution.split())
    except spider.SpiderError:
        return False
    return game.won


def _keeps_commitment(deal: Deal) -> bool:
    try:
        return deal.commitment == spider.commitment(deal.suits, deal.secret)
    except spider.BadInput:
        return False
