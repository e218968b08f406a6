"""What the coach says of a game. Chances run from 0 to 1, and so do costs and luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from statistics import fmean
from typing import Annotated, Final, Literal, TypedDict

from spider.coach.odds import logit
from spider.notation import Move

Ending = Literal["turn", "deal", "win", "stop"]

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
_PLACES: Final = 4


class ChoiceJson(TypedDict):
    start: Annotated[int, "The move count at which the choice arose."]
    end: Annotated[int, "The move count after the line that was played."]
    ending: Annotated[Ending, "How that line ends. `stop` is where an unwon game ended."]
    undone: Annotated[bool, "It was taken back, so it counts towards no total."]
    best: Annotated[float, "The chance of a win with the coach's line."]
    played: Annotated[float, "The chance with the line played, before its cards were seen."]
    cost: Annotated[float, "`best` less `played`, and never below 0."]
    luck: Annotated[float, "What the cards that it showed for the first time added or took."]
    difficulty: Annotated[float, "The log-odds that careless play would give up, from 0 to 3."]


class LessonJson(TypedDict):
    start: Annotated[int, "The move count at which the better line leaves the game."]
    end: Annotated[int, "The `end` of its choice."]
    best: float
    played: float
    cost: float
    line: Annotated[list[str], "The better line."]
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
    lessons: Annotated[list[LessonJson], "Up to three of the costliest choices, worst first."]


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
    """A costly choice, with a better `line` from the position after `start` moves."""

    choice: Choice
    start: int
    line: tuple[Move, ...]
    reason: str

    def to_json(self) -> LessonJson:
        choice = self.choice.to_json()
        return {
            "start": self.start,
            "end": choice["end"],
            "best": choice["best"],
            "played": choice["played"],
            "cost": choice["cost"],
            "line": [str(move) for move in self.line],
            "reason": self.reason,
        }


@dataclass(frozen=True, slots=True)
class CoachReport:
    """See `CoachReportJson` for the fields."""

    chances: tuple[float | None, ...]
    choices: tuple[Choice, ...]
    lessons: tuple[Lesson, ...]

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
