// Copying text, with or without the clipboard API, which plain HTTP lacks.

import { announce, button, h } from "../core/dom.js";

const BY_HAND = "The text is selected. Press Ctrl+C or ⌘C, or hold it and choose Copy.";

/** A button that copies an element's text, and a line that says what to do if it cannot. */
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
