// The strip that tells of the engine: how far it has loaded, that it failed, or that the service
// worker has fetched the whole of a newer version.

import { button, fill, h } from "../core/dom.js";

// Starting Python takes the rest of the bar, after the download.
const DOWNLOAD_SHARE = 0.9;

const bar = h("progress", { max: 1, "aria-label": "Loading the engine" });
const loading = h("span.soft", "Loading the engine. You can type meanwhile.");
const strip = h("section.site-status.line.unbroken.optional", { "aria-label": "Engine" });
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

let isWatching = false;

/** @param {ServiceWorker | null} newer */
function offer(newer) {
  const { serviceWorker } = navigator;
  if (newer?.state !== "installed" || !serviceWorker.controller) return;
  showStatus("A newer version is ready.", "Reload", () => {
    // Another tab may have taken the update already.
    if (newer.state !== "installed") return location.reload();
    serviceWorker.addEventListener("controllerchange", () => location.reload());
    newer.postMessage("take over");
  });
}

/** Called once the engine is in, so that its files are not downloaded twice at once. */
export async function keepOffline() {
  if (isWatching) return;
  isWatching = true;
  // There are no service workers over plain HTTP, or in some private windows.
  const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  if (!registration) return;
  const watch = () => {
    const newer = registration.installing;
    newer?.addEventListener("statechange", () => offer(newer));
  };
  registration.addEventListener("updatefound", watch);
  watch();
  offer(registration.waiting);
  // An app on a home screen is rarely loaded afresh, so it looks whenever it comes to the front.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
