"""The page that runs alone, in Firefox and in WebKit, the engine of Safari.

Neither needs a driver: a page of our own holds the site in a frame, and reports to the file server.
"""

import itertools
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote

import pytest
from web.alone import BAKED_HISTORY, hosted, positions

from wordsieve.nyt.history import store_days
from wordsieve.service import handle

pytestmark = [pytest.mark.site, pytest.mark.slow]

POSITIONS = list(itertools.islice(positions(), 3, 9))
DRIVER = """<!doctype html><iframe width="390" height="664"></iframe><script type="module">
const frame = document.querySelector("iframe");
const report = (value) => fetch(`report?${encodeURIComponent(JSON.stringify(value))}`);
const until = async (test) => { while (!test()) await new Promise((go) => setTimeout(go, 200)); };
const shows = (text) => frame.contentDocument.body?.textContent.includes(text);
const send = async (...asked) => {
  const script = frame.contentDocument.createElement("script");
  Object.assign(script, { type: "module", src: "../expose.js" });
  frame.contentDocument.head.append(script);
  await until(() => frame.contentWindow.send);
  return (await frame.contentWindow.send(...asked)).value;
};
try {
  frame.src = "site/";
  await until(() => shows("14,855 words left") || shows("The engine is not running"));
  if (!shows("14,855")) throw new Error("The engine did not start.");
  const advice = [];
  for (const body of POSITIONS) {
    advice.push((await send("suggest", body)).suggestions.map(({ word }) => word));
  }
  await send("journal-add", { share: "Wordle 930 1/6\\n" + "\\u{1F7E9}".repeat(5) });
  await until(() => frame.contentWindow.navigator.serviceWorker.controller);
  await fetch("again");
  frame.src = "site/?again#solve?rows=salet:BYBBY";
  await until(() => shows("154 words left"));
  await report({ advice, games: (await send("journal-list", {})).total });
} catch (error) {
  await report(String(error));
}
</script>""".replace("POSITIONS", json.dumps(POSITIONS))
EXPOSE = 'import { send } from "./site/static/transport.js"; globalThis.send = send;'


def firefox(profile):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    return [program, "--headless", "--no-remote", "--profile", profile]


def webkit(_):
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    if not found or not shutil.which("xvfb-run"):
        pytest.skip("Debian's webkit2gtk-driver and xvfb are not installed")
    return ["xvfb-run", "--auto-servernum", found[-1]]


@pytest.mark.parametrize("command", [firefox, webkit])
def test_it_advises_keeps_a_journal_and_then_needs_no_host(command, alone_folder, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    folder = shutil.copytree(alone_folder, tmp_path / "www" / "site").parent
    (folder / "index.html").write_text(DRIVER)
    (folder / "expose.js").write_text(EXPOSE)
    environment = os.environ | {"HOME": str(profile)}
    with hosted(folder) as host:
        arguments = [*command(profile), host.url]
        with subprocess.Popen(arguments, env=environment, start_new_session=True) as browser:
            try:
                while not (reports := [path for path in host.asked if "/report?" in path]):
                    assert browser.poll() is None
                    time.sleep(0.2)
            finally:
                os.killpg(browser.pid, signal.SIGTERM)

    store_days(BAKED_HISTORY)
    advice = [[s["word"] for s in handle("suggest", body)["suggestions"]] for body in POSITIONS]
    assert json.loads(unquote(reports[0].partition("?")[2])) == {"advice": advice, "games": 1}
    later = itertools.dropwhile(lambda path: not path.endswith("/again"), host.asked)
    assert {path.partition("/site/")[2] for path in later} <= {"", "service-worker.js"}
