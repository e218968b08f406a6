"""Django's command, which here also finds the sentences of `spider.words`. `make words` runs it."""

from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import makemessages

#: Nothing in these reaches a player.
IGNORED = ["benchmarks", "deploy", "docs", "tests", "checks", "node_modules", "migrations", "build"]


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=say",
        "--keyword=say_counted:1,2",
    ]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        usual: dict[str, Any] = {"keep_pot": True, "no_obsolete": True, "no_wrap": True}
        parser.set_defaults(ignore_patterns=[*IGNORED], add_location="file", **usual)
