"""The `spider` command. Each command imports what is slow to load only when it runs."""

import io
import sys

from spider.cli.app import app
from spider.cli.output import ExitStatus, printable
from spider.errors import BadInput, SpiderError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="spider")
    except SpiderError as error:
        print(f"spider: {printable(str(error), sys.stderr)}", file=sys.stderr)
        sys.exit(ExitStatus.BAD_INPUT if isinstance(error, BadInput) else ExitStatus.FAILED)
    except KeyboardInterrupt:
        sys.exit(ExitStatus.INTERRUPTED)
