"""Reaches chat services through Apprise, which is slow to load and so is loaded only for use."""

from typing import Final

#: For each part of an answer. With Apprise's own 4 s, a slow server would get every post twice.
_READ_SECONDS: Final = 15.0


def name_of(url: str) -> str | None:
    """Of the service, such as "Discord", or None if `url` is not one that Apprise can post to."""
    import apprise

    try:
        service = apprise.Apprise.instantiate(url)
    except ValueError:
        return None
    return None if service is None else str(service.service_name)


def post(url: str, text: str, sender: str) -> bool:
    """Whether the service took it. It blocks, and a server that dribbles can keep it for ever."""
    import apprise

    asset = apprise.AppriseAsset(
        app_id=sender,
        app_desc=sender,
        image_url_mask="",
        image_url_logo="",
        # Otherwise it works in a small shared pool, which a few hanging servers would fill.
        async_mode=False,
        service_timeout=0,
    )
    service = apprise.Apprise.instantiate(url, asset=asset)
    if service is None:
        return False
    service.socket_read_timeout = max(service.socket_read_timeout, _READ_SECONDS)
    return bool(apprise.Apprise(service, asset).notify(text, body_format=apprise.NotifyFormat.TEXT))
