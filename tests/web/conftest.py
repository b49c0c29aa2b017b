import os
import subprocess
import sys

import httpx
import pytest


@pytest.fixture(scope="session")
def site(new_home):
    """The address of a real server, started as a user would."""
    command = [sys.executable, "-m", "wordsieve", "serve", "--port", "0"]
    environment = os.environ | {"WORDSIEVE_HOME": str(new_home())}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        yield server.stdout.readline().split()[2].rstrip("/")
        server.terminate()


@pytest.fixture(scope="session")
def client(site):
    with httpx.Client(base_url=site, timeout=120, trust_env=False) as client:
        client.post("/api/suggest", json={"words": "classic", "rows": ["crane:BBBBB"]})  # compile
        yield client
