from server.accounts.models import Player, digest_of, name_key


def token_holder(token: str) -> Player | None:
    try:
        return Player.objects.get(tokens__digest=digest_of(token), is_active=True)
    except Player.DoesNotExist:
        return None


def player_named(username: str) -> Player | None:
    """In any letter case."""
    return Player.objects.filter(name_key=name_key(username), is_active=True).first()
