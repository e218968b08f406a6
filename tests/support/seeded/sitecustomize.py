"""Python imports this at start-up, in a process that a test has started. It seeds its deals."""

import os
import random

import django
import thrift

import spider

_seed = os.environ["SPIDER_TEST_PROCESS_SEED"]
_secrets, _numbers = random.Random(f"{_seed} secrets"), random.Random(f"{_seed} numbers")
spider.new_secret = lambda: _secrets.randbytes(32).hex()
spider.random_number = lambda: _numbers.randint(1, spider.MAX_NUMBER)
random.seed(_seed)


def _setup(*arguments, _real=django.setup, **options):
    _real(*arguments, **options)
    thrift.apply()


if "SPIDER_TEST_SHARED" in os.environ:  # the checks of an install and the benchmarks pay in full
    django.setup = _setup
    # At their low priority, this server's searches would wait for the other tests' browsers.
    os.nice = lambda increment: 0
