import hashlib
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import spider
from spider.puzzles import GOALS, THEMES, generate, judge, missed
from spider.puzzles.choosing import puzzle_of
from spider.puzzles.mining import _mixed
from spider.puzzles.playing import surveys_of_play
from spider.puzzles.surveying import survey
from tests.spider.cli.command import run
from tests.spider.puzzles.tables import COLUMN_TWICE, table


@cache
def made(suits):
    return list(islice(generate(suits, 1), 13))


def plain_search(view, depth):
    """Each goal's par within `depth` moves, and how many tables lie that near."""
    level, seen, pars = [view], {tuple(sorted(view.columns))}, {}
    for moves in range(1, depth + 1):
        positions, level = level, []
        for position in positions:
            for move in spider.legal_moves(position):
                if move is spider.DEAL:
                    continue
                after, step = spider.play(position, move)
                met = step.turned, after.columns.count(()) > view.columns.count(()), step.lifted
                pars = {goal: moves for goal, yes in zip(GOALS, met, strict=True) if yes} | pars
                if (key := tuple(sorted(after.columns))) not in seen:
                    seen.add(key)
                    level += [] if step.turned else [after]
    return pars, len(seen)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_par_is_that_of_a_plain_search(suits):
    puzzles = made(suits)
    assert max(puzzle.par for puzzle in puzzles) >= 8
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        view = spider.read_position(puzzle.to_json()["position"], allow_hidden=True)
        assert view == view.view() == puzzle.position
        assert plain_search(view, puzzle.par)[0][puzzle.goal] == puzzle.par == len(puzzle.line)
        assert judge(view, puzzle.goal, puzzle.line)
        assert puzzle.themes
        assert set(puzzle.themes) <= set(THEMES)
        assert 0 < puzzle.difficulty <= 1


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_search_finds_every_table_and_every_good_first_move(suits):
    checked = 0
    for played in surveys_of_play(spider.Game(spider.deal(suits, 2))):
        view = played.view
        found = survey(view, most=200, least=200)
        pars, tables = plain_search(view, found.depth)
        assert (found.tables["depth"] <= found.depth).sum() == tables
        proofs = {goal: proof for goal in GOALS if (proof := found.proof(goal))}
        assert {goal: proof.par for goal, proof in proofs.items()} == pars
        for goal in {"turn", "run"} & {goal for goal, par in pars.items() if par > 1}:
            for move in proofs[goal].openings:
                after, step = spider.play(view, move)
                keeps = not step.turned and goal in plain_search(after, pars[goal] - 1)[0]
                assert keeps == (move in proofs[goal].keeping)
                checked += 1
    assert checked


def test_a_seed_gives_the_same_puzzles_on_every_machine():
    ids = "".join(puzzle.id for suits in (1, 2, 4) for puzzle in made(suits))
    assert hashlib.sha256(ids.encode()).hexdigest()[:12] == "246179c5464a"
    assert next(generate(2, -1)) != made(2)[0]


def test_the_mix_holds_however_rare_a_kind_is():
    common = replace(made(1)[0], goal="run", par=4)
    rare = [replace(common, goal="turn"), replace(common, goal="empty"), replace(common, par=8)]
    supply = [each for kind in rare * 500 for each in (*[common] * 50, kind)]
    mixed = list(islice(_mixed(supply), 300))
    assert sum(puzzle.par >= 8 for puzzle in mixed) >= 20
    goals = Counter(puzzle.goal for puzzle in mixed[:100])
    assert len(goals) == 3
    assert max(goals.values()) <= 80


def test_a_goal_is_missed_only_if_it_was_not_reached_before_the_deal():
    puzzle = next(each for each in made(4) if each.goal == "turn" and each.position.stock)
    view, line = puzzle.position, list(puzzle.line)
    assert (0, puzzle) in missed(view, [])
    assert (0, puzzle) in missed(view, [*line, *"U" * len(line)])
    assert puzzle not in [each for _, each in missed(view, line, limit=100)]
    assert missed(view, [], limit=0) == []


def test_misses_are_placed_by_the_moves_played_with_their_undos():
    game = spider.Game(spider.deal(4, 3))
    game.play_all(["D", "U"] * 4_000)
    for found in surveys_of_play(game):
        proofs = filter(None, map(found.proof, GOALS))
        if any(map(puzzle_of, proofs)):
            break
    moves = list(map(str, game.moves))
    misses = missed(game.start, moves)
    assert misses
    for count, puzzle in misses:
        assert spider.verify(game.start, moves[:count]).position.view() == puzzle.position


def test_a_set_up_position_with_a_finished_run_gives_no_puzzle():
    assert missed(table(*COLUMN_TWICE), [])
    assert not missed(table(*COLUMN_TWICE, "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"), [])


def test_the_command_prints_puzzles_with_their_lines():
    first = made(2)[:2]
    asked = ("puzzles", "--suits", 2, "--count", 2, "--seed", 1)
    assert run(*asked, "--json").objects == [puzzle.to_json() for puzzle in first]
    assert f"1. {first[0].line[0]}" in run(*asked).out
    for wrong in (("--suits", 3), ("--suits", 1, "--count", 0), ()):
        assert run("puzzles", *wrong).status == 2
