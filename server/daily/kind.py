from django.db.models import Q

from server.accounts.payloads import CallsJson
from server.daily import payloads, selectors, services
from server.games.models.kinds import ContestKind, Section, register
from spider.words import say

register(
    ContestKind(
        name="daily",
        # Translators: the contest on the deal of the day.
        title=say("Daily"),
        address="/daily/{}/{}",
        may_see=lambda contest, viewer: True,
        clean_first=True,
        leaders=selectors.leaders,
        open_to_full_accounts=True,
        on_profiles=Q,
        places=None,
        profile=Section(payloads.StreaksJson, payloads.streaks_json),
        inbox=Section(CallsJson, payloads.calls_json),
        listing=None,
        export=None,
        game_ended=services.note_ended_game,
        result_changed=None,
        contest_closed=services.note_closing,
        podium_due=services.tell_podium,
        player_updated=None,
        player_deleted=None,
        guest_logged_in=None,  # or a guest could try a daily, and keep only a good result
    )
)
