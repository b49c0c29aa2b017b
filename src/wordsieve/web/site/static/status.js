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

export const clearStatus = () => fill(strip);

/** Show a message until it is dismissed, with a button if it has a `label`. */
export function showStatus(text, label = "", action = () => {}) {
  const act = () => {
    clearStatus();
    action();
  };
  const buttons = [label && button("", label, act), button("quiet", "Dismiss", clearStatus)];
  fill(strip, h("span", { role: "alert" }, text), buttons);
}
