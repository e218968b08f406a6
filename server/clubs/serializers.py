from typing import Final

from rest_framework import serializers

from server.accounts.models import MAX_NAME_LENGTH
from server.api.fields import Boolean, Id, Input, Text, Title
from server.api.paging import Limit, PageQuery
from server.clubs.models import MAX_CLUB_NAME
from server.games.models import League
from spider.cards import SUIT_COUNTS

MAX_SEASONS_A_PAGE: Final = 12


class ClubName(Input):
    example = {"name": "The Tuesday Spiders"}

    name = Title(max_length=MAX_CLUB_NAME)


class ClubCode(Input):
    example = {"code": "Zk3P0aVt8LqB2xNc"}

    code = Id()


class InvitationQuery(ClubCode):
    pass


class ClubMember(Input):
    example = {"player": "bob"}

    player = Text(max_length=2 * MAX_NAME_LENGTH, help_text="A username.")


class Ownership(ClubMember):
    owner = Boolean(default=True, help_text="False takes it back.")


class LeagueQuery(Input):
    league = serializers.ChoiceField(League.values, default=League.PEOPLE.value)


class PastSeasonsQuery(LeagueQuery, PageQuery):
    suits = serializers.ChoiceField(SUIT_COUNTS)
    limit = Limit(MAX_SEASONS_A_PAGE, MAX_SEASONS_A_PAGE)
