"""Makes every deal and id that the tests draw follow from SPIDER_TEST_SEED.

The product has no setting for this, since a sealed deal must never be predictable.
"""

import os
import random
from pathlib import Path
from types import SimpleNamespace

import spider
from server import ids

SEED = os.environ.get("SPIDER_TEST_SEED") or "1"


def generator(name):
    return random.Random(f"{SEED} {name}")


def seed_this_process(name):
    """What a test draws then depends on its name, and not on the tests that ran before it."""
    deals = generator(name)
    spider.new_secret = lambda: deals.randbytes(32).hex()
    spider.random_number = lambda: deals.randint(1, spider.MAX_NUMBER)
    ids.secrets = SimpleNamespace(choice=generator(f"{name} ids").choice)
    random.seed(f"{SEED} {name}")


def seeded(env, name):
    """`env`, for a Python process. A process that is started again needs another name."""
    hook = str(Path(__file__).with_name("seeded"))
    path = os.pathsep.join(filter(None, [hook, env.get("PYTHONPATH")]))
    return env | {"PYTHONPATH": path, "SPIDER_TEST_PROCESS_SEED": f"{SEED} {name}"}
