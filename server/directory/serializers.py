from server.accounts.models import MAX_NAME_LENGTH
from server.api.fields import Text
from server.api.paging import PageQuery


class SearchQuery(PageQuery):
    q = Text(
        max_length=2 * MAX_NAME_LENGTH,
        trim_whitespace=True,
        help_text="How the name begins, in any letter case.",
    )
