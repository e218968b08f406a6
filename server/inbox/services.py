from server.accounts.models import Player
from server.challenges.models import Challenge
from server.challenges.selectors.challenges import has_news
from server.challenges.services import lifecycle
from server.inbox.payloads import InboxJson, inbox_json


def current(player: Player) -> InboxJson:
    if has_news(player):
        lifecycle.catch_up(Challenge.objects.filter(seat__player=player))
    return inbox_json(player)
