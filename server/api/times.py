"""How times are written and measured in replies."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated, TypeAlias, overload

from server.api.json_schema import Keywords

Time: TypeAlias = Annotated[str, Keywords(format="date-time")]
Day: TypeAlias = Annotated[str, Keywords(format="date")]

MILLISECOND = timedelta(milliseconds=1)


@overload
def iso(moment: datetime) -> str: ...
@overload
def iso(moment: datetime | None) -> str | None: ...
def iso(moment: datetime | None) -> str | None:
    return None if moment is None else _written(moment)


@lru_cache(maxsize=4096)  # each answer to a move repeats its game's times
def _written(moment: datetime) -> str:
    timespec = "milliseconds" if moment.microsecond else "seconds"
    return moment.astimezone(UTC).isoformat(timespec=timespec).replace("+00:00", "Z")
