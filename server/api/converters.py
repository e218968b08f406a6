"""The parts of a URL: `<id:id>`, `<suits:suits>`, `<number:number>` and `<day:date>`.

Text that does not fit is no route at all, so it is answered with 404 before any query is made.
"""

import datetime
from typing import Any, Final

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter
from django.utils import timezone

from server.ids import ID_LENGTH
from spider import MAX_NUMBER
from spider.cards import SUIT_COUNTS

_DAYS_AGO: Final = {"today": 0, "yesterday": 1}


class IdConverter(StringConverter):
    regex = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


class SuitsConverter(IntConverter):
    regex = "[124]"


class NumberConverter(IntConverter):
    regex = "[1-9][0-9]{0,9}"

    def to_python(self, value: str) -> int:
        if int(value) > MAX_NUMBER:
            raise ValueError(value)
        return int(value)


class DayConverter:
    regex = "today|yesterday|[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> datetime.date:
        if value in _DAYS_AGO:
            return timezone.localdate() - datetime.timedelta(days=_DAYS_AGO[value])
        return datetime.date.fromisoformat(value)

    def to_url(self, value: datetime.date | str) -> str:
        return str(value)


class MonthConverter:
    """To the first day of the month."""

    regex = "[0-9]{4}-[0-9]{2}"

    def to_python(self, value: str) -> datetime.date:
        return datetime.date.fromisoformat(f"{value}-01")

    def to_url(self, value: datetime.date) -> str:
        return f"{value:%Y-%m}"


class NameConverter(StringConverter):
    regex = r"[^/\x00]{1,60}"


register_converter(IdConverter, "id")
register_converter(SuitsConverter, "suits")
register_converter(NumberConverter, "number")
register_converter(DayConverter, "day")
register_converter(MonthConverter, "month")
register_converter(NameConverter, "name")

_NAME = {"type": "string", "minLength": 1, "maxLength": 60, "description": "A player's name."}

#: How the OpenAPI schema describes each path parameter, by its name.
PATH_PARAMETERS: Final[dict[str, dict[str, Any]]] = {
    "id": {"type": "string", "pattern": f"^{IdConverter.regex}$"},
    "suits": {"type": "integer", "enum": list(SUIT_COUNTS)},
    "number": {"type": "integer", "minimum": 1, "maximum": MAX_NUMBER},
    "date": {"type": "string", "pattern": f"^({DayConverter.regex})$", "default": "today"},
    "month": {"type": "string", "pattern": f"^{MonthConverter.regex}$", "examples": ["2031-03"]},
    "round": {"type": "integer", "minimum": 1},
    "username": _NAME,
    "rival": _NAME,
}
