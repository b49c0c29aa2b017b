// Shows the view that the address names, whenever the address changes.

import { current, link, shared } from "./address.js";
import { call } from "./api.js";
import { compareView } from "./compare.js";
import { fill, h } from "./dom.js";
import { playView } from "./play.js";
import { reviewView } from "./review.js";
import { drawSettings, restoreLook } from "./settings.js";
import { solveView } from "./solve.js";

const VIEWS = new Map(Object.entries({ solve: solveView, play: playView, review: reviewView, compare: compareView }));
const element = (id) => document.getElementById(id);
const titleOf = (name) => name[0].toUpperCase() + name.slice(1);

restoreLook();
const options = await call("options").catch(() => ({ strategies: [], languages: [] }));
const lastVisit = new Map();
let shown = null;
let requests = new AbortController();

/** A tab leads back to where its view was left, unless the words or rules have changed since. */
function tab(name, state) {
  const fresh = { view: name, ...shared(state) };
  const last = lastVisit.get(name);
  const href = link(last && link({ view: name, ...shared(last) }) === link(fresh) ? last : fresh);
  return h("a", { href, "data-key": name, "aria-current": name === shown.name && "page" }, titleOf(name));
}

function show() {
  requests.abort();
  requests = new AbortController();
  const state = current();
  const name = VIEWS.has(state.view) ? state.view : "solve";
  if (shown?.name !== name) {
    shown = { name, ...VIEWS.get(name)(options) };
    fill(element("view"), shown.element);
    document.title = `${titleOf(name)} · wordsieve`;
  }
  lastVisit.set(name, state);
  fill(element("views"), [...VIEWS.keys()].map((other) => tab(other, state)));
  drawSettings(element("settings"), state, options);
  shown.show(state, requests.signal);
}

element("open-settings").addEventListener("click", (event) => {
  element("settings").hidden = !element("settings").hidden;
  event.currentTarget.setAttribute("aria-expanded", String(!element("settings").hidden));
});

// A letter typed anywhere goes to the word box.
addEventListener("keydown", (event) => {
  const isLetter = /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (isLetter && !event.target.matches("input:not([type=checkbox]), textarea, select")) shown.input?.focus();
});
addEventListener("hashchange", show);
addEventListener("navigated", show);
show();
