"""`spider hint`."""

from spider.cli import options
from spider.cli.drawing import describe_moves, draw
from spider.cli.output import print_json, print_line
from spider.cli.searches import warm_up


def hint(
    suits: options.Suits = None,
    number: options.Number = None,
    secret: options.Secret = None,
    position: options.PositionFile = None,
    as_json: options.AsJson = False,
    lines: options.Lines = None,
    stock_order: options.StockOrder = None,
    face_down: options.FaceDown = None,
) -> None:
    """Suggest what to play next, from the face-up cards alone."""
    deals = options.named_deals(
        suits, number, secret, position, lines, stock_order, face_down, allow_hidden=True
    )
    view = options.only(deals).view()
    from spider import player

    warm_up(player.warm_up)
    advice = player.hint(view)
    if as_json:
        print_json(advice.to_json())
    else:
        draw(view)
        print_line("\n".join(["", advice.reason, *describe_moves(view, list(advice.moves))]))
