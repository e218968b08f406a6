"""Ways of dressing a program's line up as a person's."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

import spider
from spider import DEAL, UNDO, Move, Position, Shift


def padded(start: Position, line: Sequence[Move | str], dice: random.Random) -> list[Move]:
    """With moves that show no card, each of which is undone or moved back."""
    game = spider.Game(start)
    for move in line:
        wandered = 0
        if dice.random() < 0.3 and (quiet := _quiet_moves(game.position)):
            game.play_all(_there_and_back(game.position, dice.choice(quiet)))
        while dice.random() < 0.5 and (quiet := _quiet_moves(game.position)):
            game.play(dice.choice(quiet))
            wandered += 1
        game.play_all([*[UNDO] * wandered, move])
    return game.moves


def disguised(start: Position, line: Sequence[Move | str], dice: random.Random) -> list[Move]:
    """After a false start, with moves swapped where their order does not matter, and padded."""
    false_start = spider.Game(start)
    for _ in range(dice.randint(3, 12)):
        if moves := false_start.legal_moves():
            false_start.play(dice.choice(moves))
    reordered, position = [spider.parse_move(move) for move in line], start
    for index in range(len(reordered)):
        pair = reordered[index : index + 2]
        if len(pair) == 2 and dice.random() < 0.7 and _commute(position, *pair):
            reordered[index : index + 2] = pair[::-1]
        position, _ = spider.play(position, reordered[index])
    return [*false_start.moves, *[UNDO] * false_start.move_count, *padded(start, reordered, dice)]


def _quiet_moves(position: Position) -> list[Move]:
    played = (spider.play(position, move) for move in spider.legal_moves(position))
    return [step.move for after, step in played if not step.reveals and not after.won]


def _there_and_back(position: Position, move: Move) -> list[Move]:
    there, _ = spider.play(position, move)
    ways = (back for back in _quiet_moves(there) if spider.play(there, back)[0] == position)
    return next(([move, back] for back in ways), [])


def _commute(position: Position, first: Move, second: Move) -> bool:
    """Whether both orders lead to one position, with no card shown on the way."""
    ends = set()
    with suppress(spider.IllegalMove):
        for order in ((first, second), (second, first)):
            middle, step = spider.play(position, order[0])
            end, last = spider.play(middle, order[1])
            if step.reveals or last.reveals or DEAL in order:
                return False
            ends.add(end)
        return len(ends) == 1
    return False


def after_a_look(line: Sequence[Move | str], deals: int = 5) -> list[Move]:
    """After dealing so many times, and taking it all back."""
    return [*[DEAL] * deals, *[UNDO] * deals, *map(spider.parse_move, line)]


def after_a_padded_look(
    start: Position, line: Sequence[Move | str], dice: random.Random
) -> list[Move]:
    """After a look with a few moves before each deal, and with the line itself padded."""
    look = spider.Game(start)
    while look.position.stock and DEAL in look.legal_moves():
        for _ in range(dice.randint(0, 2)):
            if shifts := [move for move in look.legal_moves() if move != DEAL]:
                look.play(dice.choice(shifts))
        if DEAL in look.legal_moves():
            look.play(DEAL)
    return [*look.moves, *[UNDO] * look.move_count, *padded(start, line, dice)]


def with_late_looks(start: Position, line: Sequence[Move | str], dice: random.Random) -> list[Move]:
    """Looks through the rest of the stock now and then, in the middle of the game."""
    game = spider.Game(start)
    for move in line:
        dealt = 0
        if dice.random() < 0.2:
            while DEAL in game.legal_moves() and not spider.play(game.position, DEAL)[0].won:
                game.play(DEAL)
                dealt += 1
        game.play_all([*[UNDO] * dealt, move])
    return game.moves


def stuttered(start: Position, line: Sequence[Move | str]) -> list[Move]:
    """Each move that shows a card is taken back and played again, as if it had been a look."""
    game = spider.Game(start)
    for move in line:
        if game.play(move).reveals and not game.won:
            game.play_all([UNDO, move])
    return game.moves


def with_peeks(start: Position, line: Sequence[Move | str], most: int) -> list[Move]:
    """Looks under the first `most` cards that one move would turn, unless it is the line's own."""
    game, least_down = spider.Game(start), list(start.down)
    for move in line:
        own = spider.play(game.position, move)[1].turned
        for other in game.legal_moves():
            after, step = spider.play(game.position, other)
            is_new = any(after.down[column] < least_down[column] for column in step.turned)
            if most and is_new and step.turned != own and not after.won:
                game.play_all([other, UNDO])
                least_down, most = list(map(min, least_down, after.down)), most - 1
        game.play(move)
        least_down = list(map(min, least_down, game.position.down))
    return game.moves


def with_detours(
    start: Position, line: Sequence[Move | str], dice: random.Random, most: int
) -> list[Move]:
    """Longer by up to `most` moves that are never undone, and never repeat a position.

    A run steps aside before one of the line's moves. It goes back after that move, or goes on to
    where that move would have put it.
    """
    steps, position = [], start
    for move in line:
        after, step = spider.play(position, move)
        steps.append((position, [step.move], after))
        position = after
    for before, moves, after in dice.sample(steps, len(steps)):
        longer = next(_detours(before, moves[0], after), moves)
        if len(longer) - 1 <= most:
            moves[:], most = longer, most - (len(longer) - 1)
    return [move for _, moves, _ in steps for move in moves]


def _detours(before: Position, move: Move, after: Position) -> Iterator[list[Move]]:
    for aside in _quiet_moves(before):
        if isinstance(aside, Shift):
            ways: list[list[Move]] = [[aside, move, Shift(aside.target, aside.source, aside.count)]]
            if isinstance(move, Shift) and aside.target != move.target:
                ways.append([aside, Shift(aside.target, move.target, move.count)])
            yield from (way for way in ways if _end_of(before, way) == after)


def _end_of(position: Position, line: Sequence[Move]) -> Position | None:
    try:
        for move in line:
            position, _ = spider.play(position, move)
    except spider.IllegalMove:
        return None
    return position
