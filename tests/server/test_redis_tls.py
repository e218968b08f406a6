"""Every Redis client checks the certificate and the host name of a real Redis."""

import json
import subprocess
import sys
from functools import partial

import pytest

from tests.browser.programs import program
from tests.support.service import SPIDER_SERVER, Service, free_port, listens, until

#: Prints, for each client, "connected" or its error.
TRY_EVERY_CLIENT = """
import asyncio, json
import django
django.setup()
from channels.layers import get_channel_layer
from django.core.cache import cache
from server.celery import app
from server.operations.selectors.readiness import ping_redis

def outcome(connect):
    try:
        connect()
    except Exception as error:
        return str(error)
    return "connected"

clients = {
    "worker": lambda: app.connection_for_read().channel(),
    "beat": lambda: app.connection_for_write().channel(),
    "channels": lambda: asyncio.run(get_channel_layer().group_send("topic", {"type": "x"})),
    "cache": lambda: cache.get("key"),
    "readiness": ping_redis,
}
print(json.dumps({name: outcome(connect) for name, connect in clients.items()}))
"""


def certify(folder, name, *options):
    files = ["-keyout", f"{name}.key", "-out", f"{name}.pem", "-subj", f"/CN={name}"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    command = [program("openssl"), "req", "-x509", *key, *files, *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Its port, and the private authority that has certified it as 127.0.0.1 alone."""
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    certify(folder, "ca", "-addext", "keyUsage=keyCertSign")
    extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    certify(folder, "redis", "-CA", "ca.pem", "-CAkey", "ca.key", *extensions)
    where = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--save", ""]
    tls = [
        "--tls-cert-file",
        "redis.pem",
        "--tls-key-file",
        "redis.key",
        "--tls-auth-clients",
        "no",
    ]
    command = [program("redis-server"), *where, *tls]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            until(partial(listens, port))
            yield port, folder / "ca.pem"
        finally:
            process.kill()


def run(tmp_path, url, *command):
    settings = {"DJANGO_SETTINGS_MODULE": "server.settings", "DATABASE_URL": "", "REDIS_URL": url}
    env = Service(tmp_path, **settings).env
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("rediss://127.0.0.1:{}/0", "unable to get local issuer certificate"),
        ("rediss://localhost:{}/0?ssl_ca_certs={}", "Hostname mismatch"),
        ("rediss://127.0.0.1:{}/0?ssl_ca_certs={}", "connected"),
    ],
    ids=["unknown authority", "another host", "private authority"],
)
def test_every_client_checks_the_certificate(redis, tmp_path, address, expected):
    done = run(tmp_path, address.format(*redis), sys.executable, "-c", TRY_EVERY_CLIENT)
    outcomes = json.loads(done.stdout)
    assert len(outcomes) == 5
    assert {name: told for name, told in outcomes.items() if expected not in told} == {}


def test_a_certificate_that_is_not_trusted_stops_the_start(redis, tmp_path):
    url = f"rediss://:hunter2@127.0.0.1:{redis[0]}/0"
    done = run(tmp_path, url, SPIDER_SERVER, "serve", "--port", "0")
    assert done.returncode == 1
    assert "ssl_ca_certs" in done.stderr
    assert "hunter2" not in done.stderr
