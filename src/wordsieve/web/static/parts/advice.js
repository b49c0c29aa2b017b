// The advice beside the board. Its lead is one short card, which a phone shows just under the rows.

import { announce, button, card, h, notice } from "../core/dom.js";
import { counted, number, percent, shout } from "../core/format.js";
import { doubts, nothingFits } from "./corrections.js";
import { hintParts } from "./hints.js";
import { suggestionTable } from "./suggestions.js";

/**
 * @typedef {object} Context What the advice is for, and what a player can do with it.
 * @property {import("../core/view.js").View} view
 * @property {{rows: string[]}} position
 * @property {string[]} notices About the words, whatever the rows.
 * @property {HTMLElement | false} ending What to offer once the guesses have run out.
 * @property {boolean} fits Whether any word fits.
 * @property {boolean} isColouring Whether the last row may be only half coloured.
 * @property {() => void} accept Says that it is not.
 * @property {(word: string) => void} play
 * @property {(word: string) => void} ban
 * @property {number} listed How many candidates were asked for.
 * @property {(candidates: number) => void} list
 * @property {(changes: [number, string][]) => void} recolour
 */

const MORE_CANDIDATES = 8;

export const lead = (...children) => h("section.card.lead", {}, children);

/**
 * The cards for a reply of the suggest route, or of the hint route.
 * @param {Context} context
 */
export function adviceCards(reply, context) {
  const footnote = context.notices.length > 0 && h("p.soft", {}, context.notices.join(" "));
  if (!context.fits) return [lead(nothingFits(reply, context)), footnote];
  if (reply.hints) return [lead(hintParts(reply, context)), footnote];
  return [
    lead(summary(reply, context), doubts(reply, context), reply.notices.map(notice)),
    h(
      "section.card.ranking",
      {},
      reply.remark && notice(reply.remark),
      context.ending,
      suggestionTable(reply.suggestions, context),
    ),
    reply.candidates.length > 0 && candidateCard(reply, context),
    footnote,
  ];
}

function summary({ remaining, suggestions: [best] }, { play }) {
  const heading = `${counted(remaining, "word")} left`;
  announce(best ? `${heading}. Best guess: ${best.word}.` : heading);
  const exact = h("span.badge", { title: "A complete search found no better guess." }, "Exact");
  const label = best && [`Try ${shout(best.word)}`, !best.familiar && h("small", {}, " obscure")];
  return [
    h(".line", {}, h("h2", {}, heading), best?.exact && exact),
    best && button("primary.glance", label, () => play(best.word), { "data-key": "best" }),
  ];
}

function candidateCard({ candidates, remaining }, { play, list, listed }) {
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
    candidates.length === listed &&
      next > listed &&
      h(
        ".line",
        {},
        button("quiet", label, () => list(next), { "data-key": "more" }),
      ),
  );
}
