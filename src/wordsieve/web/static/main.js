// Shows the view that the address names. Nothing waits for Python before it is drawn.

import { parse, picked } from "./core/address.js";
import { fill, guardDoubleClicks, h, reveal } from "./core/dom.js";
import { useCapitalsOf } from "./core/format.js";
import { Panel, abandon } from "./core/panel.js";
import { settingsOf } from "./core/settings.js";
import { closeTabs, drawTabs } from "./core/tabs.js";
import { View } from "./core/view.js";
import { VIEWS } from "./views.js";

const [main, nav, settingsPanel, settingsButton] = [
  "view",
  "views",
  "settings",
  "open-settings",
].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const options = { strategies: [], languages: [] };
const optionsPanel = new Panel(h(".options-status"));
const views = VIEWS.map((definition) => new View(definition, options, redraw));
const offered = () => views.filter((view) => view.definition.needs.every((r) => view.has(r)));
let shown = views[0];
let syncSettings = () => {};

function followAddress() {
  const { name, state } = parse(location.hash);
  const view = offered().find(({ definition }) => definition.name === name) ?? views[0];
  const isReturn = history.state?.isVisited && views.some((other) => other.isShown);
  const kept = isReturn ? picked(view.state, view.definition.sticky ?? []) : {};
  if (!view.isShown) switchTo(view);
  const isResumed = name ? name !== view.definition.name : Object.keys(state).length === 0;
  view.open(isResumed ? view.state : { ...state, ...kept }, { replace: true });
}

function switchTo(view) {
  if (shown.isShown) abandon(shown.drawing.element);
  shown.isShown = false;
  shown = view;
  view.isShown = true;
  const { children, sync } = settingsOf(view, toggleSettings);
  syncSettings = sync;
  fill(settingsPanel, children);
  showSettings(false);
  fill(main, optionsPanel.element, view.drawing.element);
  document.title = `${view.definition.title} · wordsieve`;
  scrollTo(0, 0);
}

function redraw(view) {
  drawTabs(nav, offered(), shown);
  if (view !== shown) return;
  useCapitalsOf(view.state.language);
  syncSettings();
  view.drawing.show(view.state);
}

function showSettings(isOpen) {
  settingsPanel.hidden = !isOpen;
  settingsButton.ariaExpanded = String(isOpen);
  if (isOpen) reveal(settingsPanel);
}

function toggleSettings() {
  showSettings(Boolean(settingsPanel.hidden));
  settingsButton.focus();
}

/** Typing anywhere goes to the word box. Enter stays with a control that has a use for it. */
function directKey({ key, target, ctrlKey, metaKey }) {
  if (key === "Escape") closeTabs(nav);
  if (key === "Escape" && !settingsPanel.hidden) toggleSettings();
  if (ctrlKey || metaKey || target.matches("input:not([type=checkbox]), textarea, select")) return;
  const isSpareEnter = key === "Enter" && !target.matches("a, button, summary");
  if (/^(\S|Backspace)$/u.test(key) || isSpareEnter) shown.drawing.input?.focus();
}

settingsButton.addEventListener("click", toggleSettings);
addEventListener("click", ({ target }) => target === nav.querySelector(".more") || closeTabs(nav));
addEventListener("keydown", /** @type {any} */ (directKey));
addEventListener("hashchange", followAddress);
guardDoubleClicks();
followAddress();
optionsPanel.load("options", undefined, (reply) => {
  Object.assign(options, reply);
  followAddress();
});
