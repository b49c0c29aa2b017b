"""What a player does on the page, and a connection that tests can spoil."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONES = {"small": (320, 568), "short": (375, 553), "sideways": (568, 320)}

# Stands between the page and whichever transport it has. A held reply is handed over even if its
# request has been aborted, as the worst of transports would.
_TRANSPORT = """
import { send as real } from "./transport.js?real";
const net = (globalThis.net = { log: [], held: [], rules: RULES });
export async function send(route, body, signal) {
  net.log.push({ route, body, signal });
  const rule = net.rules[route];
  if (rule === "fail") throw new Error("The connection is down.");
  if (rule !== "hold") return real(route, body, signal);
  const [reply] = await Promise.all([real(route, body), new Promise((go) => net.held.push(go))]);
  return reply;
}
"""


class Network:
    def __init__(self, page):
        self._page, self._rules = page, {}
        page.route("**/static/transport.js", self._serve)

    def _serve(self, route):
        script = _TRANSPORT.replace("RULES", json.dumps(self._rules))
        route.fulfill(body=script, content_type="text/javascript")

    def _set(self, rules):
        self._rules = rules
        self._page.evaluate("rules => globalThis.net && (net.rules = rules)", rules)

    def hold(self, *routes):
        """Keep back the replies of some routes."""
        self._set(self._rules | dict.fromkeys(routes, "hold"))

    def fail(self, *routes):
        self._set(self._rules | dict.fromkeys(routes, "fail"))

    def mend(self):
        """Let new requests through. Those that are held stay so."""
        self._set({})

    def release(self):
        self.mend()
        self._page.evaluate("net.held.splice(0).forEach((go) => go())")

    def wait_until_held(self):
        self._page.wait_for_function("() => globalThis.net?.held.length > 0")

    def requests(self, route):
        """The bodies sent to a route, each with whether it was then `aborted`."""
        return self._page.evaluate(
            """route => net.log.filter((sent) => sent.route === route)
                .map(({ body, signal }) => ({ ...body, aborted: signal?.aborted }))""",
            route,
        )


def visit(page, address, size=None):
    """Open an address such as "solve?words=classic", and wait for its replies."""
    if size:
        page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(f"./#{address}")
    settle(page)


def settle(page):
    expect(page.locator("nav [aria-current]")).to_be_attached()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def box(page):
    return page.get_by_label("Your guess", exact=True)


def enter(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    """Press a button by keyboard, which the guard against double clicks never holds back."""
    button(page, name).press("Enter")


def tile(page, row, place):
    return page.get_by_label(f"Row {row}, tile {place}:")


def heading(page, text):
    return page.get_by_role("heading", name=text, exact=True)


def open_tab(page, title):
    link = page.get_by_role("navigation").get_by_text(title, exact=True)
    if not link.is_visible():
        press(page, "More")
    link.press("Enter")
    expect(link).to_have_attribute("aria-current", "page")


def setting(page, label):
    """A control of Settings, which is opened if need be."""
    panel = page.locator("#settings")
    if not panel.is_visible():
        press(page, "Settings")
    return panel.get_by_label(label)


def violations(page):
    """What axe-core finds wrong with the page as it is."""
    settle(page)
    found = Axe().run(page).response["violations"]
    return [(rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]]
