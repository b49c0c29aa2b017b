// Drawing rows of tiles. Which colours they have is the server's business.

import { h } from "./dom.js";

const COLOURS = { G: "green", Y: "yellow", B: "grey" };
const COLOUR_BLIND = { G: "orange", Y: "blue" };
const segmenter = new Intl.Segmenter();
let capitals = new Map();

export const isColourBlind = () => "colourBlind" in document.documentElement.dataset;
export const colourName = (tile) => (isColourBlind() ? COLOUR_BLIND : COLOURS)[tile] ?? "grey";
export const lettersOf = (word) => Array.from(segmenter.segment(word), (part) => part.segment);

/** Take capitals from the server's keyboard, which knows that Turkish i is İ. */
export function learnCapitals(keyboard) {
  capitals = new Map(keyboard.flat().map((key) => [key.letter, key.label]));
}

export function capital(letter) {
  const upper = capitals.get(letter) ?? letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
}

export const shout = (word) => lettersOf(word).map(capital).join("");

const colourClass = (tile) => (tile in COLOURS ? tile : "B");

/** A row to look at. `size` is "small", "medium" or "". Tiles that differ from `before` are marked. */
export function tiles(word, colours, size = "", before = colours) {
  const letters = lettersOf(word);
  const label = letters.map((letter, at) => `${letter} ${colourName(colours[at])}`).join(", ");
  return h(
    `span.tiles.${size}`,
    { role: "img", dir: "auto", "aria-label": `${word}: ${label}` },
    letters.map((letter, at) => h(`span.tile.${colourClass(colours[at])}.${colours[at] === before[at] ? "" : "changed"}`, {}, capital(letter))),
  );
}

/** A row whose tiles are buttons. */
export function tappableTiles(word, colours, rowNumber, tap) {
  const buttons = lettersOf(word).map((letter, at) =>
    h(
      `button.tile.${colourClass(colours[at])}`,
      {
        type: "button",
        "data-key": `tile ${rowNumber} ${at}`,
        "aria-label": `Row ${rowNumber}, tile ${at + 1}: ${letter}, ${colourName(colours[at])}`,
        onclick: () => tap(at),
      },
      capital(letter),
    ),
  );
  const onkeydown = ({ key, target }) =>
    ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
  return h(".tiles", { role: "group", dir: "auto", onkeydown, "aria-label": `Row ${rowNumber}: ${word}` }, buttons);
}

/** An unplayed row, with whatever has been typed so far. */
export function blankTiles(length, text = "") {
  const letters = lettersOf(text);
  const cells = Array.from({ length }, (_, at) => h("span.tile.blank", {}, capital(letters[at] ?? "")));
  return h(".tiles", { "aria-hidden": "true", dir: "auto" }, cells);
}
