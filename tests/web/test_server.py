import asyncio
import http.client
import json
import mimetypes
import os
import queue
import re
import select
import signal
import socket
import threading
import time
import types
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
import uvicorn
from pebble import ProcessPool

from wordsieve import WordsieveError
from wordsieve.web.api import handle, routing
from wordsieve.web.api.routes import comparing
from wordsieve.web.server.app import create_app, show_phone_address
from wordsieve.web.server.endpoints import Api

JSON = {"Content-Type": "application/json"}
SHORT_COMPARISON = {"words": "classic", "strategy": "entropy", "opener": "salet", "games": 3}
PHONE, HERE = ("192.0.2.9", 1), ("127.0.0.1", 1)


def ask(app, path, client=HERE, body=None, **headers):
    """One request to an application in this process. No socket is opened."""

    async def send():
        transport = httpx.ASGITransport(app, client=client)
        async with httpx.AsyncClient(transport=transport, base_url="http://192.0.2.1") as browser:
            method = "GET" if body is None else "POST"
            return await browser.request(method, path, json=body, headers=headers)

    return asyncio.run(send())


def test_a_registry_that_calls_scripts_plain_text_is_overruled():
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    reply = ask(create_app("0.0.0.0"), "/static/main.js")
    assert reply.headers["content-type"].startswith("text/javascript")
    assert mimetypes.guess_type("any.css")[0] == "text/css"


def test_private_routes_are_hidden_from_other_machines_and_sites(monkeypatch):
    def diary(_) -> dict:
        return {"games": 3}

    monkeypatch.setitem(routing.all_routes(), "diary", routing.Route(diary, True, False, 0))
    for client, headers, status in [
        (HERE, {}, 200),
        (HERE, {"Origin": "http://192.0.2.1"}, 200),
        (HERE, {"Origin": "http://example.test"}, 403),
        (HERE, {"X-Forwarded-For": "192.0.2.9"}, 403),
        (PHONE, {}, 403),
        (PHONE, {"Host": "localhost"}, 403),
    ]:
        assert ask(create_app("0.0.0.0"), "/api/diary", client, **headers).status_code == status
    for client in (HERE, PHONE):
        routes = ask(create_app("0.0.0.0"), "/api/options", client).json()["routes"]
        assert ("suggest" in routes, "diary" in routes) == (True, client == HERE)


def test_a_server_on_the_network_prints_a_phone_s_address_and_its_qr_code(monkeypatch, capsys):
    import ifaddr
    import segno

    ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [types.SimpleNamespace(ips=ips)])
    show_phone_address("127.0.0.1", 8000)
    assert capsys.readouterr().out == ""
    segno.make_qr("http://192.168.1.20:8000/").terminal(compact=True, border=2)
    code = capsys.readouterr().out
    show_phone_address("0.0.0.0", 8000)
    assert f"open http://192.168.1.20:8000/\n{code}If that fails" in capsys.readouterr().out


def send(site, route, body):
    """A connection whose request is sent, and whose reply is not waited for."""
    connection = http.client.HTTPConnection(site.host, site.port, timeout=300)
    connection.request("POST", f"/api/{route}", json.dumps(body), JSON)
    return connection


def has_replied(connection):
    return bool(select.select([connection.sock], [], [], 0)[0])


def test_a_long_request_holds_up_no_other(monkeypatch):
    released, api = threading.Event(), Api()
    stuck = routing.Route(lambda _: released.wait(600), False, False, 0)
    monkeypatch.setitem(routing.all_routes(), "stuck", stuck)
    waiting = [api.start("stuck", None) for _ in range(12)]
    try:
        assert api.start("letters", {"words": "classic"}).result(300)["remaining"] == 2315
        assert not any(work.done() for work in waiting)
    finally:
        released.set()
    assert all(work.result() for work in waiting)


def test_a_comparison_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(comparing, "_MOST_SECONDS", -1)
    with pytest.raises(WordsieveError, match="Ask for fewer games"):
        handle("bench", SHORT_COMPARISON | {"games": 7})


@pytest.mark.long
def test_a_comparison_stops_when_its_client_leaves_and_advice_does_not_wait_for_it(monkeypatch):
    """The other process is given work that never ends, in place of the first comparison."""
    schedule, scheduled = ProcessPool.schedule, queue.Queue()

    def schedule_endless_work(pool, _):
        scheduled.put(work := schedule(pool, time.sleep, [3600]))
        return work

    app = create_app()
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        site = httpx.URL(f"http://127.0.0.1:{listener.getsockname()[1]}")
        threads.submit(server.run, [listener])
        try:
            monkeypatch.setattr(ProcessPool, "schedule", schedule_endless_work)
            with closing(send(site, "bench", SHORT_COMPARISON)):
                endless = scheduled.get(timeout=300)
                monkeypatch.setattr(ProcessPool, "schedule", schedule)
                while not endless.running():
                    time.sleep(0.01)
                with closing(send(site, "suggest", {"rows": ["salet:BYBBY"]})) as advice:
                    assert json.load(advice.getresponse())["suggestions"]
                assert endless.running()
            with closing(send(site, "bench", SHORT_COMPARISON)) as comparison:
                assert json.load(comparison.getresponse())["results"][0]["games"] == 3
            assert endless.cancelled()
        finally:
            server.should_exit = True
            app.state.api.close()


@pytest.mark.long
def test_a_process_that_dies_is_reported_and_replaced(monkeypatch):
    app, schedule = create_app("0.0.0.0"), ProcessPool.schedule
    with closing(app.state.api):
        monkeypatch.setattr(ProcessPool, "schedule", lambda pool, _: schedule(pool, os._exit, [1]))
        assert ask(app, "/api/bench", body=SHORT_COMPARISON).status_code == 503
        monkeypatch.setattr(ProcessPool, "schedule", schedule)
        assert ask(app, "/api/bench", body=SHORT_COMPARISON).status_code == 200


@pytest.mark.long
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_advice_comes_during_a_comparison_and_a_signal_ends_both_processes(spawn, ending):
    server = spawn("serve --port 0")
    site = httpx.URL(server.stdout.readline().split()[2])
    with closing(send(site, "bench", {"strategy": "best", "games": 3200})) as comparison:
        with closing(send(site, "suggest", {"rows": ["salet:BYBBY"]})) as advice:
            assert json.load(advice.getresponse())["suggestions"]
        assert not has_replied(comparison)
        server.send_signal(ending)
        # The pipes close only once every process that shares them has ended.
        assert not re.search("Traceback|Warning", server.communicate()[1])
    assert server.returncode == 128 + ending
