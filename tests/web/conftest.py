import os
import shutil
import subprocess
import sys

import httpx
import pytest
from clock.sitecustomize import TODAY
from playwright.sync_api import expect, sync_playwright
from web.browsing import Network, set_day
from web.static_site import static_folder, static_url  # noqa: F401

expect.set_options(timeout=60_000)

# Drawing its own window, which nobody sees, would take Chromium over a third of each test's time.
FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=SpareRendererForSitePerProcess,InitialWebUI,PreloadTopChromeWebUI,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]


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


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(
    params=["served", pytest.param("static", marks=[pytest.mark.site, pytest.mark.slow])]
)
def page_url(request):
    """Where the page is, ending in a slash: on the server, and on the static site."""
    if request.param == "static":
        return request.getfixturevalue("static_url")
    request.getfixturevalue("client")
    return f"{request.getfixturevalue('site')}/"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test in a browser is long. One that needs the server is not run on the static site."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.long)
    items[:] = [item for item in items if not all(map(item.get_closest_marker, ("server", "site")))]


@pytest.fixture
def page(browser, page_url):
    """A page that must raise no script error, and ask nothing of any other host."""
    page = browser.new_page(base_url=page_url, service_workers="block")
    page.set_default_timeout(60_000)
    set_day(page, TODAY)
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((page_url, "blob:", "data:"))] == []


@pytest.fixture
def network(page):
    """Delays, fails and lists the page's requests."""
    return Network(page)
