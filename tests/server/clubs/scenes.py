"""Ways into the states that the tests of clubs are about."""

from datetime import UTC, datetime

from server.games.tasks import expire_games
from tests.server.challenges.scenes import resign, turn_a_card
from tests.support.games import win


def found_club(owner, *members, name="Spiders"):
    """The path of a new club."""
    club = owner.post("/clubs", 201, name=name)
    for member in members:
        member.post(f"/clubs/{club['id']}/join", code=club["code"])
    return f"/clubs/{club['id']}"


def admit(path, member, newcomer, expect=200):
    return newcomer.post(f"{path}/join", expect, code=member.get(path)["code"])


def end_game(clock, caller, game, how):
    """`won` is better than `turned`, and that than `dealt`. `unmoved` makes no move."""
    if how == "won":
        clock.shift(60)
        return win(caller, game)
    if how == "turned":
        game = turn_a_card(caller, game)
    elif how == "dealt":
        game = caller.move(game, "D")
    return resign(caller, game)


def play_daily(clock, caller, how):
    return end_game(clock, caller, caller.post("/daily/today/1/play", 201), how)


def go_to(clock, month, day, hour=12):
    clock.move_to(datetime(2031, month, day, hour, tzinfo=UTC))
    expire_games()


def table(entries):
    return [(entry["rank"], entry["player"], entry["points"]) for entry in entries]


def season(caller, path, month="2031-03", query=""):
    return table(caller.get(f"{path}/seasons/{month}/1{query}")["entries"])
