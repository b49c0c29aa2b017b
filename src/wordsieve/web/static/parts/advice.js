// The advice beside the board. Its lead is one short card, which a phone shows just under the rows.

import { announce, button, card, h, notice } from "../core/dom.js";
import { capital, counted, lettersOf, number, percent, sentence, shout } from "../core/format.js";
import { inPalette } from "../core/look.js";
import { suggestionTable } from "./suggestions.js";
import { tiles } from "./tiles.js";

/**
 * @typedef {object} Context What the advice is for, and what a player can do with it.
 * @property {import("../core/view.js").View} view
 * @property {{rows: string[]}} position
 * @property {string[]} notices About the words, whatever the rows.
 * @property {HTMLElement | false} ending What to offer once the guesses have run out.
 * @property {number} level How many hints have been taken. Infinite unless spoilers are hidden.
 * @property {boolean} isColouring Whether the last row may be only half coloured.
 * @property {() => void} accept Says that it is not.
 * @property {(word: string) => void} play
 * @property {(candidates: number) => void} list
 * @property {(changes: [number, string][]) => void} recolour
 */

const MORE_CANDIDATES = 8;

export const lead = (...children) => h("section.card.lead", {}, children);

/** @param {Context} context */
export function adviceCards(advice, context) {
  const footnote = context.notices.length > 0 && h("p.soft", {}, context.notices.join(" "));
  if (!advice.remaining) return [nothingFits(advice, context), footnote];
  const [best] = advice.suggestions;
  const heading = `${counted(advice.remaining, "word")} left`;
  if (context.level < 3) {
    const more = () => context.view.go({ level: context.level + 1 }, { replace: true });
    const hint = `The best guess starts with ${capital(lettersOf(best.word)[0])}.`;
    return lead(
      h("h2", {}, heading),
      button("", "Give me a hint", more),
      context.level > 0 && notice(hint),
    );
  }
  announce(`${heading}. Best guess: ${best.word}.`);
  const exact = h("span.badge", { title: "A complete search found no better guess." }, "Exact");
  const doubts = corrections(advice, context);
  return [
    lead(
      h(".line", {}, h("h2", {}, heading), best.exact && exact),
      button("primary.glance", `Try ${shout(best.word)}`, () => context.play(best.word)),
      doubts.length > 0 &&
        correctionList("Only unlikely words fit. Was a tile mistyped?", doubts, context),
    ),
    h(
      "section.card.ranking",
      {},
      advice.notices.map(notice),
      context.ending,
      suggestionTable(advice.suggestions, context),
    ),
    candidateCard(advice, context),
    footnote,
  ];
}

function nothingFits(advice, context) {
  const { isColouring, accept, position } = context;
  const fixes = corrections(advice, context);
  announce("No word fits.");
  return lead(
    h("h2", {}, "No word fits"),
    isColouring && button("", "These colours are right", accept),
    isColouring && h("p.soft.whole", {}, `Go on colouring row ${position.rows.length}.`),
    fixes.length > 0 && correctionList("Was a tile mistyped?", fixes, context),
    !isColouring && advice.notices.filter((text) => !text.startsWith("No word fits")).map(notice),
  );
}

/** A row that is still being coloured casts no doubt on the rows above it. */
function corrections(advice, { isColouring, position }) {
  return advice.corrections.filter((fix) => !isColouring || fix.row === position.rows.length);
}

function correctionList(heading, fixes, { position, recolour }) {
  const option = (fix) => {
    const changes = [[fix.row, fix.tiles], ...fix.also];
    const changed = ([row, colours]) => {
      const [word, typed] = position.rows[row - 1].split(":");
      return tiles(word, colours, "small", typed);
    };
    return h(
      "button.option",
      { type: "button", onclick: () => recolour(changes) },
      changes.map(changed),
      h("span.message", {}, inPalette(sentence(fix.message))),
      h("span.soft", {}, percent(fix.p)),
    );
  };
  return h(".options.whole", {}, h("h3", {}, heading), fixes.map(option));
}

function candidateCard({ candidates, remaining }, { play, list }) {
  const isEven = candidates[0].p === candidates.at(-1).p && remaining === candidates.length;
  const chip = ({ word, p }) => {
    const label = [h("bdi", {}, word), !isEven && h("span.soft", {}, percent(p))];
    return h(
      "li",
      {},
      button("", label, () => play(word), { "data-key": word }),
    );
  };
  const next = Math.min(candidates.length * MORE_CANDIDATES, remaining);
  const label = next === remaining ? `Show all ${number(next)}` : "Show more";
  return card(
    h("h3", {}, isEven ? "Possible answers" : "Likeliest answers"),
    h("ul.chips", {}, candidates.map(chip)),
    next > candidates.length &&
      h(
        ".line",
        {},
        button("quiet", label, () => list(next), { "data-key": "more" }),
      ),
  );
}
