import logging
import sys

import pytest

from server.hosting.logs import DiscreetFormatter

SECRET = "0123456789abcdef" * 4


def logged(text):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.makeLogRecord({"msg": "%s", "args": (text,), "exc_info": sys.exc_info()})
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Bearer spider_{'ab' * 24}", "abab"),
        (f"seed '{SECRET}'", SECRET[:20]),
        ("cannot reach redis://:hun@ter2@127.0.0.1:6379/0", "ter2"),
        ("postgres://spider:hunter2@127.0.0.1/spider", "hunter2"),
        ("DETAIL:  Failing row contains (ann, pbkdf2$hash).", "pbkdf2"),
        ("4|9S KH/2D|1 0", "KH"),
        ("Position(columns=(('9S', 'KH'),))", "KH"),
        ("3-7x2 D 1-0x12", "1-0"),
    ],
)
def test_a_secret_in_a_message_or_a_traceback_is_blanked(text, secret):
    assert secret not in logged(text)


def test_ordinary_lines_are_left_alone():
    text = "The 4-suit daily of 2031-03-10 is open at http://127.0.0.1:8000/daily"
    assert logged(text).startswith(f"{text}\n")


def test_the_server_s_log_goes_through_it():
    formatters = [type(handler.formatter) for handler in logging.getLogger().handlers]
    assert DiscreetFormatter in formatters
