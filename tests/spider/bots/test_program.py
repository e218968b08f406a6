import os
import select
import shlex

import pytest

import spider
from spider.bots import BotError, EngineProgram, play_offline
from tests.spider.cli.command import engine_answering, python_engine

START = spider.deal(1, 1)

DEALER = """
import json, sys
for line in sys.stdin:
    print("d" if json.loads(line)["stock"] else "Resign", end="\\r\\n", flush=True)
"""


def test_one_process_plays_one_game_after_another():
    with EngineProgram(python_engine(DEALER)) as engine:
        assert [play_offline(engine, START).moves for _ in range(2)] == [[spider.DEAL] * 5] * 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (python_engine("raise SystemExit(3)"), "exited with status 3"),
        (python_engine("input(); print('D')"), "exited with status 0"),
        (python_engine("import os; input(); os.kill(os.getpid(), 9)"), "crashed on signal 9"),
        (python_engine("import os; input(); os.close(1); input()"), "closed its input or output"),
        (engine_answering(""), "an empty line"),
        (engine_answering("I think 3-7"), "'I', is refused .bad_notation"),
        (python_engine("import os; input(); os.write(1, b'\\xff' * 70000)"), "bad_notation"),
        (python_engine("while True: print('hello')"), "'hello'"),
    ],
)
def test_a_crash_or_nonsense_is_explained(command, message):
    with EngineProgram(command) as engine, pytest.raises(BotError, match=message):
        play_offline(engine, START)


def test_a_hang_is_explained_and_ends_all_that_the_engine_started(tmp_path):
    os.mkfifo(tmp_path / "held")
    held = shlex.quote(str(tmp_path / "held"))
    command = shlex.join(["sh", "-c", f"sleep 600 > {held} & wait"])
    with EngineProgram(command, timeout=0.1) as engine:
        grandchild = os.open(tmp_path / "held", os.O_RDONLY)
        with pytest.raises(BotError, match=r"no answer within 0\.1 s.*flush"):
            engine(START.view())
    assert select.select([grandchild], [], [], 60)[0]
    os.close(grandchild)


@pytest.mark.parametrize("command", ["", "no-such-engine", "echo 'unclosed"])
def test_a_command_that_cannot_start(command):
    with pytest.raises(spider.BadInput, match="cannot be started"):
        EngineProgram(command)
