"""Django's command, which here also finds the sentences of `spider.words`."""

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=say",
        "--keyword=say_counted:1,2",
        "--sort-by-file",
    ]
