from server.games.models.kinds import ContestKind, Listing, Section, register
from server.games.selectors.standings import standings
from server.tournaments.payloads import inbox, summaries, tournaments
from server.tournaments.selectors import showing
from server.tournaments.services import reactions
from spider.words import say

register(
    ContestKind(
        name="tournament",
        title=say("Tournament"),
        address="/tournaments/{}",
        may_see=showing.played_in,  # since it may be a club's
        clean_first=True,
        leaders=lambda contest, game: standings(contest),
        open_to_full_accounts=False,
        on_profiles=showing.on_profiles,
        places=None,
        profile=None,
        inbox=Section(inbox.RemindersJson, inbox.reminders_json),
        listing=Listing(showing.listed, summaries.listings_json),
        export=tournaments.export,
        game_ended=reactions.note_ended_game,
        result_changed=None,  # its points are worked out at each read
        contest_closed=reactions.note_closed_round,
        podium_due=reactions.tell_podiums,
        player_updated=reactions.follow_update,
        guest_logged_in=reactions.pass_on_places,
        player_deleted=reactions.remove,
    )
)
