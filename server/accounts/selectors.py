from server.accounts.models import Player, Token, digest_of, name_key
from server.statements import Table, fetch

_PLAYER, _TOKEN = Table(Player), Table(Token)
_TOKEN_HOLDER = f"""
    SELECT {_PLAYER.columns} FROM {_PLAYER.name}
    JOIN {_TOKEN.name} ON {_TOKEN.name}.player_id = {_PLAYER.name}.id
    WHERE {_TOKEN.name}.digest = %s AND {_PLAYER.name}.is_active
"""


def token_holder(token: str) -> Player | None:
    rows = fetch(_TOKEN_HOLDER, digest_of(token))
    return _PLAYER.read(rows[0]) if rows else None


def player_named(username: str) -> Player | None:
    """In any letter case."""
    return Player.objects.filter(name_key=name_key(username), is_active=True).first()
