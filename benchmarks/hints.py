"""How long a hint takes, and how games go when every hint is followed.

python -m benchmarks.hints
"""

import gc
import time
from statistics import median
from typing import Final

import spider
from benchmarks.player import deal_options, deals
from spider.cards import COLUMNS
from spider.player import hint, warm_up

WAYS: Final = {"whole lines": None, "first moves": 1}


def follow(start: spider.Position, most_moves: int | None, times_ms: list[float]) -> spider.Game:
    """Play up to `most_moves` of each hint until there is none. A repeat is an error."""
    game = spider.Game(start)
    earlier: list[spider.Position] = []
    while True:
        before = time.process_time()
        moves = hint(game.view(), earlier if most_moves else ()).moves
        times_ms.append(1000 * (time.process_time() - before))
        if not moves:
            return game
        for move in moves[:most_moves]:
            earlier.append(game.view())
            if game.play(move).reveals:
                earlier.clear()
            if game.view() in earlier:
                raise AssertionError(f"a hint repeated a position after {game.move_count} moves")


def could_deal(position: spider.Position) -> bool:
    return bool(position.stock) and sum(map(len, position.columns)) >= COLUMNS


def main() -> None:
    options = deal_options(__doc__, deals=8).parse_args()
    warm_up()
    # Or the worst time would be that of a garbage collection walking over the compiler's objects.
    gc.freeze()
    for suits in options.suits:
        for way, most_moves in WAYS.items():
            times_ms: list[float] = []
            games = [follow(start, most_moves, times_ms) for start in deals(options, suits)]
            print(
                f"{suits}-suit, {way}: won {sum(game.won for game in games)} of {len(games)}, "
                f"{sum(could_deal(game.position) for game in games)} stopped short of a deal, "
                f"longest {max(game.move_count for game in games)} moves; {len(times_ms)} hints, "
                f"median {median(times_ms):.1f} ms, worst {max(times_ms):.1f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
