// Files and copied text, on their way between the player's device and the page.

import { announce, button, h } from "../core/dom.js";

const DOWNLOAD_MS = 60_000;
const SHARED_CACHE = "wordsieve-shared";
const BY_HAND = "The text is selected. Press Ctrl+C or ⌘C, or hold it and choose Copy.";

/** A control that gives `use` the files that are chosen, even the same ones again. */
export function filePicker(properties, use) {
  const picker = h("input", { type: "file", ...properties });
  picker.addEventListener("change", () => {
    const files = [...picker.files];
    picker.value = "";
    if (files.length) use(files);
  });
  return picker;
}

/** @returns {Promise<string>} */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${blob.name ?? "The file"} cannot be read.`));
    reader.readAsDataURL(blob);
  });
}

/** Files as routes take them: Python, not the browser, works out their encoding. */
export function uploads(files, megabytes, remedy = "") {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > megabytes * 1e6) throw new Error(`That is over ${megabytes} MB. ${remedy}`);
  return Promise.all(
    files.map(async (file) => ({ name: file.name, base64: await base64Of(file) })),
  );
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

/** A button that copies an element's text, and what to do if it cannot. Plain HTTP has no clipboard. */
export function copier(source) {
  const help = h("p.notice", { role: "status", hidden: true }, BY_HAND);
  const copy = button("", "Copy", async () => {
    help.hidden = await tryToCopy(source);
    copy.textContent = help.hidden ? "Copied" : "Copy";
    announce(help.hidden ? "Copied" : BY_HAND);
  });
  return { copy, help };
}

async function tryToCopy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    getSelection()?.selectAllChildren(source);
    return Boolean(document.execCommand?.("copy"));
  }
}
