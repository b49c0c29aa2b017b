// What to say when no word fits the rows, or only unlikely ones do.

import { announce, button, h, notice } from "../core/dom.js";
import { percent, sentence } from "../core/format.js";
import { inPalette } from "../core/look.js";
import { tiles } from "./tiles.js";

/** Half a row's colours often fit nothing, which casts no doubt yet on the rows above it. */
export function nothingFits({ corrections, notices }, context) {
  const { isColouring, accept, sheet } = context;
  const fixes = corrections.filter((fix) => !isColouring || fix.row === sheet.guesses.length);
  announce("No word fits.");
  return [
    h("h2", {}, "No word fits"),
    isColouring && button("", "These colours are right", accept),
    isColouring && h("p.soft.whole", {}, `Go on colouring row ${sheet.guesses.length}.`),
    correctionList("Was a tile mistyped?", fixes, context),
    !isColouring && notices.map(notice),
  ];
}

export function doubts({ corrections }, context) {
  const heading = `${context.fits ? "Only unlikely words fit. " : ""}Was a tile mistyped?`;
  return correctionList(heading, corrections, context);
}

function correctionList(heading, fixes, { sheet, recolour }) {
  const option = ({ board, row, tiles: colours, also, message, p }) => {
    const changes = [[row, colours], ...also].map(([n, now]) => [board - 1, n - 1, now]);
    const text = sheet.boards.length > 1 ? `board ${board}, ${message}` : message;
    return h(
      "button.option.line",
      { type: "button", onclick: () => recolour(changes) },
      changes.map(([at, turn, now]) =>
        tiles(sheet.guesses[turn], now, "small", sheet.boards[at].tiles[turn]),
      ),
      h("span.message", {}, inPalette(sentence(text))),
      h("span.soft", {}, percent(p)),
    );
  };
  const isOffered = fixes.length > 0 && recolour;
  return isOffered && h(".options.whole", {}, h("h3", {}, heading), fixes.map(option));
}
