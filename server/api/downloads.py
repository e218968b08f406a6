"""Replies that are files: JSON, NDJSON and CSV, sent a piece at a time, calendars and QR codes.

Each piece may be made on another thread, so whatever feeds a file must hold no cursor open.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import segno
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

NDJSON = "application/x-ndjson"
CSV = "text/csv"
SVG = "image/svg+xml"
CALENDAR = "text/calendar"

_END = object()
_PIECE_CHARACTERS = 64 * 1024
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W_]*\d",
    re.IGNORECASE,
)


def json_file(name: str, parts: Mapping[str, object]) -> StreamingHttpResponse:
    """One object. A part that is an iterator becomes a list, without ever being held whole."""
    language = translation.get_language()

    def each_of(part: Iterator[object]) -> Iterator[object]:
        """In the request's language, which is no longer active when the file is sent."""
        while True:
            with translation.override(language):
                item = next(part, _END)
            if item is _END:
                return
            yield item

    def text() -> Iterator[str]:
        yield "{"
        for index, (key, part) in enumerate(parts.items()):
            yield f"{',' if index else ''}\n{json.dumps(key)}: "
            if isinstance(part, Iterator):
                yield "["
                for place, item in enumerate(each_of(part)):
                    yield f"{',' if place else ''}\n{json.dumps(item)}"
                yield "]"
            else:
                yield json.dumps(part)
        yield "}\n"

    return _download(name, "application/json", text())


def ndjson_file(name: str, records: Iterable[object]) -> StreamingHttpResponse:
    return _download(name, NDJSON, (json.dumps(record) + "\n" for record in records))


def csv_file(name: str, rows: Iterable[Sequence[str | float | None]]) -> StreamingHttpResponse:
    def lines() -> Iterator[str]:
        yield "\ufeff"  # without it, Excel does not read UTF-8
        for row in rows:
            line = io.StringIO()
            csv.writer(line).writerow(map(_cell, row))
            yield line.getvalue()

    return _download(name, f"{CSV}; charset=utf-8", lines())


def calendar_file(name: str, text: str) -> StreamingHttpResponse:
    return _download(name, f"{CALENDAR}; charset=utf-8", [text])


def qr_code(link: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", scale=8, light="white")
    return HttpResponse(image.getvalue(), content_type=SVG)


def _cell(value: str | float | None) -> str | float | None:
    """A leading apostrophe makes a spreadsheet keep the cell as text."""
    return f"'{value}" if isinstance(value, str) and _NOT_PLAIN_TEXT.match(value) else value


def _download(name: str, media_type: str, lines: Iterable[str]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(_pieces(lines), content_type=media_type, headers=headers)


def _pieces(lines: Iterable[str]) -> Iterator[str]:
    piece = ""
    for line in lines:
        piece += line
        if len(piece) >= _PIECE_CHARACTERS:
            yield piece
            piece = ""
    yield piece
