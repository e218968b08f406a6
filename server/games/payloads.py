"""What clients are shown of a game."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated, Literal, TypedDict, cast

from django.utils import timezone

import spider
from server.accounts.models import Player
from server.api.json_schema import Keywords
from server.api.paging import PageJson
from server.api.times import MILLISECOND, Time, iso
from server.core.words import worded
from server.deals.payloads import DealJson, deal_json
from server.games.models import Contest, Game, League
from server.games.models.kinds import KINDS, kind_of
from server.games.selectors.also_rans import AlsoRans
from server.games.selectors.attempt_rows import AttemptRow
from server.games.selectors.leaderboards import Leaderboard, Win
from server.games.selectors.moves import moves_and_times, undo_stack
from server.web.addresses import public_url
from spider.cards import RUNS_TO_WIN
from spider.position import PositionJson

GameStatus = Literal["playing", "won", "resigned", "expired"]
ModeName = Literal["race", "async"]
PhaseName = Literal["open", "running", "finished", "cancelled"]
LeagueName = Literal["people", "bots"]
LookedAhead = Annotated[bool, "A deal from the stock has been taken back."]
CleanFirst = Annotated[bool, "A win that `looked_ahead` ranks after every win that did not."]
MoveText = Annotated[str, Keywords(examples=["3-7x2"])]


class ContestJson(TypedDict):
    kind: Annotated[str, Keywords(enum=KINDS.keys())]
    title: Annotated[str, "What its kind is called."]
    url: Annotated[str, "The path of its page."]


class ListingJson(TypedDict):
    kind: Literal["race", "tournament"]
    id: Annotated[str, "The challenge's or the tournament's."]
    url: str
    name: Annotated[str, "A race is named after its host."]
    mode: ModeName
    status: PhaseName
    suits: int
    league: Annotated[LeagueName | None, "Anyone may enter a race."]
    round_count: int
    players: int
    places: Annotated[int, "How many may enter."]
    starts_at: Time | None
    joinable: Annotated[bool, "False if it is full, or if there is nothing left to enter."]


class GameJson(TypedDict):
    id: str
    player: Annotated[str, "A username."]
    status: GameStatus
    ranked: Annotated[bool, "Whether it is in a contest on a deal that nobody can know."]
    held: Annotated[bool, "It waits for review, and is unlisted until an operator approves it."]
    voided: Annotated[bool, "An operator struck the result."]
    assisted: Annotated[bool, "It had help, or began in a replay or at a set-up position."]
    contest: ContestJson | None
    deal: DealJson
    position: Annotated[PositionJson, "A view: face-down and stock cards are `??`."]
    move_count: int
    undo_count: int
    undo: Annotated[bool, "Whether undo is allowed."]
    looked_ahead: LookedAhead
    clean_first: CleanFirst
    score: int
    elapsed_ms: int
    self_timed: Annotated[bool, "A practice game whose times came from the client."]
    clock_running: bool
    paused: bool
    can_finish: Annotated[bool, "Whether auto-finish is certain to win."]
    created_at: Time
    deadline: Time | None
    ended_at: Time | None


class GamePageJson(PageJson):
    entries: list[GameJson]


class EntryJson(TypedDict):
    """A row of a leaderboard or of a challenge's standings."""

    rank: int | None
    player: str
    player_id: str
    bot: bool
    game: str | None
    status: Literal["waiting", "playing", "won", "resigned", "expired"]
    elapsed_ms: int
    move_count: int
    undo_count: int
    runs: int
    face_down: int
    looked_ahead: LookedAhead
    demoted: Annotated[bool, "A win that ranks after the clean ones, because it `looked_ahead`."]


class LeaderboardJson(PageJson):
    entries: list[EntryJson]
    me: Annotated[EntryJson | None, "The caller's entry in this league."]


class StandingsJson(LeaderboardJson):
    wins: Annotated[int, "How many of the attempts were won."]
    by_runs: Annotated[list[int], "How many ended with 0, 1, ... 8 runs. The last are the wins."]


class ReplayJson(TypedDict):
    deal: DealJson
    position: Annotated[PositionJson, "The first position, with every card."]
    moves: list[MoveText]
    times_ms: Annotated[list[int], "The clock at each move."]
    id: str
    player: str
    bot: bool
    status: GameStatus
    elapsed_ms: int
    looked_ahead: LookedAhead
    assisted: bool
    held: bool
    voided: bool
    contest: ContestJson | None
    ended_at: Time | None


class LogJson(TypedDict):
    moves: list[MoveText]
    times_ms: Annotated[list[int], "The clock at each move."]


class StepJson(TypedDict):
    move: MoveText
    lifted: Annotated[list[int], "The columns that lost a finished run."]
    turned: Annotated[list[int], "The columns where a card was turned up."]


class StepsJson(TypedDict):
    move_count: int
    steps: Annotated[list[StepJson], "What undo would take back, the latest last."]


class HintJson(TypedDict):
    moves: list[MoveText]
    reason: str


def game_json(game: Game, now: datetime | None = None) -> GameJson:
    """For the game's own player only."""
    now, position = now or timezone.now(), game.position
    running = game.running_since is not None
    return {
        "id": game.id,
        "player": game.player.username,
        "status": cast(GameStatus, game.status),
        "ranked": game.ranked,
        "held": game.held,
        "voided": game.voided,
        "assisted": game.assisted,
        "contest": contest_json(game),
        "deal": deal_json(game.deal),
        "position": position.view().to_json(),
        "move_count": game.move_count,
        "undo_count": game.undo_count,
        "undo": game.contest.undo if game.contest else True,
        "looked_ahead": game.looked_ahead,
        "clean_first": game.contest is not None and game.contest.clean_first,
        "score": spider.score(position, game.move_count),
        "elapsed_ms": game.elapsed_ms(now),
        "self_timed": game.self_timed,
        "clock_running": running,
        "paused": game.playing and not running and game.move_count > 0,
        "can_finish": game.playing and spider.can_finish(position),
        "created_at": iso(game.created_at),
        "deadline": iso(game.deadline),
        "ended_at": iso(game.ended_at),
    }


def entry_json(rank: int | None, game: Game, now: datetime | None = None) -> EntryJson:
    """For anyone: counts only, never a card or a move."""
    return {
        "rank": rank,
        "player": game.player.public_name,
        "player_id": game.player_id,
        "bot": game.player.bot,
        "game": game.id,
        "status": cast(GameStatus, game.status),
        "elapsed_ms": game.elapsed_ms(now or timezone.now()),
        "move_count": game.move_count,
        "undo_count": game.undo_count,
        "runs": game.runs,
        "face_down": game.face_down,
        "looked_ahead": game.looked_ahead,
        "demoted": game.demoted,
    }


def row_json(rank: int | None, row: AttemptRow, now: datetime) -> EntryJson:
    """`entry_json`, for an attempt that was read as an `AttemptRow`."""
    running_ms = (now - row.running_since) // MILLISECOND if row.running_since else 0
    return {
        "rank": rank,
        "player": row.username,
        "player_id": row.player_id,
        "bot": row.bot,
        "game": row.id,
        "status": cast(GameStatus, row.status),
        "elapsed_ms": row.clock_ms + max(0, running_ms),
        "move_count": row.move_count,
        "undo_count": row.undo_count,
        "runs": row.runs,
        "face_down": row.face_down,
        "looked_ahead": row.looked_ahead,
        "demoted": row.demoted,
    }


def _win_json(rank: int, win: Win) -> EntryJson:
    return {
        "rank": rank,
        "player": win.username,
        "player_id": win.player_id,
        "bot": win.league == League.BOTS,
        "game": win.id,
        "status": "won",
        "elapsed_ms": win.clock_ms,
        "move_count": win.move_count,
        "undo_count": win.undo_count,
        "runs": RUNS_TO_WIN,
        "face_down": 0,
        "looked_ahead": bool(win.looked_ahead),
        "demoted": bool(win.demoted),
    }


def leaderboard_json(
    board: Leaderboard, limit: int, offset: int = 0, player: Player | None = None
) -> LeaderboardJson:
    """Its `next` is left for the route to fill in."""
    count = board.count()  # first, so that it never announces a win that the entries lack
    mine = board.place_of(player) if player else None
    entries = [_win_json(*ranked) for ranked in board.page(limit, offset)]
    return {
        "entries": entries,
        "count": count,
        "me": _win_json(*mine) if mine else None,
        "next": None,
    }


def standings_json(
    contest: Contest, league: str, order: str, limit: int, offset: int, player: Player | None
) -> StandingsJson:
    """The leaderboard, and below it everyone else who tried. Its `next` is left to the route."""
    top = leaderboard_json(Leaderboard(contest, league, order), limit, offset, player)
    wins = top["count"]
    others = AlsoRans(contest, league, wins)
    counts, below = (
        others.by_runs(),
        others.page(limit - len(top["entries"]), max(0, offset - wins)),
    )
    mine = others.place_of(player) if player and not top["me"] else None
    return {
        "entries": top["entries"] + [entry_json(*ranked) for ranked in below],
        "count": wins + sum(counts.values()),
        "me": entry_json(*mine) if mine else top["me"],
        "next": None,
        "wins": wins,
        "by_runs": [*(counts.get(runs, 0) for runs in range(RUNS_TO_WIN)), wins],
    }


def leaderboard_rows(board: Leaderboard) -> Iterator[tuple[str | int, ...]]:
    yield "rank", "player", "elapsed_ms", "move_count", "undo_count", "replay", "looked_ahead"
    for rank, win in board.everyone():
        replay = public_url(f"/games/{win.id}/replay")
        figures = win.clock_ms, win.move_count, win.undo_count
        yield rank, win.username, *figures, replay, int(win.looked_ahead)


def replay_json(game: Game) -> ReplayJson:
    """For anyone. Raises `sealed` while the deal is."""
    game.deal.require_open()
    moves, times = moves_and_times(game)
    return {
        "deal": deal_json(game.deal),
        "position": game.deal.start().to_json(),
        "moves": moves,
        "times_ms": times,
        "id": game.id,
        "player": game.player.public_name,
        "bot": game.player.bot,
        "status": cast(GameStatus, game.status),
        "elapsed_ms": game.clock_ms,
        "looked_ahead": game.looked_ahead,
        "held": game.held,
        "voided": game.voided,
        "assisted": game.assisted,
        "contest": contest_json(game),
        "ended_at": iso(game.ended_at),
    }


def log_json(game: Game, after: int) -> LogJson:
    """For the game's own player only."""
    moves, times = moves_and_times(game, after=after)
    return {"moves": moves, "times_ms": times}


def steps_json(game: Game) -> StepsJson:
    """For the game's own player only."""
    steps = [
        StepJson(move=str(step.move), lifted=list(step.lifted), turned=list(step.turned))
        for step in undo_stack(game)
    ]
    return {"move_count": game.move_count, "steps": steps[::-1]}


def exported_json(game: Game, logged: Sequence[tuple[str, int]]) -> dict[str, object]:
    """For the game's own player only: the game as they see it, with their moves."""
    logged = logged[: game.move_count]
    moves, times = [text for text, _ in logged], [time_ms for _, time_ms in logged]
    return {**game_json(game), "moves": moves, "times_ms": times}


def contest_json(game: Game) -> ContestJson | None:
    if contest := game.contest:
        return {"kind": contest.kind, "title": worded(kind_of(contest).title), "url": contest.page}
    return None
