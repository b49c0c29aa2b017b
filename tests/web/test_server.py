import asyncio
import json
import mimetypes
import os
import re
import signal
import socket
import threading
import time
import types
from functools import partial

import httpx
import pytest
from starlette.exceptions import HTTPException

from wordsieve import WordsieveError, effort, service
from wordsieve.service import routing
from wordsieve.web import addresses, workers
from wordsieve.web.api import Api
from wordsieve.web.server import create_app

ENDLESS = partial(time.sleep, 3600)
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
    addresses.show_phone_address("127.0.0.1", 8000)
    assert capsys.readouterr().out == ""
    segno.make_qr("http://192.168.1.20:8000/").terminal(compact=True, border=2)
    code = capsys.readouterr().out
    addresses.show_phone_address("0.0.0.0", 8000)
    assert f"open http://192.168.1.20:8000/\n{code}If that fails" in capsys.readouterr().out


@pytest.mark.long
def test_a_lane_refuses_past_its_queue_and_ends_abandoned_work():
    async def crowd():
        lane = workers.ProcessLane()
        first = await lane.run(os.getpid)
        waiting = [asyncio.create_task(lane.run(ENDLESS)) for _ in range(lane.most_waiting)]
        await asyncio.sleep(0)
        with pytest.raises(HTTPException, match="429"):
            await lane.run(ENDLESS)
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        assert await lane.run(os.getpid) not in (first, os.getpid())
        with pytest.raises(HTTPException, match="cut short"):
            await lane.run(partial(os._exit, 1))
        with pytest.raises(WordsieveError, match="no route"):
            await lane.run(partial(service.handle, "absent"))
        lane.close()

    asyncio.run(crowd())


def test_a_lane_takes_the_shorter_work_first():
    async def crowd():
        lane, done = workers.Lane(), []
        await asyncio.gather(*(lane.run(partial(done.append, s), s) for s in (900, 800, 700, 1)))
        return done

    assert asyncio.run(crowd()) == [900, 1, 700, 800]


def test_work_that_nothing_announces_holds_up_no_other_route(monkeypatch):
    released = threading.Event()
    stuck = routing.Route(lambda _: released.wait(600), False, False, 0)
    monkeypatch.setitem(routing.all_routes(), "stuck", stuck)

    async def crowd():
        api = Api()
        waiting = [asyncio.create_task(api._handle("stuck", None, True)) for _ in range(12)]
        await asyncio.sleep(0)
        reply = await api._handle("letters", {"words": "classic"}, True)
        assert (reply["remaining"], any(task.done() for task in waiting)) == (2315, False)
        released.set()
        assert all(await asyncio.gather(*waiting))

    asyncio.run(crowd())


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("suggest", {"rows": ["fuzzy:BBBBB"]}),
        ("suggest", {"rows": ["fuzzy:BBBBB"], "strategy": "entropy"}),
        ("suggest", {"rows": ["ozone:BBBBB"], "words": "classic"}),
        ("why", {"rows": ["qajaq:BBBBB"], "guess": "crane"}),
        ("hint", {"rows": ["xylyl:BBBBB"], "level": 5}),
        ("review", {"guesses": ["jiffy", "crane"], "answer": "crane"}),
        ("suggest", {"boards": 2, "rows": ["fuzzy:BBBBB/BBBBB"]}),
        ("suggest", {"boards": 3, "strategy": "one-step"}),
        ("suggest", {"absurdle": True, "rows": ["fuzzy", "jiffy"]}),
    ],
)
def test_long_work_is_announced(route, body):
    with effort.at_most(0.1), pytest.raises(effort.OverBudget):
        service.handle(route, body | {"ban": ["zymic"]})  # a position that no cache holds


def test_making_a_language_s_list_is_announced(monkeypatch):
    monkeypatch.setattr("wordsieve.words.languages.read_cache", lambda _: None)
    with effort.at_most(0.3), pytest.raises(effort.OverBudget):
        service.handle("letters", {"language": "it", "length": 9})


def test_announcements_add_up():
    with effort.at_most(1):
        effort.announce(0.75)
        with pytest.raises(effort.OverBudget) as refusal:
            effort.announce(0.5)
    assert refusal.value.seconds == 1.25


@pytest.mark.long
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_cheap_requests_pass_dear_ones_and_a_signal_ends_them_all(spawn, ending):
    server = spawn("serve --port 0")
    site = httpx.URL(server.stdout.readline().split()[2])
    clients = []
    for day in range(1700, 1712):
        body = json.dumps({"date": str(day), "strategy": "best"})
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        clients.append(socket.create_connection((site.host, site.port)))
        clients[-1].sendall(f"POST /api/suggest HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
    cheap = httpx.post(site.join("api/letters"), json={}, timeout=None, trust_env=False)
    assert cheap.json()["remaining"] == 14_855
    server.send_signal(ending)
    assert not re.search("Traceback|Warning", server.communicate()[1])
    assert b" 503 " in clients[-1].recv(100)
    for client in clients:
        client.close()
