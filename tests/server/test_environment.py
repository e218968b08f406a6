import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from server import environment
from tests.support.service import SPIDER_SERVER, Service, free_port

ROOT = Path(__file__).parents[2]

WRONG = [
    ("SPIDER_PUBLIC_URL", "example.org", "such as https://example.org"),
    ("SPIDER_PUBLIC_URL", "https://example.org/spider", "no path"),
    ("SPIDER_PUBLIC_URL", "https://example.org:port", "such as"),
    ("SPIDER_TIME_ZONE", "Mars/Olympus", "such as Europe/Paris"),
    ("SPIDER_LANGUAGE", "German", "en or ar or de"),
    ("SPIDER_TIME_ZONE", "Europe", "such as Europe/Paris"),
    ("SPIDER_RATE_LIMITS", "no", "on or off"),
    ("SPIDER_SIGNUP", "closed", "open or invite"),
    ("SPIDER_MIN_MS_PER_MOVE", "-1", "whole number"),
    ("SPIDER_GUEST_DAYS", "999999", "from 0 to 36500"),
    ("SPIDER_TRUSTED_PROXIES", "*", "addresses or networks"),
    ("SPIDER_METRICS_ADDRESS", "9100", "such as 127.0.0.1:9100"),
    ("SPIDER_WEBHOOK_URLS", "127.0.0.1/hunter2", "https://bot.example.org"),
    ("SPIDER_WEBHOOK_URLS", "http://127.0.0.1:1/hunter2", "openssl rand -base64"),
    ("SPIDER_CHAT_URLS", "nochat://127.0.0.1/hunter2", "an Apprise URL"),
    ("SPIDER_SECRET_KEY", "hunter2", "openssl rand"),
    ("SPIDER_DATA_DIR", f"{__file__}/inside", "a folder that you can write to"),
    ("DATABASE_URL", "mysql://spider:hunter2@127.0.0.1/spider", "postgres://user"),
    ("DATABASE_URL", "postgres://spider:hunter2@127.0.0.1", "postgres://user"),
    ("REDIS_URL", "127.0.0.1:6379", "redis://host"),
    ("REDIS_URL", "redis://:hunter2@127.0.0.1/spider", "redis://host"),
    ("REDIS_URL", "redis://:hunter2@127.0.0.1?ssl_cert_reqs=required", "rediss://"),
    ("REDIS_URL", "rediss://:hunter2@127.0.0.1?ssl_cert_reqs=yes", "leave out ssl_cert_reqs"),
    ("REDIS_URL", f"rediss://:hunter2@127.0.0.1?ssl_ca_certs={__file__}", "file of certificates"),
]


def run(tmp_path, *arguments, **settings):
    env = Service(tmp_path, **{"DATABASE_URL": ""} | settings).env
    return subprocess.run([SPIDER_SERVER, *arguments], env=env, capture_output=True, text=True)


@pytest.mark.parametrize(("name", "value", "fix"), WRONG)
def test_a_wrong_setting_stops_the_start_with_one_sentence(tmp_path, name, value, fix):
    done = run(tmp_path, "serve", "--port", "0", **{name: value})
    [sentence] = done.stderr.splitlines()
    assert done.returncode == 1
    assert name in sentence
    assert fix in sentence
    assert "hunter2" not in sentence


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path):
    url = f"postgres://spider:hunter2@127.0.0.1:{free_port()}/spider"
    done = run(tmp_path, "serve", "--port", "0", DATABASE_URL=url)
    assert done.returncode == 1
    assert "Check DATABASE_URL" in done.stderr
    assert not re.search("hunter2|Traceback", done.stderr)


def test_the_public_url_alone_satisfies_the_deployment_check(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert run(tmp_path, *check, SPIDER_PUBLIC_URL="https://example.org").returncode == 0
    assert run(tmp_path, *check).returncode == 1


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Example.org:443/", "https://example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://example.org:8443", "https://example.org:8443"),
    ],
)
def test_the_public_url_is_written_as_a_browser_writes_it(monkeypatch, given, origin):
    monkeypatch.setenv("SPIDER_PUBLIC_URL", given)
    assert environment.public_url() == origin


def test_processes_that_start_together_share_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        [key] = set(threads.map(environment.secret_key, [tmp_path] * 8))
    [file] = tmp_path.iterdir()
    assert (file.read_text(), file.stat().st_mode & 0o077) == (key, 0)
    file.write_text("")
    with pytest.raises(ImproperlyConfigured, match="delete it"):
        environment.secret_key(tmp_path)


def test_every_setting_is_in_the_manual():
    source = "".join(
        (ROOT / "server" / name).read_text() for name in ("settings.py", "environment.py")
    )
    documented = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    assert set(re.findall(r'"(SPIDER_\w+|[A-Z]+_URL)"', source)) <= set(documented)


def test_a_new_database_is_private_in_any_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert environment.database(tmp_path)["NAME"].stat().st_mode & 0o077 == 0
