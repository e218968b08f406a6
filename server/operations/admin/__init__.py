"""The operators' site at /admin/. Every change goes through a service, so boards follow at once."""

from server.accounts.models import Invite, Player
from server.clubs.models import Club, ClubChat
from server.core.models import SiteTexts
from server.fairplay.models import Matter
from server.games.models import Game
from server.operations.admin.base import OperatorSite
from server.operations.admin.clubs import ClubAdmin, TournamentAdmin
from server.operations.admin.desk import DecisionAdmin, MatterAdmin
from server.operations.admin.destinations import ClubChatAdmin, WebhookAdmin
from server.operations.admin.games import GameAdmin
from server.operations.admin.invites import InviteAdmin
from server.operations.admin.own_site import SiteTextsAdmin
from server.operations.admin.players import PlayerAdmin
from server.operations.models import Decision
from server.public_events.models import Webhook
from server.tournaments.models import Tournament

site = OperatorSite()
site.register(Player, PlayerAdmin)
site.register(Game, GameAdmin)
site.register(Invite, InviteAdmin)
site.register(Matter, MatterAdmin)
site.register(Decision, DecisionAdmin)
site.register(Club, ClubAdmin)
site.register(Tournament, TournamentAdmin)
site.register(SiteTexts, SiteTextsAdmin)
site.register(ClubChat, ClubChatAdmin)
site.register(Webhook, WebhookAdmin)
