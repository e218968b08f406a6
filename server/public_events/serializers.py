from django.utils.functional import lazy
from rest_framework import serializers

from server.api.fields import Input
from server.api.paging import Limit
from server.core.words import worded
from spider.words import say

_NO_CURSOR = say("Give a `cursor` from an earlier answer, or `now`.")


class CursorQuery(Input):
    after = serializers.RegexField(
        r"^(now|[0-9]{1,18})$",
        default="0",
        error_messages={"invalid": lazy(worded, str)(_NO_CURSOR)},
        help_text="A `cursor` from an earlier answer. `now` skips all that has happened so far.",
    )
    limit = Limit()
