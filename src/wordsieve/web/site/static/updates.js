// Installs the service worker, and offers each newer version once all of it has arrived.

import { showStatus } from "./status.js";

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
