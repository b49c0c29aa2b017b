// Files on their way between the player's device and Python.

import { h } from "../core/dom.js";

const DOWNLOAD_MS = 60_000;
const SHARED_CACHE = "wordsieve-shared";

/**
 * A file as routes take it: Python, not the browser, works out its encoding.
 * @param {File} file
 * @returns {Promise<{name: string, base64: string}>}
 */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    const base64 = () => String(reader.result).split(",")[1] ?? "";
    reader.onload = () => resolve({ name: file.name, base64: base64() });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** What the service worker has kept from the phone's share sheet, if anything. It comes only once. */
export async function takeShared(key) {
  try {
    if (!(await caches.has(SHARED_CACHE))) return undefined;
    const cache = await caches.open(SHARED_CACHE);
    const shared = await (await cache.match(key))?.blob();
    await cache.delete(key);
    return shared;
  } catch {
    return undefined; // a private window may have no caches
  }
}

/** Save some text as a file. */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
