"""`{% module "daily/daily.js" %}`: a script tag, with its words, and preloads for its imports.

A browser would otherwise discover the imports one level at a time, a round trip for each.
"""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from server.core.words import ENGLISH
from server.web.frontend import imports

register = template.Library()


@register.simple_tag
def module(entry: str) -> SafeString:
    preloads = format_html_join(
        "", '<link rel="modulepreload" href="{}">', ([static(name)] for name in imports(entry))
    )
    words = ""
    if (language := get_language()) != ENGLISH:
        words = format_html('<script defer src="{}"></script>', static(f"words/{language}/{entry}"))
    script = format_html('<script type="module" src="{}"></script>', static(entry))
    return format_html("{}{}{}", preloads, words, script)
