"""`spider-server restore`"""

import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from server.operations.services.backup_file import BackupError
from server.operations.services.restore import Outcome, restore
from server.realtime.announcing import EVERYTHING, announce


class Command(BaseCommand):
    help = "Replace the database with a backup. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="made by `backup`; - is standard input")
        parser.add_argument(
            "--replace", action="store_true", help="even if the database already has players"
        )
        parser.add_argument(
            "--moving",
            action="store_true",
            help="nothing was played after the backup, so its unfinished contests stay ranked",
        )
        parser.add_argument(
            "--undo-removals",
            action="store_true",
            help="bring back even the accounts, passwords and tokens that were removed since",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with _rereadable(file) as backup:
                outcome = restore(
                    backup,
                    replace=options["replace"],
                    moving=options["moving"],
                    carrying_over=not options["undo_removals"],
                )
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        announce(EVERYTHING)
        self.stdout.write("\n".join(_report(outcome)))


def _report(outcome: Outcome) -> Iterator[str]:
    yield f"Restored the backup of {outcome.header['created_at']}."
    if outcome.damaged:
        yield f"The damaged database is in {outcome.damaged}. If the server is running, restart it."
    if outcome.exposed:
        yield (
            f"Unfinished contests whose deals may have become known: {outcome.exposed}. Their "
            "games that had not ended, or are begun from now on, are not ranked."
        )
    if outcome.carried:
        yield "These changes since the backup were carried over from the replaced database:"
        yield from (f"  {change}: {count}" for change, count in outcome.carried.items())
    if outcome.unknown:
        yield (
            f"Not every change since the backup can be known, for: {', '.join(outcome.unknown)}. "
            "Whatever was deleted, revoked, banned, used up or given a new password since then "
            "may be back as it was."
        )
    if outcome.logged_out:
        yield (
            f"Sessions of registered players that were signed with another key: "
            f"{outcome.logged_out}. The backup does not say that they were still valid, so those "
            "players must log in again."
        )


@contextmanager
def _rereadable(file: str) -> Iterator[IO[bytes]]:
    """A backup is checked to its end before it is used, so a pipe is copied to disk first."""
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
        if source.seekable():
            yield source
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(source, copy)
                yield copy
