"""The backup file: gzipped JSON, one value a line.

The first line is the `Header`. Each table is then a `Table` line and one array for each row.
`LiveSessions` lines follow, and the last line holds the SHA-256 of all the lines before it.
"""

import base64
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any, Final, NotRequired, TypedDict

FORMAT: Final = "spider-arena-backup"
#: Of the file's layout. A change to the tables is a migration, and needs no new version.
VERSION: Final = 1
#: Far above any row, and keeps a wrong file from being read into memory whole.
MAX_LINE_BYTES: Final = 64 * 1024 * 1024


class Header(TypedDict):
    format: str
    version: int
    release: str
    created_at: str
    #: `[app, name]` of each migration that the database had applied.
    migrations: list[list[str]]
    #: The `BackupMark` that it left in the database, if it could.
    mark: NotRequired[str | None]
    #: From `server.ids.own_id_key`. The first releases wrote neither this nor `LiveSessions`.
    id_key: NotRequired[str]


class Table(TypedDict):
    model: str
    fields: list[str]


class LiveSessions(TypedDict):
    """The keys of sessions that logged somebody in. Other rows of that table had ended."""

    live_sessions: list[str]


class BackupError(Exception):
    """A backup cannot be made or used. The message is for the operator."""


def write(file: IO[bytes], lines: Iterable[object]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        for line in lines:
            encoded = _encode(line)
            digest.update(encoded)
            packed.write(encoded)
        packed.write(_encode({"sha256": digest.hexdigest()}))


def check(file: IO[bytes]) -> Header:
    """Read the file to its end. Raises `BackupError` unless it is a whole backup."""
    lines = _lines(file)
    first = next(lines, b"")
    header = _header(first)
    digest, last = hashlib.sha256(), first
    for line in lines:
        digest.update(last)
        last = line
    if last != _encode({"sha256": digest.hexdigest()}):
        raise BackupError("The file is damaged: its checksum is missing or wrong.")
    return header


def made_at(header: Header) -> datetime:
    """The latest that it can be, since the header's time is rounded down to the second."""
    return datetime.fromisoformat(header["created_at"]).replace(microsecond=999_999)


def contents(file: IO[bytes]) -> Iterator[Table | list[Any]]:
    """Each table followed by its rows, of a file that has passed `check`."""
    for line in map(json.loads, _lines(file)):
        if isinstance(line, list) or "model" in line:
            yield line


def live_sessions(file: IO[bytes]) -> set[str]:
    """Of a file that has passed `check`."""
    objects = (json.loads(line) for line in _lines(file) if line.startswith(b"{"))
    return {key for line in objects for key in line.get("live_sessions", ())}


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            while line := packed.readline(MAX_LINE_BYTES):
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise BackupError("The file is damaged, cut short, or not a backup.") from None


def _header(line: bytes) -> Header:
    try:
        header: Header = json.loads(line)
        is_ours, is_newer = header["format"] == FORMAT, header["version"] > VERSION
    except (ValueError, TypeError, KeyError, RecursionError):
        is_ours = is_newer = False
    if not is_ours:
        raise BackupError("The file is not a Spider Arena backup.")
    if is_newer:
        raise from_newer_release(header)
    return header


def from_newer_release(header: Header) -> BackupError:
    release = header.get("release")
    return BackupError(f"The backup is from a newer release ({release}): upgrade, then restore.")


def _encode(line: object) -> bytes:
    return json.dumps(line, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    """The form that a field's `to_python` reads back exactly. Django's JSON drops microseconds."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
