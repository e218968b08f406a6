"""What the coach says of a game. Chances run from 0 to 1, and so do costs and luck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp
from statistics import fmean
from typing import Annotated, Final, Literal, NamedTuple, TypedDict

from spider.cards import Card
from spider.coach import wording
from spider.notation import Move
from spider.odds import logit

Ending = Literal["turn", "deal", "win", "stop"]
Verdict = Literal["open", "better", "same", "worse"]

#: A choice gets 37% of the full mark if it gives up `LEEWAY` in log-odds, plus its difficulty
#: times `ALLOWANCE`.
LEEWAY: Final = 0.05
ALLOWANCE: Final = 1.5
#: A choice of this difficulty weighs half as much as the hardest.
HALF_WEIGHT: Final = 0.5
_LEAST_DIFFICULTY: Final = 0.01
#: A game with fewer choices than this has no accuracy.
FEWEST_CHOICES: Final = 3
#: Beyond this chance, either way, the game is as good as decided, and a choice earns no mark.
DECIDED: Final = 0.002
_PLACES: Final = 6


class ChoiceJson(TypedDict):
    start: Annotated[int, "The move count at which the choice arose."]
    end: Annotated[int, "The move count after the line that was played."]
    ending: Annotated[Ending, "How that line ends. `stop` is where an unwon game ended."]
    undone: Annotated[bool, "It was taken back, so it counts towards no total."]
    best: Annotated[float, "The chance of a win before any of the line's slips."]
    played: Annotated[float, "The chance with the line played, before its cards were seen."]
    cost: Annotated[float, "`best` less `played`, and never below 0."]
    luck: Annotated[float, "What the cards that it showed for the first time added or took."]
    difficulty: Annotated[float, "The log-odds that careless play would give up, from 0 to 3."]


class LessonJson(TypedDict):
    move: Annotated[int, "The number, from 1, of the move that is blamed."]
    start: Annotated[int, "The move count at which the better line leaves the game."]
    end: Annotated[int, "The `end` of its choice."]
    best: Annotated[float, "The chance of a win before that move."]
    played: Annotated[float, "The chance after it, before any card that it showed was seen."]
    cost: float
    line: Annotated[list[str], "The better line."]
    kind: Annotated[wording.Kind | None, "What was wrong. Null in an outdated report."]
    cards: Annotated[list[str], "The cards that `reason` names, in its order."]
    gain: Annotated[wording.Gain | None, "What the better line has over the played one."]
    reason: str


class CoachReportJson(TypedDict):
    accuracy: Annotated[float | None, "From 0 to 100. Null if there were too few choices."]
    cost: Annotated[float, "The sum over the choices that were kept."]
    luck: Annotated[float, "The sum over the choices that were kept."]
    chances: Annotated[
        list[float | None],
        "The chance of a win after 0, 1, 2... moves. Null in undone play that was not judged.",
    ]
    choices: list[ChoiceJson]
    lessons: Annotated[list[LessonJson], "Up to three mistakes, the costliest first."]
    mistakes: Annotated[dict[str, int], "How many mistakes of each `kind` the whole game had."]


class Attempt(NamedTuple):
    """What the coach makes of a second try at a lesson."""

    #: Against the move that was blamed. It is `open` while the line is good so far, but not done.
    verdict: Verdict
    #: The way on from an open attempt, if the coach has one.
    hint: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """The play from one turned card or deal to the next. See `ChoiceJson` for the fields."""

    start: int
    end: int
    ending: Ending
    undone: bool
    best: float
    played: float
    luck: float
    difficulty: float

    @property
    def cost(self) -> float:
        return max(0.0, self.best - self.played)

    def to_json(self) -> ChoiceJson:
        return {
            "start": self.start,
            "end": self.end,
            "ending": self.ending,
            "undone": self.undone,
            "best": round(self.best, _PLACES),
            "played": round(self.played, _PLACES),
            "cost": round(self.cost, _PLACES),
            "luck": round(self.luck, _PLACES),
            "difficulty": round(self.difficulty, _PLACES),
        }


@dataclass(frozen=True, slots=True)
class Lesson:
    """A mistake, with a better `line` from the position after `start` moves. See `LessonJson`."""

    start: int
    end: int
    best: float
    played: float
    line: tuple[Move, ...]
    kind: wording.Kind
    cards: tuple[Card, ...]
    gain: wording.Gain

    @property
    def move(self) -> int:
        return self.start + 1

    @property
    def cost(self) -> float:
        return self.best - self.played

    @property
    def reason(self) -> str:
        return wording.reason(self.kind, self.cards, self.gain)

    def to_json(self) -> LessonJson:
        return {
            "move": self.move,
            "start": self.start,
            "end": self.end,
            "best": round(self.best, _PLACES),
            "played": round(self.played, _PLACES),
            "cost": round(self.cost, _PLACES),
            "line": [str(move) for move in self.line],
            "kind": self.kind,
            "cards": list(self.cards),
            "gain": self.gain,
            "reason": self.reason,
        }


@dataclass(frozen=True, slots=True)
class CoachReport:
    """See `CoachReportJson` for the fields."""

    chances: tuple[float | None, ...]
    choices: tuple[Choice, ...]
    lessons: tuple[Lesson, ...]
    mistakes: Mapping[wording.Kind, int]

    @property
    def kept(self) -> list[Choice]:
        return [choice for choice in self.choices if not choice.undone]

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.kept)

    @property
    def cost(self) -> float:
        return sum(choice.cost for choice in self.kept)

    @property
    def luck(self) -> float:
        return sum(choice.luck for choice in self.kept)

    def to_json(self) -> CoachReportJson:
        return {
            "accuracy": None if self.accuracy is None else round(self.accuracy, 1),
            "cost": round(self.cost, _PLACES),
            "luck": round(self.luck, _PLACES),
            "chances": [None if each is None else round(each, _PLACES) for each in self.chances],
            "choices": [choice.to_json() for choice in self.choices],
            "lessons": [lesson.to_json() for lesson in self.lessons],
            "mistakes": {str(kind): count for kind, count in self.mistakes.items()},
        }


def accuracy(choices: Sequence[Choice]) -> float | None:
    """The mean of the choices' marks, in which the hard choices of an open game weigh the most."""
    marked = [choice for choice in choices if choice.best > DECIDED and choice.played < 1 - DECIDED]
    if len(marked) < FEWEST_CHOICES:
        return None
    return 100 * fmean(map(_mark, marked), [_weight(choice) for choice in marked])


def _mark(choice: Choice) -> float:
    """It rests on log-odds, so that careless play shows even while the player is far ahead."""
    given_up = max(0, logit(choice.best) - logit(choice.played))
    return exp(-given_up / (LEEWAY + ALLOWANCE * choice.difficulty))


def _weight(choice: Choice) -> float:
    chance, difficulty = (choice.best + choice.played) / 2, choice.difficulty + _LEAST_DIFFICULTY
    openness: float = (chance * (1 - chance)) ** 0.25
    return openness * difficulty / (difficulty + HALF_WEIGHT)
