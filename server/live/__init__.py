"""Tells open sockets, in any process, that something they show has changed."""
