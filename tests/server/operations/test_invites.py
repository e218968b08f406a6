from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from server.accounts.models import Invite
from tests.support.api import PASSWORD, Caller


def test_a_code_from_the_command_admits_players_until_it_expires(db, clock, settings, capsys):
    settings.INVITE_ONLY = True
    call_command("invite", "--uses", "3", "--days", "2", "--note", "club")
    code = capsys.readouterr().out.strip()
    Caller().register(invite=code)
    Caller().register(invite=code)
    clock.shift(timedelta(days=2))
    Caller().post("/accounts", 403, username="late", password=PASSWORD, invite=code)


def test_an_open_server_says_that_no_code_is_needed(db, capsys):
    call_command("invite")
    assert "SPIDER_SIGNUP=invite" in capsys.readouterr().err
    assert Invite.objects.get().uses_left == 1


@pytest.mark.parametrize("option", ["--uses=0", "--uses=many", "--days=999999999999"])
def test_a_wrong_option_is_named(db, option):
    with pytest.raises(CommandError, match=option.partition("=")[0]):
        call_command("invite", option)
    assert not Invite.objects.exists()
