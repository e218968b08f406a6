"""Adds events to the feed, and sends them to the webhooks."""
