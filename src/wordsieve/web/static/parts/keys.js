// The keys on the screen.

import { button, h } from "../core/dom.js";
import { colourName } from "./tiles.js";

const MOST_KEYS_BESIDE_ENTER = 9;

/** The keys to show until Python has said which the game has. */
export const USUAL_KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"].map((line) =>
  Array.from(line, (letter) => ({ letter, label: letter.toUpperCase(), tile: null })),
);

/** Lines of keys. The word box serves a real keyboard, so these never take the focus. */
export function keyLines(keyboard, { type, erase, enter }) {
  const key = (kind, label, press, name) =>
    button(`key.${kind}`, label, press, { tabindex: -1, "aria-label": name });
  const letterKey = ({ letter, label, tile }) =>
    key(tile ?? "", label, () => type(letter), tile ? `${letter}, ${colourName(tile)}` : letter);
  const lines = keyboard.map((line) => line.map(letterKey));
  if (lines.at(-1)?.length > MOST_KEYS_BESIDE_ENTER) lines.push([]);
  lines.at(-1)?.unshift(key("wide", "Enter", enter));
  lines.at(-1)?.push(key("wide", "⌫", erase, "Delete"));
  return lines.map((line) => h("", {}, line));
}
