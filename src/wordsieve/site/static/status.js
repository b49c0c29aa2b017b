// The strip that tells of the engine: how far it has loaded, that it failed, or that there is a newer one.

import { button, fill, h } from "../core/dom.js";

// Starting Python takes the rest of the bar, after the download.
const DOWNLOAD_SHARE = 0.9;

const bar = h("progress", { max: 1, "aria-label": "Loading the engine" });
const loading = h("span.soft", {}, "Loading the engine. You can type meanwhile.");
const strip = h("section.site-status", { "aria-label": "Engine" });
document.body.append(strip);

/** @param {number} share How much of the download is done, from 0 to 1. */
export function showProgress(share) {
  bar.value = share * DOWNLOAD_SHARE;
  if (!bar.isConnected) fill(strip, loading, bar);
}

function say(text, label, action) {
  const dismiss = button("quiet", "Dismiss", () => fill(strip));
  fill(strip, h("span", { role: "alert" }, text), label && button("", label, action), dismiss);
}

/** @param {string} [failure] Why the browser stores nothing, if it does not. */
export function showReady(failure) {
  if (failure) say("This browser lets the page store nothing, so it will keep no journal.");
  else fill(strip);
}

export function showFailure(reason, retry) {
  console.error(reason);
  const cause = navigator.onLine
    ? "It needs a working connection once."
    : "You are offline, and it needs a connection once.";
  say(`The engine is not running. ${cause}`, "Try again", retry);
}

/** @param {string[]} features */
export function showLacking(features) {
  const floor = "It needs Safari 16.4, Chrome 112 or Firefox 128, and Safari's Lockdown Mode off.";
  say(`The engine cannot run, since this browser lacks ${features.join(" and ")}. ${floor}`);
}

export function showTip(text, label, action) {
  say(text, label, () => {
    fill(strip);
    action();
  });
}

export function showUpdate(install) {
  say("A newer version is ready.", "Reload", install);
}
