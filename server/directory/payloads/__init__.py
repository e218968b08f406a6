"""Replies that each kind of contest has a part in."""
