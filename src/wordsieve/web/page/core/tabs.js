// The tabs. Each leads back to where its view was left.

import { link, pick } from "./address.js";
import { button, fill, h } from "./dom.js";

/** @import {View} from "./view.js" */

// A narrow screen has room for so many, and keeps the others under "More".
const ALWAYS_SHOWN = 4;

/**
 * @param {View[]} offered
 * @param {View} shown
 */
export function drawTabs(nav, offered, shown) {
  const views = offered.filter((view) => !view.definition.tab);
  const tabs = views.map((view) => tab(view, shown));
  const others = tabs.splice(ALWAYS_SHOWN);
  const isAmongOthers = views.indexOf(shown) >= ALWAYS_SHOWN;
  const wasOpen = nav.querySelector("[aria-expanded=true]") !== null;
  const more = button(`more.${isAmongOthers ? "current" : ""}`, "More", toggle, {
    "aria-expanded": String(wasOpen),
  });
  function toggle() {
    more.ariaExpanded = String(more.ariaExpanded !== "true");
  }
  fill(nav, tabs, others.length > 0 && [more, h(".others", {}, others)]);
}

/** Close the list under "More". */
export function closeTabs(nav) {
  nav.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
}

/** A view that has never been opened starts with the words and rules of the one that is shown. */
function tab(view, shown) {
  const { name, title, settings } = view.definition;
  const href = link(name, view.isNew ? pick(shown.shared, settings) : view.state);
  const isCurrent = name === (shown.definition.tab ?? shown.definition.name);
  return h("a", { href, "data-key": name, "aria-current": isCurrent && "page" }, title);
}
