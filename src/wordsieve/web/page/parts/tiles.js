// Drawing rows of tiles. Which colours they have is Python's business, or the player's.

import { h } from "../core/dom.js";
import { capital, inPalette, lettersOf } from "../core/format.js";

/** Stands for a tile that the player has yet to colour. */
export const UNCOLOURED = "?";

const COLOURS = { G: "green", Y: "yellow", B: "grey", [UNCOLOURED]: "not coloured" };

export const colourName = (tile) => inPalette(COLOURS[tile] ?? "grey");

const colourClass = (tile) => (tile === UNCOLOURED ? "blank" : tile in COLOURS ? tile : "B");

/** A row to look at. `size` is "small", "medium" or "". Tiles that differ from `before` are marked. */
export function tiles(word, colours, size = "", before = colours) {
  const letters = lettersOf(word);
  const label = letters.map((letter, at) => `${letter} ${colourName(colours[at])}`).join(", ");
  const tile = (letter, at) => {
    const mark = colours[at] === before[at] ? "" : "changed";
    return h(`span.tile.${colourClass(colours[at])}.${mark}`, capital(letter));
  };
  const properties = { role: "img", dir: "auto", "aria-label": `${word}: ${label}` };
  return h(`span.tiles.${size}`, properties, letters.map(tile));
}

/** A row whose tiles are buttons. `tap` gets a tile's index. */
export function tappableTiles(word, colours, rowNumber, tap) {
  const tile = (letter, at) =>
    h(
      `button.tile.${colourClass(colours[at])}`,
      {
        type: "button",
        "data-key": `tile ${rowNumber} ${at}`,
        "aria-label": `Row ${rowNumber}, tile ${at + 1}: ${letter}, ${colourName(colours[at])}`,
        onclick: () => tap(at),
      },
      capital(letter),
    );
  const onkeydown = ({ key, target }) =>
    ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
  const label = `Row ${rowNumber}: ${word}`;
  const properties = { role: "group", dir: "auto", onkeydown, "aria-label": label };
  return h(".tiles", properties, lettersOf(word).map(tile));
}

/** An unplayed row, with whatever has been typed so far. */
export function blankTiles(length, text = "") {
  const letters = lettersOf(text);
  const tile = (_, at) => h("span.tile.blank", capital(letters[at] ?? ""));
  return h(".tiles", { "aria-hidden": "true", dir: "auto" }, Array.from({ length }, tile));
}

/** The colour that a tap gives a tile. */
export const nextColour = (tile) => ({ Y: "G", G: "B" })[tile] ?? "Y";

/** Tiles as the squares of a shared grid. */
export const squares = (colours) =>
  Array.from(colours, (tile) => ({ G: "🟩", Y: "🟨" })[tile] ?? "⬛").join("");
