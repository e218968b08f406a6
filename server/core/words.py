"""Puts sentences into the reader's language, which is the one that Django has active."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final, cast
from urllib.parse import parse_qsl

from django.http import HttpRequest
from django.utils import formats, translation

from spider.words import Grouped, Sentence

ENGLISH: Final = "en"
#: Of a longer header, only the first languages count.
_MOST_ACCEPTED: Final = 16
_LONGEST_HEADER: Final = 400
#: Text between these keeps its own direction in a sentence that runs from right to left.
_ISOLATED: Final = "\N{FIRST STRONG ISOLATE}{}\N{POP DIRECTIONAL ISOLATE}"


def worded(text: str) -> str:
    """A `Sentence` in the reader's language. Other text, such as a name, stays as it is."""
    if not isinstance(text, Sentence):
        return text
    if text.plural:
        template = translation.ngettext(text.template, text.plural, cast(int, text.values["count"]))
    else:
        template = translation.gettext(text.template)
    values = {name: _placed(value) for name, value in text.values.items()}
    return template % values if values else template


def _placed(value: object) -> object:
    if isinstance(value, Sentence):
        return worded(value)
    if isinstance(value, Grouped):
        return formats.number_format(int(value), force_grouping=True)
    if isinstance(value, str) and translation.get_language_bidi():
        return _ISOLATED.format(value)
    return value


def best_language(accepted: str, otherwise: str = ENGLISH) -> str:
    """Of those that we have, for the value of an `Accept-Language` header."""
    return (
        _matched(",".join(accepted.split(",")[:_MOST_ACCEPTED])[:_LONGEST_HEADER], otherwise)
        if accepted
        else otherwise
    )


@lru_cache(maxsize=256)
def _matched(accepted: str, otherwise: str) -> str:
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = f"{accepted},{otherwise};q=0.001"
    return translation.get_language_from_request(request)


def language_of(scope: Mapping[str, Any]) -> str:
    """Of an ASGI request or socket. A page cannot set a socket's headers, so it adds `language`."""
    query = dict(parse_qsl(scope["query_string"].decode("latin1")))
    header = dict(scope["headers"]).get(b"accept-language", b"").decode("latin1")
    return best_language(query.get("language") or header)
