"""Position files: JSON, one position or many, or a plain text form."""

from difflib import get_close_matches

from spider.cards import RANK
from spider.errors import BadInput
from spider.files import solvitaire
from spider.files.choices import Ambiguous, Choices, FaceDown, StockOrder
from spider.files.dealing import dealt, with_stock_order
from spider.files.face_down import face_down_count, has_lower_case_marks
from spider.files.json_values import json_start, json_values
from spider.files.lines import on_line, plain, quoted, typed_lines
from spider.files.plain_position import plain_position
from spider.files.spelling import spelled_card
from spider.position import Position, PositionJson
from spider.position_json import read_position

_FIELDS = PositionJson.__required_keys__
_LIKENESS = 0.6
_MOST_TITLE_LINES = 3


def parse_positions(
    text: str,
    *,
    allow_hidden: bool = False,
    suits: int | None = None,
    choices: Choices | None = None,
) -> list[Position]:
    """The positions in a file's text: at least one. Raises `BadInput`, with line and cause.

    `suits` stands in where the file does not say, and must agree where it does. `choices`
    settles what a file leaves open.
    """
    choices = choices or Choices()
    start = json_start(text)
    if start is None:
        return [plain_position(text, allow_hidden, suits, choices)]
    _check_title(text[:start])
    positions = []
    for line, value in json_values(text, start):
        items = value if isinstance(value, list) and not _is_card_list(value) else [value]
        for index, item in enumerate(items or [value], 1):
            try:
                positions.append(_position(item, allow_hidden, suits, choices))
            except BadInput as error:
                place = f"line {line}, position {index}"
                told = f"{place}: {error}" if len(items) > 1 else on_line(line, error.args[0])
                if isinstance(error, Ambiguous):
                    raise Ambiguous(told, error.answers) from error
                raise BadInput(told) from error
    return positions


def _is_card_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(card, str) for card in value)


def _position(data: object, allow_hidden: bool, suits: int | None, choices: Choices) -> Position:
    if _is_card_list(data) and isinstance(cards := _respelled(data), list):
        return dealt(cards, suits, choices, {})
    order = choices.stock_order
    if isinstance(data, dict) and solvitaire.TABLE in data and "columns" not in data:
        if order not in (None, StockOrder.END):
            raise BadInput("Solvitaire always deals from the end; leave out --stock-order")
        data, order = solvitaire.as_our_json(data), StockOrder.END
    if isinstance(data, dict) and "columns" not in data:
        # A game, a replay or a verdict stands for its position.
        data = data.get("position", data)
    if isinstance(data, dict):
        data = _tidied(data, suits) | {"down": _down(data, order, choices.face_down)}
    return with_stock_order(read_position(data, allow_hidden=allow_hidden), order)


def _down(data: dict[str, object], order: StockOrder | None, rule: FaceDown | None) -> object:
    """Cards that are marked as Solvitaire marks them may follow its other customs too."""
    piles, down = solvitaire.piles_in(data.get("columns")) or [], data.get("down")
    counts = {way: [face_down_count(pile, way) for pile in piles] for way in FaceDown}
    if has_lower_case_marks(piles):
        cause = "the buried cards are in lower case, as Solvitaire marks its face-down ones"
        if order is None and data.get("stock"):
            raise Ambiguous(
                f"{cause}, and it deals from the end. Say --stock-order front or end",
                [StockOrder.FRONT, StockOrder.END],
            )
        if not (down or rule or counts[FaceDown.LOWER_CASE] == counts[FaceDown.ALL_BUT_TOP]):
            raise Ambiguous(
                f"{cause}. Say --face-down lower-case or --face-down all-but-top",
                [FaceDown.LOWER_CASE, FaceDown.ALL_BUT_TOP],
            )
    return counts[rule] if rule and down is None else down


def _check_title(text: str) -> None:
    """What comes before the JSON is passed over, so it must not be a damaged first position."""
    for index, line in enumerate(typed_lines(text)):
        if index == _MOST_TITLE_LINES or "}" in line.text:
            raise line.fault(f"{quoted(line.text)} is neither a title nor whole JSON")


def _tidied(data: dict[str, object], suits: int | None) -> dict[str, object]:
    """A position as `read_position` wants it."""
    # A misspelt field would otherwise silently take its default.
    for absent in sorted(_FIELDS - data.keys()):
        for name in get_close_matches(absent, data.keys() - _FIELDS, n=1, cutoff=_LIKENESS):
            raise BadInput(f"{quoted(name)} is not a field of a position; write {absent!r}")
    if suits is not None and data.get("suits") not in (None, suits):
        raise BadInput(f"the file's suits are not the {suits} that were asked for")
    tidied = data | {"stock": _respelled(data.get("stock", []))}
    if data.get("suits") is None:
        tidied["suits"] = suits
    if isinstance(columns := data.get("columns"), list):
        tidied["columns"] = [_respelled(cards) for cards in columns]
    return tidied


def _respelled(cards: object) -> object:
    if not isinstance(cards, list):
        return cards
    return [
        spelled_card(plain(card)) or card if isinstance(card, str) and card not in RANK else card
        for card in cards
    ]
