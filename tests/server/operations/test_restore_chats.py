import io

import pytest
from django.core.management import call_command

from server.clubs.models import Club, ClubChat
from server.clubs.services import chats
from server.core.models import SiteTexts
from tests.server.clubs.scenes import found_club
from tests.server.operations.test_restore import restore

pytestmark = pytest.mark.django_db(transaction=True)


def test_texts_and_chats_come_back_but_not_a_chat_that_was_removed(ann, tmp_path):
    for name in ("Kept", "Removed"):
        found_club(ann, name=name)
        chats.connect(Club.objects.get(name=name), f"json://127.0.0.1/{name}", "JSON")
    SiteTexts.objects.create(rules="Be kind")
    call_command("backup", tmp_path / "backup", stdout=io.StringIO())
    ClubChat.objects.filter(club__name="Removed").delete()
    SiteTexts.objects.all().delete()
    assert "chats removed" in restore(tmp_path / "backup")
    assert ClubChat.objects.get().url == "json://127.0.0.1/Kept"
    assert SiteTexts.objects.get().rules == "Be kind"
