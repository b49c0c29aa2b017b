// What to say when no word fits the rows, or only unlikely ones do.

import { announce, button, h, notice } from "../core/dom.js";
import { percent, sentence } from "../core/format.js";
import { inPalette } from "../core/look.js";
import { tiles } from "./tiles.js";

export function nothingFits({ corrections, notices }, context) {
  const { isColouring, accept, position } = context;
  announce("No word fits.");
  return [
    h("h2", {}, "No word fits"),
    isColouring && button("", "These colours are right", accept),
    isColouring && h("p.soft.whole", {}, `Go on colouring row ${position.rows.length}.`),
    correctionList("Was a tile mistyped?", corrections, context),
    !isColouring && notices.filter((text) => !text.startsWith("No word fits")).map(notice),
  ];
}

export function doubts({ corrections }, context) {
  return correctionList("Only unlikely words fit. Was a tile mistyped?", corrections, context);
}

/** A row that is still being coloured casts no doubt on the rows above it. */
function correctionList(heading, corrections, { position, isColouring, recolour }) {
  const fixes = corrections.filter((fix) => !isColouring || fix.row === position.rows.length);
  const changed = ([row, colours]) => {
    const [word, typed] = position.rows[row - 1].split(":");
    return tiles(word, colours, "small", typed);
  };
  const option = (fix) => {
    const changes = [[fix.row, fix.tiles], ...fix.also];
    return h(
      "button.option",
      { type: "button", onclick: () => recolour(changes) },
      changes.map(changed),
      h("span.message", {}, inPalette(sentence(fix.message))),
      h("span.soft", {}, percent(fix.p)),
    );
  };
  return fixes.length > 0 && h(".options.whole", {}, h("h3", {}, heading), fixes.map(option));
}
