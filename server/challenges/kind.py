from server.challenges.payloads import challenges, inbox, listings, ratings
from server.challenges.selectors import showing
from server.challenges.services import departed_players, guests, lifecycle, results
from server.games.models.kinds import ContestKind, Listing, Section, register
from server.games.selectors.standings import standings
from spider.words import say

register(
    ContestKind(
        name="challenge",
        title=say("Challenge"),
        address="/challenges/{}",
        may_see=lambda contest, viewer: True,  # a game's replay links to its challenge
        clean_first=False,
        leaders=lambda contest, game: standings(contest),
        open_to_full_accounts=False,
        on_profiles=showing.on_profiles,
        places=showing.places,
        profile=Section(ratings.RatingHistoriesJson, ratings.histories_json),
        inbox=Section(inbox.ChallengeNoticesJson, lifecycle.current_notices),
        listing=Listing(showing.listed, listings.listings_json),
        export=challenges.export,
        game_ended=results.tell_of_game,
        result_changed=results.record_again,
        contest_closed=results.record_and_tell,
        podium_due=None,
        player_updated=departed_players.follow_update,
        guest_logged_in=guests.pass_on_seats,
        player_deleted=departed_players.remove,
    )
)
