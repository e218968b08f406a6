"""What a chat app shows of a challenge's link. It is worded from the public payload alone."""

from server.challenges.payloads.challenges import ChallengeJson, StandingJson
from server.core.words import worded
from spider.words import Sentence, say, say_counted

_WHAT_IT_OFFERS = {
    "open": say("Play the very same deal. It is free, and needs no sign-up."),
    "running": say("Follow it live."),
    "finished": say("See the results, the split times and the replays."),
}


def headline(challenge: ChallengeJson) -> str:
    if outcome := challenge["outcome"]:
        return f"{outcome['title']} · {worded(_name(challenge))}"
    host = next((e for e in challenge["standings"] if e["player_id"] == challenge["host"]), None)
    if host is None or challenge["origin"] == "pairing":
        return worded(_name(challenge))
    if challenge["origin"] == "game" and host["status"] == "won":
        return worded(_dare(host, challenge["deal"]["suits"]))
    if challenge["status"] == "running":
        return worded(_under_way(challenge))
    return worded(_invitation(challenge, host["player"]))


def description(challenge: ChallengeJson) -> str:
    status, outcome = challenge["status"], challenge["outcome"]
    unjoinable = status == "open" and challenge["origin"] == "pairing"
    offer = worded(_WHAT_IT_OFFERS.get("running" if unjoinable else status, ""))
    return f"{outcome['detail']} {offer}".strip() if outcome else offer


def _name(challenge: ChallengeJson) -> Sentence:
    suits = challenge["deal"]["suits"]
    if challenge["mode"] == "race":
        return say_counted("A %(count)s-suit Spider race", "A %(count)s-suit Spider race", suits)
    return say_counted(
        "A %(count)s-suit Spider challenge", "A %(count)s-suit Spider challenge", suits
    )


def _under_way(challenge: ChallengeJson) -> Sentence:
    suits = challenge["deal"]["suits"]
    if challenge["mode"] == "race":
        return say_counted(
            "A %(count)s-suit Spider race is under way",
            "A %(count)s-suit Spider race is under way",
            suits,
        )
    return say_counted(
        "A %(count)s-suit Spider challenge is under way",
        "A %(count)s-suit Spider challenge is under way",
        suits,
    )


def _invitation(challenge: ChallengeJson, player: str) -> Sentence:
    suits = challenge["deal"]["suits"]
    if challenge["mode"] == "race":
        return say_counted(
            "%(player)s invites you to a %(count)s-suit Spider race",
            "%(player)s invites you to a %(count)s-suit Spider race",
            suits,
            player=player,
        )
    return say_counted(
        "%(player)s invites you to a %(count)s-suit Spider challenge",
        "%(player)s invites you to a %(count)s-suit Spider challenge",
        suits,
        player=player,
    )


def _dare(host: StandingJson, suits: int) -> Sentence:
    feat = host["feat"]
    if host["held"]:
        # Translators: feat is a result, such as “4:07.3 and 120 moves”.
        feat = say("%(feat)s, subject to review", feat=feat)
    return say_counted(
        "%(player)s won this %(count)s-suit Spider deal: %(feat)s. Can you beat that?",
        "%(player)s won this %(count)s-suit Spider deal: %(feat)s. Can you beat that?",
        suits,
        player=host["player"],
        feat=feat,
    )
