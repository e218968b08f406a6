"""Every service of docker-compose.yml as real processes on loopback, with that file's commands.

They run from what the Dockerfile installs, and not from the tests' own environment.

To run a command with SPIDER_TEST_URL set to the proxy, rate limits and the pace check off:

    python -m tests.support.stack -- pytest some/checks
"""

import argparse
import os
import secrets
import shutil
import ssl
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

import httpx

from tests.support import stack_compose as compose
from tests.support.image import image
from tests.support.postgres import Postgres, run_beside
from tests.support.service import QUIET, free_port, listens, until
from tests.support.stack_compose import WEBS, WORKERS
from tests.support.stack_process import Process, program

LOOPBACK = "127.0.0.1"
#: The proxy signs its own certificate, and neither listens nor calls anywhere else.
CADDY_OPTIONS = f"""
    local_certs
    ocsp_stapling off
    auto_https disable_redirects
    default_bind {LOOPBACK}
"""
#: The stack's own settings come from the compose file alone.
_NOT_INHERITED = ("SPIDER_", "DJANGO_", "CELERY_", "DATABASE_URL", "REDIS_URL")


class Stack:
    """`with` starts it. `dotenv` is what an operator would write in .env."""

    def __init__(self, *, https=True, **dotenv):
        self._ports = {}
        self.url = f"{'https' if https else 'http'}://{LOOPBACK}:{self.port('proxy')}"
        keys = {"SPIDER_SECRET_KEY": secrets.token_hex(32)}
        self.dotenv = QUIET | keys | {"SPIDER_PUBLIC_URL": self.url} | dotenv
        self._cleanup = ExitStack()

    def __enter__(self):
        with ExitStack() as cleanup:
            self.folder = Path(tempfile.mkdtemp(prefix="spider-stack-"))
            cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)
            self.postgres = cleanup.enter_context(Postgres(compose.command("postgres", {})[1:]))
            self.dotenv["POSTGRES_PASSWORD"] = self.postgres.password
            self.processes = self._processes()
            for process in self.processes.values():
                cleanup.callback(process.kill)
            self.run(compose.command("migrate", {}))
            self.processes["postgres"] = self.postgres.process
            self.revive()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def __getitem__(self, service):
        return self.processes[service]

    def revive(self):
        """Start whatever is not running, and wait until the service is ready."""
        for names in (["postgres", "redis"], [*WEBS, *WORKERS, "beat"], ["proxy"]):
            stopped = [name for name in names if not self[name].running]
            for name in stopped:
                self.heartbeat(name).unlink(missing_ok=True)
                self[name].launch()
            for name in stopped:
                self[name].wait_until_up()
        for url in (*map(self.web_url, WEBS), self.url):
            until(partial(self.answers, f"{url}/readyz"), 240)

    def port(self, name):
        while name not in self._ports:
            if (port := free_port()) not in self._ports.values():
                self._ports[name] = port
        return self._ports[name]

    def web_url(self, name):
        """One web process, past the proxy."""
        return f"http://{LOOPBACK}:{self.port(name)}"

    def metrics_url(self, name):
        return f"http://{LOOPBACK}:{self.port(f'{name} metrics')}/metrics"

    def heartbeat(self, name):
        return self.folder / f"{name}.heartbeat"

    @property
    def root_certificate(self):
        return self.folder / "caddy/pki/authorities/local/root.crt"

    @cached_property
    def tls(self):
        """Trusts the proxy's own authority and no other."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if self.url.startswith("https"):
            context.load_verify_locations(self.root_certificate)
        return context

    def answers(self, url):
        verify = url.startswith("https") and self.tls
        try:
            return httpx.get(url, verify=verify, trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def manage(self, *arguments):
        """Run a `spider-server` command, and return what it prints."""
        return self.run(["spider-server", *map(str, arguments)])

    def run(self, command):
        env = self.environment("migrate")
        done = subprocess.run(command, env=env, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def sql(self, query, *parameters):
        with self.postgres.connect() as connection:
            cursor = connection.execute(query, parameters)
            return cursor.fetchall() if cursor.description else None

    def logs(self):
        return {name: process.log.read_text() for name, process in self.processes.items()}

    def environment(self, name):
        return image().environment(self.settings(name))

    def settings(self, name):
        """The service's own, with this machine's addresses and paths for the containers'."""
        here = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": f"redis://{LOOPBACK}:{self.port('redis')}/0",
            "SPIDER_TRUSTED_PROXIES": LOOPBACK,
            "SPIDER_METRICS_ADDRESS": f"{LOOPBACK}:{self.port(f'{name} metrics')}",
            "SPIDER_HEARTBEAT_FILE": str(self.heartbeat(name)),
            "SPIDER_UPSTREAMS": " ".join(f"{LOOPBACK}:{self.port(web)}" for web in WEBS),
        }
        given = compose.environment(name, self.dotenv)
        return (
            {key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)}
            | {key: here.get(key, value) for key, value in given.items()}
            | {"SPIDER_DATA_DIR": str(self.folder / "data")}
        )

    def _processes(self):
        celery = {
            name: self._process(name, compose.command(name, {}), self.heartbeat(name).exists)
            for name in (*WORKERS, "beat")
        }
        webs = {name: self._web(name) for name in WEBS}
        return {"redis": self._redis(), "proxy": self._proxy(), **webs, **celery}

    def _web(self, name):
        command = compose.command(name, {"0.0.0.0": LOOPBACK, "8000": self.port(name)})
        return self._process(name, command, partial(self.answers, f"{self.web_url(name)}/healthz"))

    def _redis(self):
        command = compose.command("redis", {"redis-server": program("redis-server")})
        where = ["--bind", LOOPBACK, "--port", str(self.port("redis"))]
        return self._process("redis", command + where, partial(listens, self.port("redis")))

    def _proxy(self):
        caddyfile = compose.ROOT / "deploy/Caddyfile"
        swaps = {"caddy": program("caddy"), "/etc/caddy/Caddyfile": caddyfile}
        return self._process(
            "proxy",
            compose.command("proxy", swaps),
            partial(listens, self.port("proxy")),
            CADDY_OPTIONS=CADDY_OPTIONS,
            XDG_DATA_HOME=str(self.folder),
            XDG_CONFIG_HOME=str(self.folder),
        )

    def _process(self, name, command, is_up, **more):
        env = self.environment(name) | more
        return Process(command, self.folder / f"{name}.log", is_up, env=env, cwd=self.folder)


def _settings(stack):
    """DATABASE_URL and the rest let the command run `spider-server audit` on the stack's data."""
    trust = {"SSL_CERT_FILE": str(stack.root_certificate)} if stack.url.startswith("https") else {}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    pids = " ".join(str(process.pid) for process in stack.processes.values())
    here = {"SPIDER_TEST_URL": stack.url, "SPIDER_TEST_PIDS": pids, "PATH": path}
    return stack.settings("migrate") | here | trust


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run a command beside the whole stack.")
    parser.add_argument("--https", action="store_true", help="SSL_CERT_FILE names the authority")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="as in .env"
    )
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    dotenv = dict(setting.split("=", 1) for setting in options.set)
    run_beside(partial(Stack, https=options.https, **dotenv), _settings, options.command)
