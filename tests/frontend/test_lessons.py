"""The lessons' positions and claims, held against the engine and the built-in player."""

import json
import subprocess
from pathlib import Path

import pytest

import spider
from spider.lines import joins, positions_along
from spider.player import hint
from tests.browser.programs import program

FRONTEND = Path(__file__).parents[2] / "frontend"
IMPORTS = """
import { Guide } from "./static/learn/guide.js";
import { LESSONS, objection } from "./static/learn/lessons.js";
import { begin, play } from "./static/rules/rules.js";
"""


def evaluate(expression):
    code = f"{IMPORTS} console.log(JSON.stringify({expression}));"
    command = [program("node"), "--input-type=module"]
    run = subprocess.run(command, input=code, cwd=FRONTEND, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.fixture(scope="module")
def lessons():
    """For each name, the positions along the way that the lesson's hints take."""
    found = evaluate("LESSONS.map((l) => [l.name, l.position, new Guide(l).wayOn(l.position)])")
    return {
        name: positions_along(spider.read_position(start), [*map(spider.parse_move, way)])
        for name, start, way in found
    }


def test_each_lesson_is_a_whole_deck_and_ends_as_its_task_says(lessons):
    turned = {name: way[0].face_down - way[-1].face_down for name, way in lessons.items()}
    wanted = {"moving": 3, "runs": 2, "in-suit": 3, "high-first": 3, "which-card": 2}
    assert wanted.items() <= turned.items()
    assert lessons["lifting"][-1].runs == ("S",)
    assert [way.columns.count(()) for way in lessons["dealing"]] == [1, 0, 0]
    assert [way.columns.count(()) for way in lessons["empty-columns"]] == [0, 1, 0, 0, 1]
    assert turned["empty-columns"] == 1
    untidy, *_, tidy, dealt = lessons["tidying"]
    assert joins(tidy) == joins(untidy) + 3
    assert len(dealt.stock) < len(tidy.stock)
    late, *_, won = lessons["first-win"]
    assert (late.suits, len(late.runs), len(late.stock), late.face_down) == (2, 4, 10, 8)
    assert won.won


@pytest.mark.parametrize(
    "name", ["in-suit", "high-first", "which-card", "empty-columns", "tidying"]
)
def test_a_lesson_in_strategy_accepts_the_built_in_players_hints(lessons, name):
    position, line = lessons[name][0], []
    for _ in lessons[name][1:]:
        for move in hint(position.view()).moves:
            position, _ = spider.play(position, move)
            line.append(str(move))
    judged = f"""(() => {{
      const lesson = LESSONS.find(({{ name }}) => name === "{name}");
      let now = lesson.position;
      for (const move of {json.dumps(line)}) {{
        const next = play(begin(now), move).position;
        const reason = objection(lesson, now, move, next);
        if (reason) return [move, reason];
        if (lesson.isMet(now = next, lesson.position)) return "met";
      }}
      return "not met";
    }})()"""
    assert evaluate(judged) == "met", line
