// The theme and the palette, which all views share. first-paint.js restores them.

import { store } from "./storage.js";

export const look = document.documentElement.dataset;

/** @param {"theme" | "colourBlind"} name */
export function setLook(name, value) {
  store(name, value);
  if (value) look[name] = value;
  else delete look[name];
}

export const isColourBlind = () => "colourBlind" in look;

/** Text with the colours named as the player sees them. A quoted guess is in capitals, and stays. */
export function inPalette(text) {
  if (!isColourBlind()) return text;
  return text
    .replace(/\bgreen(?=s?\b)|🟩/gu, (found) => (found === "green" ? "orange" : "🟧"))
    .replace(/\byellow(?=s?\b)|🟨/gu, (found) => (found === "yellow" ? "blue" : "🟦"));
}
