"""Removes the static files of earlier releases from the data folder."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

#: A folder this new may be another process's draft.
FRESH_SECONDS = 3600


def remove_old_versions(current: Path) -> None:
    """The version before `current` stays, since a process that is being replaced may serve it."""
    with suppress(FileNotFoundError):  # another process is doing the same
        os.utime(current)
        others = [folder for folder in current.parent.iterdir() if folder != current]
        for folder in sorted(others, key=os.path.getmtime)[:-1]:
            if time.time() - folder.stat().st_mtime > FRESH_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
