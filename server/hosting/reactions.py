"""What each change leads to in the apps above the one that makes it, in the order that it does.

The kinds of contest are not named here: each says in its own record how it reacts.
"""

from server.accounts.payloads import export_access
from server.accounts.services import accounts, follow_ups
from server.analysis import payloads as analysis_payloads
from server.analysis.services import requests
from server.challenges.payloads import peace
from server.clubs.models import ClubEvent
from server.clubs.payloads import clubs as club_payloads
from server.clubs.services import chats as club_chats
from server.clubs.services import clubs
from server.clubs.services import reactions as club_reactions
from server.daily import services as dailies
from server.fairplay import payloads as fairplay_payloads
from server.fairplay.services import forgetting, logins, queue, rulings
from server.games.models import Event
from server.games.services import boards, deleting, events, exporting, kinds
from server.hosting import due
from server.operations import payloads as operations_payloads
from server.public_events.models import PublicEvent
from server.public_events.services import chats, delivering, podiums, webhooks
from server.puzzles import payloads as puzzle_payloads
from server.realtime import players, watchdog
from server.tournaments.services import reactions as tournament_reactions


def connect() -> None:
    events.REACTIONS[Event.Kind.GAME_ENDED] = [
        queue.add,
        rulings.tell_of_change,
        requests.find_par_after,
        kinds.pass_event_on,
        club_reactions.tell_of_result,
    ]
    events.REACTIONS[Event.Kind.RESULT_CHANGED] = [
        rulings.tell_of_change,
        kinds.pass_event_on,
        club_reactions.tell_of_result,
        podiums.note_changed_result,
    ]
    events.REACTIONS[Event.Kind.CONTEST_CLOSED] = [kinds.pass_event_on, rulings.tell_of_signs]
    events.REACTIONS[Event.Kind.PODIUM_DUE] = [kinds.pass_event_on, club_chats.tell_of_daily]
    follow_ups.ON_UPDATE[:] = [
        players.tell_sockets,
        boards.relist_player,
        kinds.pass_update_on,
        club_reactions.follow_update,
        podiums.follow_update,
    ]
    follow_ups.ON_DELETION[:] = [
        forgetting.keep_traces,
        kinds.pass_deletion_on,
        club_reactions.remove,
        deleting.delete_games,
        players.tell_sockets,
    ]
    accounts.EXPORTS[:] = [
        export_access,
        exporting.export,
        kinds.export,
        club_payloads.export,
        analysis_payloads.export,
        puzzle_payloads.export,
        fairplay_payloads.export,
        peace.export,
        operations_payloads.export,
    ]
    accounts.ON_GUESTS_LOGIN[:] = [kinds.pass_login_on, logins.follow_games]
    clubs.ON_LEAVING[:] = [tournament_reactions.withdraw_member]
    clubs.ON_DELETION[:] = [tournament_reactions.delete_with_club]
    podiums.FEEDS[:] = [PublicEvent, ClubEvent]
    delivering.SOURCES[:] = [webhooks.destinations, chats.destinations, club_chats.destinations]
    watchdog.DOUBTS[:] = [due.clock_is_late]
    dailies.ON_BEGINNING[:] = [club_reactions.tell_of_beginning]
