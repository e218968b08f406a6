"""Input fields that take JSON's own types only; DRF's would read "2" as 2 and 1 as true."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from server.api.stock_faults import as_sentence
from server.core.errors import ApiError
from server.core.words import worded
from server.ids import ID_LENGTH
from spider import MAX_NUMBER
from spider.cards import SUIT_COUNTS
from spider.words import Grouped, say, say_counted

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Input(serializers.Serializer[None]):
    """The fields of a body or a query string."""

    #: A body that is valid, for the API's documentation.
    example: ClassVar[dict[str, object]] = {}


class Integer(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, float) and data.is_integer():
            return int(data)
        if type(data) is not int:
            self.fail("invalid")
        return data


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    def __init__(self, *, max_length: int, **options: Any) -> None:
        options.setdefault("trim_whitespace", False)
        super().__init__(max_length=max_length, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Title(Text):
    """A line that a player writes for others to read. Its white space is tidied."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=True, **options)

    def to_internal_value(self, data: Any) -> str:
        title = " ".join(unicodedata.normalize("NFC", super().to_internal_value(data)).split())
        if _CONTROLS.search(title):
            raise serializers.ValidationError(
                worded(say("It cannot hold control or direction characters."))
            )
        if title and not any(unicodedata.category(each)[0] in "LNPS" for each in title):
            raise serializers.ValidationError(
                worded(say("It needs a letter, a digit or a symbol."))
            )
        return title


class Moment(serializers.DateTimeField):
    """ISO 8601 with an offset, since the server cannot know whose local time is meant."""

    def to_internal_value(self, value: Any) -> datetime:
        with suppress(TypeError, ValueError, OverflowError):
            if (moment := datetime.fromisoformat(value)).tzinfo:
                return moment.astimezone(UTC)
        raise serializers.ValidationError(
            worded(say("Give a time with its offset, like 2031-03-10T19:00:00Z."))
        )


class Id(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=4 * ID_LENGTH, **options)


@extend_schema_field({"type": "integer", "enum": list(SUIT_COUNTS), "examples": [2]})
class Suits(Integer):
    def to_internal_value(self, data: Any) -> int:
        suits = super().to_internal_value(data)
        if suits not in SUIT_COUNTS:
            raise serializers.ValidationError(worded(say("Must be 1, 2 or 4.")))
        return suits


class DealNumber(Integer):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_NUMBER, **options)


class Moves(serializers.ListField):
    """Strings, at most `most` of them. Whether each is a move is for the rules to say."""

    def __init__(self, *, most: int, **options: Any) -> None:
        super().__init__(child=serializers.CharField(allow_blank=True), **options)
        self.most = most

    def to_internal_value(self, data: Any) -> list[str]:
        if not isinstance(data, list):
            raise serializers.ValidationError(
                worded(say('Must be a list of moves, such as ["3-7x2", "D"].'))
            )
        if len(data) > self.most:
            raise ApiError(
                "too_large",
                say_counted(
                    "A list may hold at most %(count)s move.",
                    "A list may hold at most %(count)s moves.",
                    Grouped(self.most),
                ),
            )
        if not all(isinstance(move, str) for move in data):
            raise serializers.ValidationError(
                worded(say('Each move must be a string, such as "3-7x2".'))
            )
        return data


def validated(shape: type[Input], data: object) -> dict[str, Any]:
    """The checked fields of `data`. Raises `invalid`, with the faults also listed by field."""
    try:
        values: dict[str, Any] = _instance(shape).run_validation(data)
    except serializers.ValidationError as error:
        fields = _instance(shape).fields
        faults = {
            name: [as_sentence(str(fault), fields.get(name)) for fault in found]
            for name, found in serializers.as_serializer_error(error).items()
        }
        raise invalid_fields(faults) from None
    return values


def invalid_fields(faults: dict[str, Any]) -> ApiError:
    """An `invalid` error from lists of messages by field name."""
    return _InvalidFields(faults)


class _InvalidFields(ApiError):
    """It is worded as it leaves, since a socket's work is not done in its reader's language."""

    def __init__(self, faults: dict[str, Any]) -> None:
        super().__init__("invalid")
        self._faults = faults
        self.error |= self._told(str)

    def body(self) -> dict[str, object]:
        return {"error": self.error | self._told(worded)}

    def message(self) -> str:
        return str(self._told(worded)["message"])

    def _told(self, word: Callable[[str], str]) -> dict[str, object]:
        fields = {
            name: " ".join(str(word(message)) for message in messages)
            for name, messages in self._faults.items()
        }
        general = fields.pop("non_field_errors", None)
        told = [general] if general else [f"{name}: {message}" for name, message in fields.items()]
        return {"message": " ".join(told), "fields": fields}


@cache
def _instance(shape: type[Input]) -> Input:
    """Building a serializer's fields costs more than using them, and validating keeps no state."""
    return shape()
