"""Joins the kinds' sections of a reply."""

from collections.abc import Iterable
from types import new_class
from typing import Any

from server.accounts.models import Player
from server.games.models.kinds import Section


def shape_with(name: str, own: type, sections: Iterable[Section[Any] | None]) -> Any:
    """A `TypedDict` for the schema, with the fields of `own` and those of each section."""
    return new_class(name, (own, *(section.shape for section in sections if section)))


def read_all(player: Player, sections: Iterable[Section[Any] | None]) -> dict[str, object]:
    """A list that several sections have is joined."""
    found: dict[str, Any] = {}
    for part in (section.read(player) for section in sections if section):
        found |= {name: found[name] + it if name in found else it for name, it in part.items()}
    return found
