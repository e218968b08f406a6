"""What the account's pages offer on this server."""

from typing import Any

from django import template
from django.conf import settings

from server.accounts.authentication import NEWCOMER

register = template.Library()


@register.simple_tag
def sends_email() -> bool:
    return bool(settings.EMAIL_ENABLED)


@register.simple_tag
def providers() -> list[tuple[str, str]]:
    return [(id, provider.name) for id, provider in settings.SIGN_INS.items()]


@register.simple_tag(takes_context=True)
def newcomer(context: template.Context) -> Any:
    """Their ticket comes from the session, since one in a link could be somebody else's."""
    return context["request"].session.get(NEWCOMER)
