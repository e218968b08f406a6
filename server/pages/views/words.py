"""Gives a page's scripts the part of one catalogue that they can use."""

import json
from functools import cache
from typing import Any, Final

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.i18n import JSONCatalog

from server.web.frontend import FRONTEND_DIR, SITE_SCRIPT, messages

#: For what has a version in its address.
kept_for_ever: Final = cache_control(public=True, max_age=10 * 365 * 86400, immutable=True)
_CONTEXT_END: Final = "\x04"


@require_safe
@gzip_page
@kept_for_ever
def script(request: HttpRequest, language: str, entry: str) -> HttpResponse:
    """It adds to `WORDS`, which `ui/words.js` reads."""
    if language not in dict(settings.LANGUAGES) or not (FRONTEND_DIR / "static" / entry).is_file():
        raise Http404
    whole = _catalogue(language)
    wanted = messages(entry)
    loaded = set() if entry == SITE_SCRIPT else messages(SITE_SCRIPT)
    part = {
        key: text
        for key, text in whole["catalog"].items()
        if (needs := set(key.split(_CONTEXT_END))) <= wanted and not needs <= loaded
    }
    catalog = json.dumps(part, ensure_ascii=False, separators=(",", ":"))
    return HttpResponse(
        f"self.WORDS = {{plural: (n) => +({whole['plural'] or 'n != 1'}),"
        f" catalog: {{...self.WORDS?.catalog, ...{catalog}}}}};\n",
        content_type="text/javascript; charset=utf-8",
    )


@cache
def _catalogue(language: str) -> Any:
    request = HttpRequest()
    request.method = "GET"
    with translation.override(language):
        answer = JSONCatalog.as_view(packages=["server.pages"])(request)
    assert isinstance(answer, HttpResponse)
    return json.loads(answer.content)
