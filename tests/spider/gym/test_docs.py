import re
import runpy
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def test_the_example_learns():
    win_rates = runpy.run_path(str(DOCS / "examples" / "learn_to_play.py"))["learn"](256, rounds=7)
    assert win_rates[-1] > win_rates[0] + 0.1


def test_the_code_on_the_page_runs(capsys):
    page = (DOCS / "gym.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert capsys.readouterr().out.endswith("(1024, 10, 78) (1024, 1301)\n")
