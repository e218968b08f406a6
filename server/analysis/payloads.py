from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, TypedDict, cast

from server.accounts.models import Player
from server.analysis import selectors
from server.analysis.models import Analysis, Job, Kind
from server.api.times import Time, iso
from server.core.words import worded
from server.deals.models import Deal
from server.deals.payloads import DealJson, deal_json
from server.games.models import Game
from server.games.payloads import GameStatus, HintJson, MoveText
from spider import Position, files
from spider.coach import report as coach
from spider.coach import wording
from spider.coach.report import CoachReportJson
from spider.position import PositionJson
from spider.words import Sentence

TREND_GAMES = 100
#: The field of a request that settles each thing that a position's text may leave open.
CHOICES: Final[dict[type[StrEnum], str]] = {
    files.Lines: "lines",
    files.StockOrder: "stock_order",
    files.FaceDown: "face_down",
}

JobStatus = Annotated[
    Literal["none", "waiting", "running", "done", "failed"], "`none` until it is asked for."
]
Verdict = Annotated[
    Literal["winnable", "lost", "unknown"],
    "`winnable` and `lost` are proven; `unknown` means only that no win was found in time.",
]


class ParJson(TypedDict):
    status: JobStatus
    par: Annotated[int | None, "Null until it is done, and if no win was found."]
    deal: DealJson
    position: Annotated[PositionJson, "The first position, with every card."]
    moves: list[MoveText]


class ReviewJson(TypedDict):
    game: str
    status: JobStatus
    progress: Annotated[float, "From 0 to 1."]
    verdicts: Annotated[list[Verdict], "For the position after 0, 1, 2... moves; once done."]
    last_winnable: Annotated[int | None, "The last position that is proven winnable."]
    line: Annotated[list[MoveText], "Wins from that position."]


class OutlookJson(TypedDict):
    status: JobStatus
    move_count: Annotated[int | None, "The point in the game that the answer is about."]
    verdict: Verdict | None
    undos: Annotated[int | None, "How many lead to the last position that is proven winnable."]
    peeked: Annotated[bool, "Always true: the answer comes from looking at the hidden cards."]


class CoachingJson(TypedDict):
    game: str
    status: JobStatus
    progress: Annotated[float, "From 0 to 1."]
    report: Annotated[CoachReportJson | None, "Null until it is done."]
    outdated: Annotated[bool, "An earlier coach made the report. Asking again replaces it."]


class LessonAttemptJson(TypedDict):
    verdict: Annotated[coach.Verdict, "Against the move that was blamed. `open`: good so far."]
    hint: Annotated[list[MoveText], "The way on from an open attempt, if the coach has one."]


class StageJson(TypedDict):
    time_ms: int
    moves: int
    undone_ms: Annotated[int, "The part of the time that went on undos and what they took back."]


class TimingJson(TypedDict):
    game: str
    player: str
    status: GameStatus
    elapsed_ms: int
    stages: Annotated[list[StageJson], "With 0, 1, 2... deals made, as far as the game got."]


class PaceJson(TypedDict):
    own: TimingJson
    rival: Annotated[TimingJson | None, "The contest's winner, or else its best other game."]
    rival_rank: int | None


class AccuracyPointJson(TypedDict):
    game: str
    suits: int
    begun_at: Time
    accuracy: Annotated[float, "From 0 to 100."]
    mistakes: Annotated[dict[str, int] | None, "By their `kind`. Null for an outdated report."]


class AccuracyTrendJson(TypedDict):
    entries: Annotated[list[AccuracyPointJson], f"From the last {TREND_GAMES}, oldest first."]


class AnalysisJson(TypedDict):
    status: JobStatus
    hint: Annotated[HintJson | None, "From visible cards only. It may come before the verdict."]
    chance: Annotated[float | None, "That the expert wins, from 0 to 1, by visible cards only."]
    verdict: Annotated[Verdict | None, "Null if a card is unknown."]
    line: Annotated[list[MoveText] | None, "Wins, if it is winnable. Null if a card is unknown."]


class QuestionJson(TypedDict):
    field: Annotated[str, "`lines`, `stock_order` or `face_down`."]
    answers: Annotated[list[str], "Send the text again with one of these in that field."]


class ReadingJson(TypedDict):
    position: Annotated[PositionJson | None, "Null while there is a question."]
    text: Annotated[str | None, "The position in the plain form, which needs no question."]
    question: QuestionJson | None


def analysis_json(analysis: Analysis) -> AnalysisJson:
    """For its own player only."""
    advice, result = analysis.advice, analysis.job.result or {}
    hint = advice and HintJson(moves=advice["moves"], reason=worded(Sentence(**advice["reason"])))
    return {
        "status": _status(analysis.job),
        "hint": hint,
        "chance": advice and advice["chance"],
        "verdict": result.get("verdict"),
        "line": result.get("line"),
    }


def reading_json(position: Position) -> ReadingJson:
    text = files.format_position(position)
    return {"position": position.to_json(), "text": text, "question": None}


def question_json(answers: Sequence[StrEnum]) -> ReadingJson:
    question = QuestionJson(field=CHOICES[type(answers[0])], answers=list(map(str, answers)))
    return {"position": None, "text": None, "question": question}


def par_json(deal: Deal) -> ParJson:
    """The only place where a solution is given out. Raises `sealed` while the deal is."""
    deal.require_open()
    status = _status(deal.jobs.filter(kind=Kind.PAR).first())
    deal.refresh_from_db()  # after the job, so that `done` never comes without its answer
    return {
        "status": status,
        "par": deal.par,
        "deal": deal_json(deal),
        "position": deal.start().to_json(),
        "moves": deal.solution.split() if deal.par else [],
    }


def review_json(game_id: str) -> ReviewJson:
    job = Job.objects.filter(game_id=game_id, kind=Kind.REVIEW).first()
    result = (job and job.result) or {}
    return {
        "game": game_id,
        "status": _status(job),
        "progress": job.progress if job else 0,
        "verdicts": result.get("verdicts", []),
        "last_winnable": result.get("last_winnable"),
        "line": result.get("line", []),
    }


def outlook_json(game_id: str) -> OutlookJson:
    job = Job.objects.filter(game_id=game_id, kind=Kind.OUTLOOK).first()
    return {
        "status": _status(job),
        "move_count": job.move_count if job else None,
        "verdict": job.result["verdict"] if job and job.result else None,
        "undos": job.result.get("undos") if job and job.result else None,
        "peeked": True,
    }


def coaching_json(game_id: str) -> CoachingJson:
    job = Job.objects.filter(game_id=game_id, kind=Kind.COACH).first()
    return {
        "game": game_id,
        "status": _status(job),
        "progress": job.progress if job else 0,
        "report": _report_json(job.result) if job and job.result else None,
        "outdated": bool(job and job.outdated),
    }


def _report_json(stored: dict[str, Any]) -> CoachReportJson:
    lessons = [_worded(lesson) for lesson in stored["lessons"]]
    return cast(CoachReportJson, {"mistakes": {}, **stored, "lessons": lessons})


def _worded(lesson: dict[str, Any]) -> dict[str, Any]:
    """An outdated report has its sentences, and blames the first move of each choice."""
    if "reason" in lesson:
        return lesson | {"move": lesson["start"] + 1, "kind": None, "cards": [], "gain": None}
    reason = wording.reason(lesson["kind"], lesson["cards"], lesson["gain"])
    return lesson | {"reason": worded(reason)}


def pace_json(game: Game, viewer: Player | None) -> PaceJson:
    rank, rival = selectors.rival_of(game, viewer) or (None, None)
    return {
        "own": _timing_json(game),
        "rival": _timing_json(rival) if rival else None,
        "rival_rank": rank,
    }


def _timing_json(game: Game) -> TimingJson:
    return {
        "game": game.id,
        "player": game.player.public_name,
        "status": cast(GameStatus, game.status),
        "elapsed_ms": game.clock_ms,
        "stages": [cast(StageJson, stage._asdict()) for stage in selectors.stages(game)],
    }


def accuracy_trend_json(player: Player) -> AccuracyTrendJson:
    """A game that had help says little of its player, and is left out."""
    fields = ("game__deal__suits", "game__created_at", "result__accuracy", "result__mistakes")
    latest = selectors.reports_on(player).filter(game__assisted=False)[:TREND_GAMES]
    entries = [
        AccuracyPointJson(
            game=game, suits=suits, begun_at=iso(at), accuracy=accuracy, mistakes=kinds
        )
        for game, suits, at, accuracy, kinds in latest.values_list("game", *fields)
        if isinstance(accuracy, int | float)
    ]
    return {"entries": entries[::-1]}


def export(player: Player) -> dict[str, object]:
    def reports() -> Iterator[CoachingJson]:
        """One at a time, so that many need little memory and hold no cursor open."""
        games = list(selectors.reports_on(player).values_list("game", flat=True))
        yield from map(coaching_json, games)

    def analyses() -> Iterator[dict[str, object]]:
        for each in player.analyses.select_related("job").order_by("id"):
            asked = {"position": each.position.to_json(), "asked_at": iso(each.created_at)}
            yield {**asked, **analysis_json(each)}

    return {"coaching": reports(), "analyses": analyses()}


def _status(job: Job | None) -> JobStatus:
    if job is None:
        return "none"
    if job.finished_at:
        return "failed" if job.failed else "done"
    return "running" if job.attempts else "waiting"
