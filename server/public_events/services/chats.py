"""Posts a feed to a chat, as sentences in the site's language."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.utils import translation

from server.core import chat_services
from server.public_events.models import Chat, PublicEvent
from server.public_events.payloads import PublicEventJson
from server.public_events.services import delivering
from server.public_events.services.delivering import Destination, Fault
from server.public_events.services.sentences import post_for


def destinations() -> Iterator[Destination]:
    for chat, url in delivering.due_among(Chat, settings.CHAT_URLS):
        label = f"Chat {settings.CHAT_URLS.index(url) + 1} of SPIDER_CHAT_URLS"
        yield Destination(chat, PublicEvent.objects.all(), label, partial(send, url))


def send(url: str, event: PublicEventJson, club: str = "") -> Fault | None:
    with translation.override(settings.SITE_LANGUAGE):
        text = post_for(event, club)
    return None if chat_services.post(url, text, settings.SITE_NAME) else Fault("refused or away")
