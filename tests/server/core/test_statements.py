from server.accounts.selectors import token_holder
from server.games.models import Game
from server.games.selectors.games import own_game
from server.games.selectors.moves import LoggedMoves
from tests.support.games import publish_daily


def typed_values(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def test_written_sql_reads_what_the_orm_reads(ann):
    publish_daily()
    ranked = ann.move(ann.post("/daily/today/1/play", 201), "D")["id"]
    ours, theirs = own_game(ann.player, ranked), Game.objects.get(id=ranked)
    pairs = [
        (ours, theirs),
        *((getattr(ours, name), getattr(theirs, name)) for name in ("deal", "contest")),
        (LoggedMoves(ours)[0], theirs.moves.get()),
        (token_holder(ann.token), ann.player),
    ]
    for read_by_sql, read_by_orm in pairs:
        assert typed_values(read_by_sql) == typed_values(read_by_orm)
    assert own_game(ann.player, ann.post("/games", 201, suits=1)["id"]).contest is None
