"""Everything that happens to a game while it is played. REST and sockets both come here.

`now` is when the request was received, so that waiting for a lock costs the player no time.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from http import HTTPStatus

from django.utils import timezone

import spider
from server.accounts.models import Player
from server.api.fields import invalid_fields
from server.core.database import never_refused, writing
from server.core.errors import ApiError, RefusedMove
from server.core.limits import MAX_MOVES_IN_GAME, SHORT_LIST
from server.games.models import Game, Status
from server.games.payloads import game_json
from server.games.selectors.games import games_in_full, no_such_game, own_game
from server.games.selectors.moves import is_retry
from server.games.services import contests, move_log, presence, results, storage
from server.realtime.announcing import announce
from spider import UNDO, IllegalMove
from spider.words import Grouped, Sentence, say, say_counted

_ENDINGS: dict[str, Sentence] = {
    Status.WON: say("The game has ended (won)."),
    Status.RESIGNED: say("The game has ended (resigned)."),
    Status.EXPIRED: say("The game has ended (expired)."),
}


def current(player: Player, game_id: str, now: datetime) -> Game:
    """The player's game, after acting on any deadline that has passed."""
    game = own_game(player, game_id)
    if game.is_behind(now):
        contests.catch_up(Game.objects.filter(id=game_id), now)
        return own_game(player, game_id)
    return presence.note(game, now)


def ended_game(game_id: str) -> Game:
    """A game that anyone may see all of: it has ended, and its deal is open."""
    same = games_in_full().filter(id=game_id)
    contests.catch_up(same)
    game = same.first()
    if game is None:
        raise no_such_game()
    game.deal.require_open()
    if game.playing:
        raise no_such_game()
    return game


def submit(
    player: Player,
    game_id: str,
    after: int,
    moves: Sequence[str],
    now: datetime,
    times: Sequence[int] | None = None,
) -> Game:
    """Store all of `moves` or none. A list that is already stored changes nothing.

    `times` is the client's own clock at each move, which only a practice game takes.
    """
    draft = None
    if len(moves) > SHORT_LIST:  # it is replayed before the lock, which others may be waiting for
        seen = current(player, game_id, now)
        _require_practice(seen, times)
        if is_retry(seen, after, moves):
            return seen
        if seen.playing and seen.move_count == after:
            draft = _replayed(seen, moves, now, times)

    def act(game: Game) -> None:
        _require_practice(game, times)
        if is_retry(game, after, moves):
            return
        _require_playing(game, now)
        if after != game.move_count:
            message = say(
                "The game is at move %(move)s, not %(other)s.", move=game.move_count, other=after
            )
            raise ApiError("stale", message, game=game_json(game, now))
        if times and times[0] < game.clock_ms:
            message = say(
                "The game's clock has reached %(ms)s ms, and cannot go back.", ms=game.clock_ms
            )
            raise invalid_fields({"times_ms": [message]})
        played = draft if draft and draft.fits(game, now) else _replayed(game, moves, now, times)
        _append(game, played, now, times)

    return _change(player, game_id, now, act)


def play_on(
    known: Game, after: int, moves: Sequence[str], now: datetime, times: Sequence[int] | None
) -> bool:
    """`submit` without reading the game, for a short list that only carries `known` forward.

    It stores nothing, and gives False, if the game has changed since or `submit` has more to do.
    `known` is then of no more use.
    """
    if after != known.move_count or not known.playing or known.is_behind(now):
        return False
    if len(moves) > SHORT_LIST or (times and (known.contest or times[0] < known.clock_ms)):
        return False
    try:
        draft = _replayed(known, moves, now, times)
    except (ApiError, KeyError):  # the log of a game that has been deleted has nothing to undo
        return False
    if draft.position.won:
        return False
    save, blocks = move_log.swap_progress(known), storage.blocks_to_add(known, draft.move_count)
    _advance(known, draft, now, times)
    with writing() if blocks else never_refused():
        if saved := save():
            storage.charge_for_moves(known, blocks)
            draft.append_to_log()
            _announce_move(known)
    return saved


def finish(player: Player, game_id: str, now: datetime) -> Game:
    def act(game: Game) -> None:
        moves = spider.finishing_moves(game.position) if game.playing else None
        if moves is None:
            raise ApiError("not_certain", game=game_json(game, now))
        game.auto_moves = len(moves)
        _append(game, _replayed(game, [str(move) for move in moves], now), now)

    return _change(player, game_id, now, act)


def resign(player: Player, game_id: str, now: datetime) -> Game:
    def act(game: Game) -> None:
        if game.playing:
            results.end(game, Status.RESIGNED, now)

    return _change(player, game_id, now, act)


def pause(player: Player, game_id: str, now: datetime) -> Game:
    def act(game: Game) -> None:
        if game.contest:
            raise ApiError("pause_unavailable")
        if game.running_since:
            game.stop_clock(now)
            game.save(update_fields=["clock_ms", "running_since"])
            announce(game.topic)

    return _change(player, game_id, now, act)


def accept_help(player: Player, game_id: str, now: datetime) -> Game:
    """The game, marked as assisted if it is still being played. A contest refuses."""
    if Game.objects.filter(id=game_id, player=player).exclude(deal__layout="").exists():
        require_no_ranked_game(player, now)

    def act(game: Game) -> None:
        if game.contest:
            raise ApiError("hint_unavailable", say("There is no help in a contest."))
        if game.playing and not game.assisted:
            game.assisted = True
            game.save(update_fields=["assisted"])
            announce(game.topic)

    return _change(player, game_id, now, act)


def require_no_ranked_game(player: Player, now: datetime) -> None:
    """For help with a position that the player chose, since it may be that game's table.

    Raises `hint_unavailable`, with the game.
    """
    under_way = games_in_full().filter(player=player, ranked=True, ended_at=None)
    if game := under_way.exclude(deadline__lte=now).order_by("deadline").first():
        message = say(
            "You have a ranked game under way, and help with a set-up position could be help with "
            "that game. Finish it or resign it first."
        )
        raise ApiError("hint_unavailable", message, game=game_json(game, now))


def require_fair_help(player: Player, game: Game) -> None:
    """Help with a game from a set-up position is refused whenever help with a position is."""
    if game.deal.layout:
        require_no_ranked_game(player, timezone.now())


def _change(player: Player, game_id: str, now: datetime, act: Callable[[Game], None]) -> Game:
    """Run `act` on the locked game, after acting on any deadline that has passed."""
    try:
        return presence.note(_locked_change(player, game_id, now, act), now)
    except ApiError as refusal:
        if refusal.status != HTTPStatus.NOT_FOUND:
            presence.note(own_game(player, game_id), now)
        raise


def _locked_change(
    player: Player, game_id: str, now: datetime, act: Callable[[Game], None]
) -> Game:
    with writing():
        game = own_game(player, game_id, lock=True)
        if not game.is_behind(now):
            return _acted_on(game, now, act)
    # With no lock held, since that may expire other games. It stays done if `act` then refuses.
    contests.catch_up(Game.objects.filter(id=game_id), now)
    with writing():
        return _acted_on(own_game(player, game_id, lock=True), now, act)


def _acted_on(game: Game, now: datetime, act: Callable[[Game], None]) -> Game:
    was_playing, contest = game.playing, game.contest
    act(game)
    if contest and was_playing and not game.playing and contests.close_if_played_out(contest, now):
        return own_game(game.player, game.id)  # its deal is no longer sealed
    return game


def _require_playing(game: Game, now: datetime) -> None:
    if not game.playing:
        raise ApiError("game_over", _ENDINGS[game.status], game=game_json(game, now))


def _require_practice(game: Game, times: Sequence[int] | None) -> None:
    if times and game.contest:
        raise invalid_fields({"times_ms": [say("In a contest, only the server's clock counts.")]})


def _append(
    game: Game, draft: move_log.Draft, now: datetime, times: Sequence[int] | None = None
) -> None:
    storage.charge_for_moves(game, storage.blocks_to_add(game, draft.move_count))
    draft.append_to_log()
    _advance(game, draft, now, times)
    if draft.position.won:
        results.end(game, Status.WON, now)
    else:
        move_log.save_progress(game)
        _announce_move(game)


def _advance(game: Game, draft: move_log.Draft, now: datetime, times: Sequence[int] | None) -> None:
    draft.apply_to(game)
    game.touched_at = now
    if times:
        game.set_clock(times[-1])
    else:
        game.run_clock(now)


def _announce_move(game: Game) -> None:
    contest = game.contest
    announce(*game.topics if contest and contest.live_progress else [game.topic])


def _replayed(
    game: Game, moves: Sequence[str], now: datetime, times: Sequence[int] | None = None
) -> move_log.Draft:
    if game.move_count + len(moves) > MAX_MOVES_IN_GAME:
        raise ApiError(
            "too_large",
            say_counted(
                "A game may have at most %(count)s move.",
                "A game may have at most %(count)s moves.",
                Grouped(MAX_MOVES_IN_GAME),
            ),
        )
    draft = move_log.Draft(game, now)
    sealed, revealed = game.deal.sealed, False
    for index, text in enumerate(moves):
        try:
            if sealed and revealed:
                # Not even parsed: any other answer could depend on the card just turned.
                raise IllegalMove("past_reveal", say("End the list at a deal or a turned card."))
            move = spider.parse_move(text)
            if move is UNDO and game.contest and not game.contest.undo:
                raise IllegalMove("undo_disabled", say("Undo is off in this contest."))
            revealed = draft.play(move, times[index] if times else None).reveals
        except IllegalMove as refusal:
            raise RefusedMove(refusal, index) from None
    return draft
