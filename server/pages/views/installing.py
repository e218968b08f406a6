"""What makes the site an app that can be installed, and that opens without a network."""

import hashlib
import json
import re
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from server.core.words import worded
from server.pages.views.context import about_site
from server.pages.views.words import kept_for_ever
from server.web.middleware import CONTENT_SECURITY_POLICY
from spider.words import say

#: The templates that the service worker keeps, by path. The last stands in for every other page.
OFFLINE_PAGES = {
    "/": "practice/practice.html",
    "/help": "help.html",
    "/puzzles": "puzzles/puzzles.html",
    "*": "offline.html",
}


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": worded(
            say("Spider Solitaire: practise offline, race friends and play the daily.")
        ),
        "lang": translation.get_language(),
        "dir": "rtl" if translation.get_language_bidi() else "ltr",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#136a4b",
        "theme_color": "#0a3f2e",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Browsers ask for it at every visit, so it only names the release that it is."""
    return HttpResponse(_worker_script(), content_type="text/javascript")


@require_safe
@gzip_page
@kept_for_ever
def release(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_release_script(), content_type="text/javascript; charset=utf-8")


@cache
def _worker_script() -> str:
    version = hashlib.sha256(_release_script().encode()).hexdigest()[:10]
    return f'importScripts("{static(f"release/{version}.js")}", "{static("worker.js")}");\n'


@cache
def _release_script() -> str:
    """The pages are in the script itself, so they always match its files, and any change to either
    makes browsers install it anew. They are rendered with no request, and so name no player.
    Nor do they read the database, since every process must make the same script."""
    pages = {}
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            context = about_site() | {
                "offline": True,
                "contact": worded(settings.CONTACT),
                "welcome": "",
            }
            pages[code] = {
                path: render_to_string(name, context) for path, name in OFFLINE_PAGES.items()
            }
    markup = "".join(page for each in pages.values() for page in each.values())
    kept = {
        "prefix": settings.STATIC_URL,
        "files": sorted(set(re.findall(f'"{re.escape(settings.STATIC_URL)}([^"]+)"', markup))),
        "pages": pages,
        "language": settings.SITE_LANGUAGE,
        "policy": CONTENT_SECURITY_POLICY,
    }
    return f"const RELEASE = {json.dumps(kept, ensure_ascii=False)};\n"
