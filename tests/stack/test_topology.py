"""The compose file's services, working together behind HTTPS."""

import json
import re
import subprocess
import time

import httpx
import pytest
from websockets.exceptions import InvalidStatus

import spider
from server.core.limits import RATES
from server.deals.models import Deal
from tests.support.games import lists_of
from tests.support.live import hear
from tests.support.secrecy import leaks
from tests.support.service import Service, until
from tests.support.stack_compose import SERVICES, WEBS, WORKERS
from tests.support.stack_players import Account, Crowd, expect_pushes

pytestmark = [pytest.mark.stack, pytest.mark.timeout(900), pytest.mark.xdist_group("stack")]


def deal_of(stack, game):
    [(secret, solution)] = stack.sql(
        "SELECT secret, solution FROM deals_deal d JOIN games_game g ON deal_id = d.id"
        " WHERE g.id = %s",
        game["id"],
    )
    return Deal(suits=game["deal"]["suits"], secret=secret, solution=solution)


def test_a_move_through_one_web_process_is_pushed_to_a_socket_on_the_other(stack):
    ann = Account(stack, stack.web_url("web1")).as_guest()
    game = ann.post("/games", suits=1)
    with ann.at(stack.web_url("web2")).socket(f"/ws/games/{game['id']}") as own:
        expect_pushes(ann, game, own)


def test_a_win_through_one_web_process_reaches_sockets_on_the_other(stack):
    ann = Account(stack, stack.web_url("web1")).register()
    elsewhere = ann.at(stack.web_url("web2"))
    game = ann.post("/daily/today/1/play")
    deal = deal_of(stack, game)
    with (
        elsewhere.socket(f"/ws/games/{game['id']}") as own,
        elsewhere.socket("/ws/daily/today/1") as board,
    ):
        for moves in lists_of(deal.start(), deal.solution.split()):
            game = ann.move(game, *moves)
        hear(own, lambda message: message["game"]["status"] == "won")
        hear(board, lambda message: ann.name in [entry["player"] for entry in message["entries"]])


def test_the_public_url_makes_login_csrf_sockets_and_links_work(stack):
    browser = Account(stack)
    browser.http.get(f"{stack.url}/login")
    assert browser.http.post("/guests", json={"session": True}).status_code == 403

    def post(path, origin=stack.url, **body):
        headers = {"Origin": origin, "X-CSRFToken": browser.http.cookies["csrftoken"]}
        return browser.http.post(path, json=body, headers=headers)

    login = post("/guests", session=True)
    assert login.status_code == 201
    assert all(cookie.secure for cookie in browser.http.cookies.jar)
    assert "max-age" in login.headers["Strict-Transport-Security"]
    assert post("/games", origin="https://example.org", suits=1).status_code == 403
    challenge = post("/challenges", mode="async", suits=1).json()
    assert challenge["url"].startswith(f"{stack.url}/")

    path = f"/ws/games/{post('/games', suits=1).json()['id']}"
    cookie = {"Cookie": f"sessionid={browser.http.cookies['sessionid']}"}
    with browser.socket(path, cookie, origin=stack.url) as own:
        assert hear(own)["type"] == "game"
    with pytest.raises(InvalidStatus):
        browser.socket(path, cookie, origin="https://example.org")


def test_the_deployment_check_is_clean(stack):
    assert "no issues" in stack.manage("check", "--deploy", "--fail-level", "WARNING")


def test_web_processes_share_rate_limits_by_the_address_that_the_proxy_saw(stack):
    rate = RATES["exports"]
    assert rate.per == "player"  # and a visitor is counted by address
    until(lambda: time.time() % rate.seconds < rate.seconds - 60, 90)

    def export(address, claimed):
        transport = httpx.HTTPTransport(verify=stack.tls, local_address=address)
        with httpx.Client(transport=transport, timeout=60) as client:
            url = f"{stack.url}/api/v1/daily/today/4/leaderboard.csv"
            return client.get(url, headers={"X-Forwarded-For": claimed}).status_code

    # The proxy gives each process every other request.
    statuses = [export("127.0.0.2", f"127.0.1.{n}") for n in range(rate.requests + 2)]
    assert statuses == [200] * rate.requests + [429, 429]
    assert export("127.0.0.3", "127.0.0.2") == 200


def test_ipv6_visitors_are_counted_by_their_own_network(stack):
    rate = RATES["exports"]
    until(lambda: time.time() % rate.seconds < rate.seconds - 60, 90)
    visitor = Account(stack, stack.web_url("web1"))  # as the proxy calls it

    def export(address):
        headers = {"X-Forwarded-For": address}
        return visitor.http.get("/daily/today/4/leaderboard.csv", headers=headers).status_code

    statuses = [export(f"2001:db8:0:1::{n}") for n in range(rate.requests + 1)]
    assert statuses == [200] * rate.requests + [429]
    assert export("2001:db8:0:2::1") == 200


def test_metrics_are_served_apart_from_the_public_address(stack):
    ann = Account(stack, stack.web_url("web1")).as_guest()
    game = ann.move(ann.post("/games", suits=1), "D")
    with ann.socket(f"/ws/games/{game['id']}") as own:
        hear(own)
        metrics = httpx.get(stack.metrics_url("web1"), trust_env=False, timeout=60).text
    assert re.search(r'spider_request_seconds_count\{method="POST",route="\S+/moves"', metrics)
    assert re.search(r"^spider_sockets [1-9]", metrics, re.MULTILINE)
    assert re.search(r'spider_pool_deals\{shelf="contest",suits="4"\} [1-9]', metrics)
    assert 'spider_ready{check="redis"} 1.0' in metrics
    assert game["id"] not in metrics
    for url in (stack.url, *map(stack.web_url, WEBS)):
        assert ann.http.get(f"{url}/metrics").status_code == 404


def test_deadlines_and_the_pool_do_not_depend_on_the_other_workers(stack):
    for name in set(WORKERS) - {"worker-clock", "worker-deals"}:
        stack[name].kill()
    game = Account(stack).as_guest().post("/daily/today/4/play")
    stack.sql("UPDATE games_game SET deadline = now() WHERE id = %s", game["id"])
    stack.sql("DELETE FROM deals_deal WHERE shelf = 'contest' AND suits = 1")
    status = "SELECT status FROM games_game WHERE id = %s"
    until(lambda: stack.sql(status, game["id"]) == [("expired",)])
    until(lambda: stack.answers(f"{stack.url}/readyz"))


def test_a_backup_made_during_play_is_consistent_and_loads_into_sqlite(stack, tmp_path):
    with Crowd(stack) as crowd:
        made = sum(player.game.move_count for player in crowd.players)
        stack.manage("backup", tmp_path / "backup")
    copy = Service(tmp_path, DATABASE_URL="")
    copy.manage("restore", tmp_path / "backup")
    moves = re.search(r"Moves: ([\d,]+)\. Faults: 0", copy.manage("audit"))[1]
    assert int(moves.replace(",", "")) >= made


def test_a_running_sqlite_server_moves_into_the_running_stack(stack, tmp_path):
    with Service(tmp_path, DATABASE_URL="") as small:
        ann = Account(stack, small.url).register()
        game = ann.move(ann.post("/games", suits=2), "D", "D", "U")
        small.manage("backup", tmp_path / "backup")
    stack.manage("restore", "--replace", "--moving", tmp_path / "backup")

    Account(stack).post("/tokens", username=ann.name, password=ann.password)
    ann = ann.at(stack.url)
    assert ann.http.get(f"/games/{game['id']}").json()["position"] == game["position"]
    assert (
        ann.move(game, "U")["position"] == spider.deal(2, game["deal"]["number"]).view().to_json()
    )
    assert ann.post("/games", suits=4)["deal"]["suits"] == 4  # a new row, so its sequence is right
    stack.revive()
    assert stack.manage("audit") == "Games: 2. Moves: 4. Faults: 0.\n"


def test_no_log_holds_a_secret(stack):
    """The logs are those of every test so far, faults included."""
    ann = Account(stack).register()
    game = ann.move(ann.post("/daily/today/4/play"), "D")
    ann.http.post(
        f"/games/{game['id']}/moves?token={ann.token}", content=json.dumps([ann.password])
    )
    secrets = [ann.password, stack.postgres.password, stack.dotenv["SPIDER_SECRET_KEY"]]
    for name, log in stack.logs().items():
        assert not re.search(r"spider_[0-9a-f]{48}|\b[0-9a-f]{64}\b", log), name
        assert not [secret for secret in secrets if secret in log], name
        assert not leaks(log, deal_of(stack, game)), name


@pytest.mark.parametrize("name", ["web1", "beat", *WORKERS])
def test_the_health_checks_pass(stack, name):
    kind, *words = SERVICES[name]["healthcheck"]["test"]
    words = [word.replace("$$", "$").replace(":8000", f":{stack.port(name)}") for word in words]
    command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
    assert subprocess.run(command, env=stack.environment(name)).returncode == 0
