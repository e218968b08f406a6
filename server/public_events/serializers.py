from rest_framework import serializers

from server.api.fields import Input
from server.api.paging import Limit


class CursorQuery(Input):
    after = serializers.RegexField(
        r"^(now|[0-9]{1,18})$",
        default="0",
        error_messages={"invalid": "Give a `cursor` from an earlier answer, or `now`."},
        help_text="A `cursor` from an earlier answer. `now` skips all that has happened so far.",
    )
    limit = Limit()
