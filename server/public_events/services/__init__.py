"""Adds events to the feed, and sends them to webhooks and chats."""
