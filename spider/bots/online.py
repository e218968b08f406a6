"""Plays a bot on a server. Each function gives the ended game.

A bot that fails leaves its game open, so a mended one can carry on from there.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus

from spider.bots.turns import Bot, Turns
from spider.client import ApiError, Challenge, Client, ClientError, Game

log = logging.getLogger(__name__)

_POLL_SECONDS = 1.0
_SHORTEST_POLL = 0.05
_OUT_OF_DATE = ("stale", "game_over")


def play_game(client: Client, game: Game, bot: Bot) -> Game:
    """Play any game of the client's, from wherever it stands."""
    turns = Turns(bot)
    while game.playing:
        line = turns.next_line(game.position, game.move_count)
        try:
            game = client.move(game, line) if line else client.resign(game.id)
        except ApiError as error:
            if error.code not in _OUT_OF_DATE:
                raise
            game = Game.from_json(error.body.get("game"))
    return game


def play_daily(client: Client, suits: int, bot: Bot) -> Game:
    """Play today's daily. An account has one attempt, so a second call finds the same game."""
    game = client.play_daily(suits)
    if not game.playing:
        log.info("This account has already had its one attempt at today's %d-suit daily.", suits)
    return play_game(client, game, bot)


def play_challenge(client: Client, id: str, bot: Bot) -> Game:
    """Join a challenge, wait for its start, and play."""
    answer = client.play_challenge(id)
    if isinstance(answer, Challenge):
        log.info("Waiting for the race to begin: %s", answer.url)
    while isinstance(answer, Challenge):
        time.sleep(_pause_before(answer))
        answer = client.play_challenge(id)
    return play_game(client, answer, bot)


def play_pairing(client: Client, suits: int, bot: Bot) -> Game:
    """Race whoever quick pairing finds."""
    try:
        if (race := client.pair(suits)) is None:
            log.info("Waiting for an opponent.")
        while race is None:
            time.sleep(_POLL_SECONDS)
            race = client.pair(suits)
    except KeyboardInterrupt:
        with suppress(ClientError), Client(client.url, client.token, timeout=2) as brief:
            brief.stop_pairing()
        raise
    return play_challenge(client, race.id, bot)


def accept_challenges(client: Client, bot: Bot) -> Iterator[Game]:
    """Accept every invitation and play each challenge once it begins. It never ends.

    A race that is slow to fill holds up no other, and seats taken earlier are taken up again.
    """
    me = client.me()
    log.info("%s is online at %s, accepting challenges.", me.username, client.url)
    waiting = {seat.id for seat in client.my_challenges() if _is_my_turn(seat, me.id)}
    while True:
        waiting.update(invitation.id for invitation in client.my_challenges(invited=True))
        pause = _POLL_SECONDS
        for id in sorted(waiting):
            try:
                answer = client.play_challenge(id)
            except ApiError as error:
                if error.status not in (HTTPStatus.CONFLICT, HTTPStatus.NOT_FOUND):
                    raise
                log.info("Challenge %s is off: %s", id, error.message)
                waiting.remove(id)
                continue
            if isinstance(answer, Challenge):
                pause = min(pause, _pause_before(answer))
            else:
                yield play_game(client, answer, bot)
                waiting.remove(id)
        time.sleep(pause)


def _is_my_turn(challenge: Challenge, player_id: str) -> bool:
    mine = (entry for entry in challenge.standings if entry.player_id == player_id)
    return not challenge.closed and any(entry.status in ("waiting", "playing") for entry in mine)


def _pause_before(race: Challenge) -> float:
    """Until the start if that is sooner than the next poll; our clock may be wrong either way."""
    left = race.starts_at.timestamp() - time.time() if race.starts_at else _POLL_SECONDS
    return min(max(left, _SHORTEST_POLL), _POLL_SECONDS)
