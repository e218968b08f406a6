from typing import Annotated

from server.accounts.models import Player
from server.challenges.payloads.inbox import ChallengeNoticesJson, notices_json
from server.fairplay.payloads import RulingJson, rulings_json
from server.tournaments.payloads.summaries import ReminderJson, reminders_json


class InboxJson(ChallengeNoticesJson):
    tournaments: Annotated[list[ReminderJson], "A round to play, a start, or a result to see."]
    rulings: Annotated[list[RulingJson], "A result was held, voided or let stand."]


def inbox_json(player: Player) -> InboxJson:
    return {
        **notices_json(player),
        "tournaments": reminders_json(player),
        "rulings": rulings_json(player),
    }
