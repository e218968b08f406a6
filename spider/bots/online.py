"""Plays a bot on a server. Each function gives the ended game.

A bot that fails leaves its game open, so a mended one can carry on from there.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from http import HTTPStatus

from spider.bots.turns import Bot, Turns
from spider.client import ApiError, Challenge, Client, ClientError, Game, Inbox, Tournament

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


def play_tournament(client: Client, id: str, bot: Bot) -> Iterator[Game]:
    """Enter a tournament, and play each round as it begins. It ends when the tournament does."""
    tournament, seen = client.join_tournament(id), 0
    log.info("Entered “%s”: %s", tournament.name, tournament.url)
    while not (tournament := _next_round(client, id, seen)).closed:
        seen, answer = tournament.round, client.play_tournament(id)
        if isinstance(answer, Game):
            yield play_game(client, answer, bot)
        elif answer.removed and client.me().id in {each.player_id for each in answer.removed}:
            raise ClientError("the organiser has removed this account from the tournament")
        else:
            log.info("Round %d is being played without this account.", seen)


def play_pairing(client: Client, suits: int, bot: Bot) -> Game:
    """Race whoever quick pairing finds. If they leave before the start, find another."""
    try:
        while True:
            try:
                return play_challenge(client, _paired_race(client, suits).id, bot)
            except ApiError as error:
                if error.code != "closed":
                    raise
                log.info("The race was called off.")
    except KeyboardInterrupt:
        with suppress(ClientError), Client(client.url, client.token, timeout=2) as brief:
            brief.stop_pairing()
        raise


def accept_challenges(client: Client, bot: Bot) -> Iterator[Game]:
    """Accept every invitation and play each challenge once it begins. It never ends.

    A race that is slow to fill holds up no other, and seats taken earlier are taken up again.
    """
    log.info("%s is online at %s, accepting challenges.", client.me().username, client.url)
    waiting = {lobby.id for lobby in client.my_challenges(status="open") if lobby.mode == "race"}
    done: set[str] = set()
    while True:
        waiting |= _ids(client.inbox()) - done if waiting else _await_challenges(client, done)
        pause = _POLL_SECONDS
        for id in sorted(waiting):
            answer = _try_to_begin(client, id)
            if isinstance(answer, Challenge):
                pause = min(pause, _pause_before(answer))
                continue
            if answer is not None:
                yield play_game(client, answer, bot)
            done.add(id)
        waiting -= done
        if waiting:
            time.sleep(pause)


def _next_round(client: Client, id: str, seen: int) -> Tournament:
    """The tournament, once a round after `seen` is under way or it is over."""
    with closing(client.watch_tournament(id, detail="brief")) as states:
        return next(
            now
            for now in states
            if now.closed or any(r.number > seen and r.status == "running" for r in now.rounds)
        )


def _paired_race(client: Client, suits: int) -> Challenge:
    if (race := client.pair(suits)) is None:
        log.info("Waiting for an opponent.")
    while race is None:
        time.sleep(_POLL_SECONDS)
        race = client.pair(suits)
    return race


def _await_challenges(client: Client, done: set[str]) -> set[str]:
    """An idle bot only listens, so it costs the server no requests."""
    with closing(client.watch_inbox()) as inboxes:
        return next(new for inbox in inboxes if (new := _ids(inbox) - done))


def _ids(inbox: Inbox) -> set[str]:
    return {notice.id for notice in inbox.invitations + inbox.your_turn}


def _try_to_begin(client: Client, id: str) -> Game | Challenge | None:
    try:
        return client.play_challenge(id)
    except ApiError as error:
        if error.status not in (HTTPStatus.CONFLICT, HTTPStatus.NOT_FOUND):
            raise
        log.info("Challenge %s is off: %s", id, error.message)
        return None


def _pause_before(race: Challenge) -> float:
    """Until the start if that is sooner than the next poll; our clock may be wrong either way."""
    left = race.starts_at.timestamp() - time.time() if race.starts_at else _POLL_SECONDS
    return min(max(left, _SHORTEST_POLL), _POLL_SECONDS)
