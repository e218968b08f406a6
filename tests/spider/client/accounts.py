"""Clients with accounts on a real server. Hashing a password is slow, so most can be guests."""

import secrets

from spider.client import Client

PASSWORD = "eight legs, ten columns"


def unused_name():
    return f"kit{secrets.token_hex(5)}"


def guest(url):
    client = Client(url)
    client.become_guest()
    return client


def registered_bot(url):
    client = Client(url)
    client.register(unused_name(), PASSWORD, bot=True)
    return client
