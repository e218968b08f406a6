"""SQL that is written once, for the few statements behind every move and leaderboard.

The ORM builds its SQL anew for each query, which for a move costs more than everything else
together. Columns and conversions still come from the models, so the two cannot drift apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from server.core.database import SQLITE

Row = TypeVar("Row", bound=Model)
Swap = Callable[[], bool]

#: An old SQLite takes 999 parameters.
_ROWS_A_STATEMENT = 100


def fetch(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def change(sql: str, *parameters: object) -> int:
    """Returns how many rows the statement changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return int(cursor.rowcount)


class Table(Generic[Row]):
    """`name` and `columns` are for a SELECT, and `read` turns its values back into a model."""

    def __init__(self, model: type[Row]) -> None:
        self._model = model
        self._fields: Sequence[Field[Any, Any]] = model._meta.concrete_fields
        self._attributes = [field.attname for field in self._fields]
        self.name = f'"{model._meta.db_table}"'
        self.columns = self.columns_of(self.name)

    def columns_of(self, alias: str) -> str:
        """A short alias makes a long statement cheaper, since Django scans it at each call."""
        return ", ".join(f'{alias}."{field.column}"' for field in self._fields)

    def read(self, values: Iterable[Any]) -> Row | None:
        """Takes only its own columns off an iterator. None is the missing side of an outer join."""
        row = list(islice(values, len(self._fields)))
        if row[0] is None:
            return None
        for index, convert in self._converters:
            if row[index] is not None:
                row[index] = convert(row[index])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._attributes, row)

    def inserter(self) -> Callable[[Sequence[Row]], None]:
        names = ", ".join(f'"{field.column}"' for field in self._fields)
        slots = f"({', '.join(['%s'] * len(self._fields))})"

        def insert(rows: Sequence[Row]) -> None:
            # Many rows to a statement, since each one gives up the GIL and waits for it again.
            for start in range(0, len(rows), _ROWS_A_STATEMENT):
                batch = rows[start : start + _ROWS_A_STATEMENT]
                sql = f"INSERT INTO {self.name} ({names}) VALUES {', '.join([slots] * len(batch))}"
                change(sql, *_values(self._fields, batch))

        return insert

    def updater(self, *names: str) -> Callable[[Row], int]:
        """Saves the named fields of a row."""
        fields = [field for field in self._fields if field.name in names]
        changes = ", ".join(f'"{field.column}" = %s' for field in fields)
        key = self._model._meta.pk
        sql = f'UPDATE {self.name} SET {changes} WHERE "{key.column}" = %s'
        return lambda row: change(sql, *_values([*fields, key], [row]))

    def swapper(self, names: Sequence[str], checked: Sequence[str]) -> Callable[[Row], Swap]:
        """Takes a row before it is changed, and gives a function to call afterwards.

        That saves the named fields, if the `checked` ones are still in the database as they were.
        """
        fields = [field for field in self._fields if field.name in names]
        checks = [field for field in self._fields if field.name in checked or field.primary_key]
        equals = "IS" if SQLITE else "IS NOT DISTINCT FROM"
        changes = ", ".join(f'"{field.column}" = %s' for field in fields)
        same = " AND ".join(f'"{f.column}" {equals if f.null else "="} %s' for f in checks)
        sql = f"UPDATE {self.name} SET {changes} WHERE {same}"

        def prepare(row: Row) -> Swap:
            before = _values(checks, [row])
            return lambda: change(sql, *_values(fields, [row]), *before) > 0

        return prepare

    @cached_property
    def _converters(self) -> list[tuple[int, Callable[[Any], Any]]]:
        connection = connections[DEFAULT_DB_ALIAS]

        def bound(convert: Any, column: Any) -> Callable[[Any], Any]:
            return lambda value: convert(value, column, connection)

        columns = [field.get_col(self._model._meta.db_table) for field in self._fields]
        return [
            (index, bound(convert, column))
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


def _values(fields: Sequence[Field[Any, Any]], rows: Sequence[Model]) -> list[object]:
    """For fields that hold text, numbers, truth values and times."""
    values = [getattr(row, field.attname) for row in rows for field in fields]
    return [_stored_time(each) if isinstance(each, datetime) else each for each in values]


@lru_cache(maxsize=4096)  # a move checks the times that the one before it stored
def _stored_time(moment: datetime) -> object:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(moment)
