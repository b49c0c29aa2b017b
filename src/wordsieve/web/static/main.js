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

/** A tab leads back to where its view was left, unless the settings have since made that void. */
function tab(name, state) {
  const fresh = { view: name, ...shared(state) };
  const last = lastVisit.get(name);
  const binding = name === "play" ? Object.keys(shared(state)) : ["language", "length"];
  const href = link(last && binding.every((key) => last[key] === state[key]) ? { ...last, ...fresh } : fresh);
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

function toggleSettings() {
  element("settings").hidden = !element("settings").hidden;
  element("open-settings").setAttribute("aria-expanded", String(!element("settings").hidden));
  element("open-settings").focus();
}

element("open-settings").addEventListener("click", toggleSettings);

// Typing anywhere goes to the word box. Enter stays with a control that has a use for it.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (key === "Escape" && !element("settings").hidden) toggleSettings();
  if (ctrlKey || metaKey || target.matches("input:not([type=checkbox]), textarea, select")) return;
  const isSpareEnter = key === "Enter" && (target.matches(".tile") ? shown.input?.value : !target.matches("a, button, summary"));
  if (/^(\p{L}|Backspace)$/u.test(key) || isSpareEnter) shown.input?.focus();
});
addEventListener("hashchange", show);
addEventListener("navigated", show);
show();
