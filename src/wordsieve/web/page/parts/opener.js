// An opener's total, and its card of second words.

import { button, h, titleLine } from "../core/dom.js";
import { countOf, number, shout } from "../core/format.js";
import { tiles } from "./tiles.js";

const LEARNABLE = 12;

/** What the opener takes with any second word. */
export function openerTotal({ opener, optimum, answers, title, standing }) {
  const mean = (optimum / answers).toFixed(4);
  return [
    h(
      "p",
      {},
      h("strong", {}, shout(opener)),
      ` takes ${mean} guesses a game with best play, or ${number(optimum)} in all.`,
    ),
    h("p.soft", {}, `${title}. `, standing),
  ];
}

/** Each second word with its tiles. The word that has the most needs none. */
export function openerCard({ opener, card, singles, otherwise, summary, title }) {
  const words = [...new Set(card.map((line) => line.guess))];
  const isLearnable = words.length <= LEARNABLE;
  const heading = `${shout(opener)}, then one of ${countOf(words.length, "word")}`;
  const rows = (lines) =>
    lines
      .toSorted((one, other) => one.tiles.localeCompare(other.tiles))
      .map((line) =>
        h("span", {}, tiles(opener, line.tiles, "small"), !isLearnable && shout(line.guess)),
      );
  const block = (label, lines) =>
    lines.length > 0 && h("", {}, h("h4", {}, label), h(".patterns.line", {}, rows(lines)));
  const linesOf = (word) => card.filter((line) => line.guess === word);
  const blockOf = (word) => word !== otherwise && block(`Play ${shout(word)} after`, linesOf(word));
  return h(
    ".opener-card",
    {},
    titleLine("h3", heading, button("quiet", "Print", print)),
    isLearnable ? words.map(blockOf) : block("Play the word beside your tiles", card),
    block("Play the one word that fits after", singles),
    isLearnable && otherwise && h("h4", {}, `Play ${shout(otherwise)} after anything else`),
    h("p.soft", {}, `${summary} ${title}.`),
  );
}
