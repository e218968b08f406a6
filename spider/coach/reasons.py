"""Says in one sentence why a line is better, by comparing the tables that the two lines leave."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Final, NamedTuple

from spider.cards import HIDDEN, NEXT_IN_RUN, RANK, RUN_LENGTH, Card, pretty
from spider.coach.judging import last_step
from spider.coach.outcomes import never_seen
from spider.notation import DEAL, Move, Shift
from spider.position import Position
from spider.rules import play

MOST_GAINS: Final = 2
#: Chances that are closer than this are not worth a mention.
LEAST_GAP: Final = 0.05
_LEAVES: Final = "leaves "
_NUMBERS: Final = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class _Left(NamedTuple):
    """What a line leaves, before any new card is seen."""

    table: Position
    deals: bool
    #: The column in which a card is turning up.
    turning: int | None


def reason_for(known: Position, line: Sequence[Move], table: Position, ending: Move | None) -> str:
    """Why `line`, from a known position, beats the play that reached `table` and made `ending`."""
    better, played = _left(*last_step(known, line)), _left(table, ending)
    gains = list(islice(_gains(known, better, played), MOST_GAINS))
    if len(gains) > 1 and all(gain.startswith(_LEAVES) for gain in gains):
        gains[1] = gains[1].removeprefix(_LEAVES)
    gain = " and ".join(gains) or "does better against the cards that could come next"
    if not isinstance(line[0], Shift):
        return f"Dealing at once {gain}."
    move = _describe(known, line[0])
    if len(line) == 1:
        return f"Moving {move} {gain}."
    return f"Moving {move} begins a line of {_count(len(line), 'move')} that {gain}."


def _left(table: Position, ending: Move | None) -> _Left:
    if ending is None or ending is DEAL:
        return _Left(table, ending is DEAL, None)
    after, step = play(table, ending)
    return _Left(after, False, step.turned[0] if step.turned else None)


def _gains(known: Position, better: _Left, played: _Left) -> Iterator[str]:
    """What the better line has over the played one, the weightiest first."""
    ours, theirs = better.table, played.table
    if ours.won:
        yield "wins the game"
        return
    if len(ours.runs) > len(theirs.runs):
        [(suit, _)] = (Counter(ours.runs) - Counter(theirs.runs)).most_common(1)
        yield f"finishes the run from {pretty('K' + suit)} to {pretty('A' + suit)}"
    if better.turning is not None and played.turning is None:
        yield f"turns up {_turned(known, better.turning)}" + " before dealing" * played.deals
    if (spaces := ours.columns.count(()) - theirs.columns.count(())) > 0 and not played.deals:
        yield f"leaves {_count(spaces, 'more empty column')}"
    if better.turning is not None and played.turning not in (None, better.turning):
        yield _other_card(known, better.turning, played.turning or 0)
    if (joins := _joins(better) - _joins(played)) > 0:
        yield f"leaves {_count(joins, 'more card')} joined in suit"
    if (breaks := _breaks(played) - _breaks(better)) > 0:
        yield f"leaves {_count(breaks, 'card')} fewer out of order"
    if better.deals and played.turning is not None:
        yield f"avoids the price of digging for {_turned(known, played.turning)}"
    if _is_new(better) and _is_new(played):
        fits, fitted = _chance_of_home(better), _chance_of_home(played)
        if fits > fitted + LEAST_GAP:
            yield f"gives a new card a {fits:.0%} chance of a home, against {fitted:.0%}"
    if better.deals and played.deals and (spare := _easiest(played) - _easiest(better)) > 0:
        yield f"makes a column {_count(spare, 'move')} easier to empty after the deal"
    if free := _free_card(better, played):
        yield f"leaves {pretty(free)} free to build on"
    if (lighter := _load(played) - _load(better)) > 0:
        yield f"leaves {_count(lighter, 'card')} fewer on top of the face-down ones"


def _turned(known: Position, column: int) -> str:
    cards, down = known.columns[column], known.down[column]
    if cards[down - 1] != HIDDEN:
        return f"the {pretty(cards[down - 1])} that an undo had shown"
    return f"the card under {pretty(cards[down])}"


def _other_card(known: Position, ours: int, theirs: int) -> str:
    if known.down[ours] < known.down[theirs]:
        return f"digs for {_turned(known, ours)} in a column that is nearer to empty"
    better, played = _turned(known, ours), _turned(known, theirs)
    if better == played:
        return f"turns up {better} in another column"
    return f"turns up {better} rather than {played}"


def _face_up(left: _Left) -> Iterator[tuple[Card, Card]]:
    for cards, down in zip(left.table.columns, left.table.down, strict=True):
        yield from pairwise(cards[down:])


def _joins(left: _Left) -> int:
    lifted = len(left.table.runs) * (RUN_LENGTH - 1)
    return lifted + sum(NEXT_IN_RUN.get(under) == over for under, over in _face_up(left))


def _breaks(left: _Left) -> int:
    return sum(RANK[under] != RANK[over] + 1 for under, over in _face_up(left))


def _chance_of_home(left: _Left) -> float:
    """That an unseen card could go onto the top card of another column."""
    wanted = {RANK[card] - 1 for card in _tops(left)}
    unseen = never_seen(left.table)
    return sum(n for card, n in unseen.items() if RANK[card] in wanted) / max(1, unseen.total())


def _easiest(left: _Left) -> int:
    """The fewest runs and face-down cards that any column holds."""
    return min(
        sum(NEXT_IN_RUN.get(under) != over for under, over in pairwise(cards[down:])) + down + 1
        for cards, down in zip(left.table.columns, left.table.down, strict=True)
    )


def _is_new(left: _Left) -> bool:
    return left.turning is not None and left.table.columns[left.turning][-1] == HIDDEN


def _free_card(better: _Left, played: _Left) -> Card | None:
    """A card on top after the better line, of a rank that the other leaves none of. No ace."""
    if better.deals or played.deals:
        return None
    ours, theirs = (_tops(left) for left in (better, played))
    had = {RANK[card] for card in theirs} | {1}
    return next((card for card in ours if RANK[card] not in had), None)


def _tops(left: _Left) -> list[Card]:
    """But for a card that is turning up."""
    others = (cards for place, cards in enumerate(left.table.columns) if place != left.turning)
    return [cards[-1] for cards in others if cards and cards[-1] != HIDDEN]


def _load(left: _Left) -> int:
    """The face-up cards in the columns that still have face-down ones."""
    columns = zip(left.table.columns, left.table.down, strict=True)
    return sum(len(cards) - down for cards, down in columns if down)


def _describe(known: Position, shift: Shift) -> str:
    cards, target = known.columns[shift.source][-(shift.count or 1) :], known.columns[shift.target]
    moved = pretty(cards[0]) + f"–{pretty(cards[-1])}" * (len(cards) > 1)
    return f"{moved} onto {pretty(target[-1])}" if target else f"{moved} into an empty column"


def _count(count: int, noun: str) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {noun}{'s' * (count != 1)}"
