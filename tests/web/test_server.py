import asyncio
import json
import mimetypes
import signal
import socket
import types

import httpx
import pytest
from starlette.exceptions import HTTPException

from wordsieve.service import routing
from wordsieve.web import addresses, workers
from wordsieve.web.server import create_app

ENDLESS = {"strategy": "best", "games": 3200}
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
    def diary() -> dict:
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


def test_a_lane_refuses_past_its_queue_and_ends_abandoned_work():
    async def crowd():
        lane = workers.Lane()
        waiting = [
            asyncio.create_task(lane.handle("bench", ENDLESS)) for _ in range(workers.MOST_WAITING)
        ]
        await asyncio.sleep(0)
        with pytest.raises(HTTPException, match="429"):
            await lane.handle("bench", ENDLESS)
        worker = lane._worker[0]
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        assert not worker.is_alive()
        assert (await lane.handle("letters", {"words": "classic"}))["remaining"] == 2315
        lane.close()

    asyncio.run(crowd())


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
    assert "Traceback" not in server.communicate()[1]
    assert b" 503 " in clients[-1].recv(100)
    for client in clients:
        client.close()
