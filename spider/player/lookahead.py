"""Trying the few best lines against the cards that could come next.

The network judges an ending at a glance. Searching on after each card that could turn up, or after
a sample of deals, shows what the glance missed, such as whether an empty column can be won back.
"""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH, SUIT_COUNTS
from spider.compiling import routine
from spider.player.chance import count_unseen, deal_any, turn_up, turn_up_any
from spider.player.columns import forget_columns, is_turning, scramble
from spider.player.memory import CARD_CODES, NO_NODE, SUIT_STEP, Candidate, Node, Search, whole
from spider.player.search import COLUMN_LIMIT, DEAL, discounted

# In log-odds of winning.
#: A game that is this certain, either way, is not worth the effort.
DECIDED: Final = 5.0
#: An ending this far behind the best is not tried.
CONTENDING: Final = 0.4
#: After the first round of trials an ending this far behind is dropped; less in later rounds.
TRAILING: Final = 0.15

#: The weight of the trials in an ending's score; the rest stays with the first glance.
TURN_TRUST: Final = 0.75
DEAL_TRUST: Final = 0.5
DEAL_ROUNDS: Final = 4
#: A trial may look at this many times `sample_nodes` in all.
SAMPLE_PATIENCE: Final = 8
#: A trial that finds no way on is not quite proof of a loss, nor one that wins of a sure win.
DOUBT: Final = 0.001

_CROWDED: Final = COLUMN_LIMIT // 2


@routine
def plan_trials(search: Search) -> int:
    """List the candidates among the endings just found, and say how many rounds of trials to hold.

    The best candidate is always `search.candidates[0]`.
    """
    best = search.nodes[search.best]
    _gather(search, best)
    search.root = search.node_count
    search.kept_columns = search.column_count
    if abs(best.value) > DECIDED or search.column_count > _CROWDED:
        return 0
    return DEAL_ROUNDS if best.ending == DEAL else SUIT_COUNTS[search.variant]


@routine
def trials_a_round(search: Search) -> int:
    if search.candidate_count == 1:
        return 0
    dealing = search.nodes[search.candidates[0].node].ending == DEAL
    return whole(search.style.deal_samples) if dealing else RUN_LENGTH


@routine
def begin_trial(search: Search, candidate: Candidate, round_: int, trial: int) -> int:
    """Make the root what follows a candidate in one trial. Returns its weight; 0 means skip it.

    Every candidate meets the same cards. For a turned card a round tries one card of each rank,
    and the rounds together try every card that is out of sight.
    """
    search.deals_before = search.deals
    for code in range(CARD_CODES):
        search.unseen_before[code] = search.unseen[code]
    search.luck = scramble(scramble(search.seed + search.nodes[0].key, round_), trial)
    search.nodes[search.root] = search.nodes[candidate.node]
    root, weight = search.nodes[search.root], 1
    if root.ending == DEAL:
        deal_any(search, root)
    else:
        card = (round_ + trial) % SUIT_COUNTS[search.variant] * SUIT_STEP + trial + 1
        weight = search.unseen[card]
        if not weight:
            return 0
        place = 0
        while not is_turning(search.columns[root.columns[place]]):
            place += 1
        turn_up(search, root, place, card)
    turn_up_any(search, root)
    return weight


@routine
def end_trial(search: Search, candidate: Candidate, weight: int) -> None:
    """Score a candidate again with the search just made, and put the imagined cards back."""
    if search.best != NO_NODE:
        candidate.wins += weight / (1 + np.exp(-search.nodes[search.best].value))
    candidate.trials += weight
    ending = search.nodes[candidate.node]
    chance = DOUBT + (1 - 2 * DOUBT) * candidate.wins / candidate.trials
    trust = DEAL_TRUST if ending.ending == DEAL else TURN_TRUST
    surprise = np.log(chance / (1 - chance)) - ending.value
    candidate.score = _revised(search, ending, trust * surprise)

    search.deals = search.deals_before
    for code in range(CARD_CODES):
        count_unseen(search, code, search.unseen_before[code] - search.unseen[code])
    if search.column_count > _CROWDED:
        forget_columns(search, search.kept_columns)


@routine
def end_round(search: Search, round_: int) -> None:
    """Put the candidates in order, and drop those that trail."""
    for index in range(search.candidate_count):
        _promote(search, index)
    least = search.candidates[0].score - TRAILING / (round_ + 1)
    while search.candidates[search.candidate_count - 1].score < least:
        search.candidate_count -= 1


@routine
def _revised(search: Search, ending: Node, change: float) -> float:
    """What an ending is worth if its log-odds are changed by this much."""
    value = np.float64(ending.value)
    gain = discounted(search, ending, value + change) - discounted(search, ending, value)
    return float(ending.worth + gain)


@routine
def _gather(search: Search, best: Node) -> None:
    """List the best endings of the same kind as `best`, one for each idea, best first."""
    search.candidate_count = 0
    for number in range(search.node_count):
        node = search.nodes[number]
        if node.ending != best.ending or node.worth < best.worth - CONTENDING:
            continue
        idea, index = _idea(search, node), 0
        while index < search.candidate_count and search.candidates[index].idea != idea:
            index += 1
        if index == search.candidate_count < search.style.candidates:
            search.candidate_count += 1
        else:
            index = min(index, search.candidate_count - 1)
            if node.worth <= search.candidates[index].score:
                continue
        candidate = search.candidates[index]
        candidate.node, candidate.idea, candidate.score = number, idea, node.worth
        candidate.wins = candidate.trials = 0
        _promote(search, index)


@routine
def _idea(search: Search, node: Node) -> np.uint64:
    idea = np.uint64(0)
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        idea += scramble(np.uint64(column.needs), column.down * CARD_CODES + column.breaks)
    return idea


@routine
def _promote(search: Search, index: int) -> None:
    """Move a candidate ahead of those before it that score less."""
    candidates, spare = search.candidates, len(search.candidates) - 1
    candidates[spare] = candidates[index]
    while index and candidates[index - 1].score < candidates[spare].score:
        candidates[index] = candidates[index - 1]
        index -= 1
    candidates[index] = candidates[spare]
