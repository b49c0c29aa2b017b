from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from wordsieve import Game, suggest
from wordsieve.results import payload
from wordsieve.web.api.routing import all_routes


@pytest.mark.parametrize(
    ("route", "body", "line"),
    [
        ("suggest", {"rows": ["salet:BYBBY"], "candidates": 200}, "suggest salet:BYBBY"),
        ("suggest", {"rows": ["speed 00010"]}, "suggest speed:BBBYB"),
        ("letters", {"words": "classic"}, "letters --words classic"),
        (
            "review",
            {"words": "classic", "guesses": ["salet", "train"]},
            "review salet train --words classic",
        ),
    ],
)
def test_the_api_and_the_command_give_the_same_json(client, run, route, body, line):
    assert client.post(f"/api/{route}", json=body).json() == run(f"{line} --json").json


def test_it_listens_on_loopback_and_checks_the_host(client, site):
    assert site.startswith("http://127.0.0.1:")
    for host, status in [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("example.test", 400),
        ("127.0.0.1.example.test", 400),
    ]:
        assert client.get("/", headers={"Host": host}).status_code == status
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_a_busy_port_is_a_clear_error(run, site):
    ran = run("serve --port", site.rpartition(":")[2])
    assert ran.code == 2
    assert "another --port" in ran.err


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("suggest", {"words": "README.md"}, 422, "'words'"),
        ("suggest", {"language": "../en"}, 400, "No word list"),
        ("suggest", {"guesses": "README.md"}, 422, "unknown field `guesses`"),
        ("suggest", {"rows": ["salet:BYBB"]}, 400, "4 tiles"),
        ("suggest", {"rows": ["salet:BBBBB"] * 65}, 422, "length <= 64"),
        ("suggest", {"rows": ["salet:BBBBB " * 13] * 5}, 400, "at most 64"),
        ("suggest", {"rows": ["x" * 40_000]}, 413, "bytes"),
        ("suggest", {"words": "classic", "strategy": "optimal"}, 400, "limits its work"),
        ("bench", {"words": "classic", "strategy": "optimal", "strict": True}, 400, "shipped"),
        ("bench", {"strategy": "blend", "games": 10**6}, 422, "$.games"),
        ("tree", {"path": ["GGGGY"]}, 400, "no branch"),
        ("play", {"seed": 1, "guesses": ["qqqqq"]}, 400, "not in the word list"),
    ],
)
def test_bad_input_gets_a_clear_4xx(client, route, body, status, message):
    reply = client.post(f"/api/{route}", json=body)
    assert reply.status_code == status
    assert message in reply.json()["error"]


def test_the_schema_describes_requests_and_replies(client):
    schema = client.get("/openapi.json").json()
    assert set(schema["paths"]) == {f"/api/{name}" for name in all_routes()}
    assert schema["components"]["schemas"]["SuggestRequest"]["properties"]["top"]["maximum"] == 30
    described = schema["paths"]["/api/review"]["post"]["responses"]["200"]["content"]
    reply = client.post("/api/review", json={"words": "classic", "guesses": ["salet", "train"]})
    assert list(reply.json()) == described["application/json"]["schema"]["required"]


def test_play_keeps_its_secret_until_the_end(client):
    reply = client.post("/api/play", json={"seed": 3, "guesses": ["crane"] * 5})
    (answer,) = client.post("/api/play", json={"seed": 3, "guesses": ["crane"] * 6}).json()[
        "answers"
    ]
    assert answer not in reply.text


@pytest.mark.long
def test_eight_clients_get_right_answers_beside_a_comparison(client):
    rows = ["crane:BBBBB", "crane:BYBBG", "moist:BBYBB", "moist:YBBBG"] * 6
    game = Game("wordlebot")
    with ThreadPoolExecutor(9) as pool:
        body = {"words": "classic", "strategy": "entropy", "opener": "salet"}
        comparison = pool.submit(client.post, "/api/bench", json=body)
        bodies = [{"words": "wordlebot", "rows": [row], "candidates": 999} for row in rows]
        replies = list(pool.map(lambda body: client.post("/api/suggest", json=body).json(), bodies))
    assert replies == [payload(suggest(game.play(row))) for row in rows]
    assert comparison.result().json()["results"][0]["wins"] == 2315


@pytest.mark.long
def test_schemathesis_finds_no_server_error(client, site):
    operations = [
        result.ok()
        for result in schemathesis.openapi.from_url(f"{site}/openapi.json").get_all_operations()
    ]
    assert len(operations) == len(all_routes())
    for operation in operations:
        for mode in schemathesis.GenerationMode if operation.body else ():

            @settings(max_examples=12, phases=[Phase.generate])
            @given(operation.as_strategy(generation_mode=mode))
            def check(case):
                case.call_and_validate(
                    checks=[not_a_server_error, response_schema_conformance], timeout=120
                )

            check()
