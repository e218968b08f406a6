"""`spider-server backup`"""

import os
import stat
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from server.operations.services.backup import back_up
from server.operations.services.backup_file import BackupError


class Command(BaseCommand):
    help = "Write the whole database to a file. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="such as spider.jsonl.gz; - is standard output")
        parser.add_argument("--overwrite", action="store_true", help="if the file exists")

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        try:
            if file == "-":
                _to_standard_output()
            else:
                _to_file(Path(file), overwrite)
                self.stdout.write(f"Wrote {file}. Keep it private: it holds the sealed deals.")
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _to_standard_output() -> None:
    if sys.stdout.isatty():
        raise BackupError("A backup is not text: send it to a file or a pipe.")
    output = sys.stdout.buffer
    mode = os.fstat(output.fileno()).st_mode
    if stat.S_ISREG(mode) and mode & 0o077:  # most shells make a file that everyone can read
        _make_private(output.fileno())
    back_up(output)
    output.flush()
    if stat.S_ISREG(mode):
        os.fsync(output.fileno())


def _make_private(descriptor: int) -> None:
    if sys.platform != "win32":  # where a file has the permissions of its folder
        try:
            os.fchmod(descriptor, 0o600)
        except PermissionError:
            raise BackupError("Others could read that file: run `umask 077` first.") from None


def _to_file(path: Path, overwrite: bool) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a file: name the file to write.")
    if path.exists() and not overwrite:
        raise BackupError(f"{path} exists. Choose another name, or add --overwrite.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "draft")
        draft.touch(0o600)
        with draft.open("wb") as written:
            back_up(written)
            written.flush()
            os.fsync(written.fileno())
        draft.replace(path)
    _keep_name(path)


def _keep_name(path: Path) -> None:
    """A file's name survives a power cut only once its folder is synced. Not every system can."""
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
