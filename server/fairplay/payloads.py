"""What is shown of a result's review. No sign is named while its deal is sealed."""

from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal, TypedDict

from django.db.models import Q

from server.accounts.models import Player
from server.api.paging import PageJson
from server.api.times import iso
from server.core import site
from server.core.words import worded
from server.fairplay.models import Case
from server.fairplay.selectors import unseen_cases
from server.games.models import Game
from server.games.payloads import ContestJson, contest_json
from spider.screen.signs import Kind
from spider.screen.stored_signs import message_of
from spider.words import Sentence, joined, say

Review = Literal["held", "approved", "voided"]

#: The newest this many are in an inbox.
MOST_RULINGS: Final = 50


class SignJson(TypedDict):
    kind: Kind
    message: str


class FindingJson(TypedDict):
    game: str
    player: str
    review: Annotated[Review, "`held` until an operator approves or voids the result."]
    signs: list[SignJson]


class FindingPageJson(PageJson):
    entries: list[FindingJson]


class RulingJson(TypedDict):
    game: str
    contest: ContestJson | None
    review: Annotated[Review, "`approved` once nothing stands against the result."]
    news: Annotated[str, "What has happened, why, and whom to ask, in words for the player."]
    signs: Annotated[list[SignJson] | None, "Null until the contest has closed."]


def ruling_json(game: Game, case: Case | None) -> RulingJson:
    """For the game's own player only."""
    signs, reason = (case.signs, case.reason) if case else ([], "")
    return {
        "game": game.id,
        "contest": contest_json(game),
        "review": _review(game),
        "news": worded(_news(game, reason, screened=bool(signs) or game.held)),
        "signs": None if game.deal.sealed else _signs_json(signs),
    }


def rulings_json(player: Player) -> list[RulingJson]:
    return [ruling_json(case.game, case) for case in unseen_cases(player)[:MOST_RULINGS]]


def findings_json(cases: Sequence[Case]) -> list[FindingJson]:
    return [
        {
            "game": case.game_id,
            "player": case.game.player.public_name,
            "review": _review(case.game),
            "signs": _signs_json(case.signs),
        }
        for case in cases
    ]


def export(player: Player) -> dict[str, object]:
    made = player.reports.select_related("matter").order_by("-created_at")
    reports = (
        {
            "kind": report.matter.kind,
            "id": report.matter_id,
            "game": report.matter.case_id,
            "reason": report.reason,
            "created_at": iso(report.created_at),
        }
        for report in made
    )
    ruled = Case.objects.filter(Q(game__held=True) | Q(game__voided=True), game__player=player)
    cases = ruled.select_related("game__deal", "game__contest").order_by("game")
    return {"reports": reports, "rulings": [ruling_json(case.game, case) for case in cases]}


def _signs_json(signs: Sequence[dict[str, Any]]) -> list[SignJson]:
    return [{"kind": sign["kind"], "message": worded(message_of(sign))} for sign in signs]


def _news(game: Game, reason: str, *, screened: bool) -> Sentence:
    if game.voided:
        told = [say("An operator has voided your result, so it does not count.")]
        if reason:
            told.append(say("The reason given is “%(reason)s”.", reason=reason))
        elif screened:
            told.append(say("The fair-play screen had found signs against it."))
        else:
            told.append(say("No reason was given."))
    elif game.held:
        told = [
            say(
                "The fair-play screen has found signs against your result. It is waiting for "
                "review."
            ),
            say("It counts once an operator approves it."),
        ]
    else:
        return say("Nothing stands against your result, so it counts.")
    if screened and game.deal.sealed:
        told.append(say("The signs are named when the contest closes."))
    return joined(*told, say("If this is a mistake, ask %(contact)s.", contact=site.contact()))


def _review(game: Game) -> Review:
    return "voided" if game.voided else "held" if game.held else "approved"
