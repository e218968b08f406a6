"""Turns on email and providers in this process."""

from server.hosting import ways_in

DISCORD = ways_in.Provider("Discord", "https://discord.com", "client", "secret")


def offer(settings, **providers):
    settings.SIGN_INS = providers
    settings.SOCIALACCOUNT_PROVIDERS = ways_in.for_allauth(providers)
