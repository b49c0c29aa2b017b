// A review's cards, which Review and Play share.

import { card, h, notice } from "../core/dom.js";
import { counted, number, percent, shout } from "../core/format.js";
import { inPalette } from "../core/look.js";
import { copier } from "./copy.js";
import { tiles } from "./tiles.js";

const TOP_SCORE = 99;

/** `extras` go in the first card. A game that is not over is neither won nor lost, nor shared. */
export function reviewCards(review, ...extras) {
  const solver = review.solver.map((row) => tiles(row.guess, row.tiles, "medium"));
  return [
    card(
      h(".line.spread", {}, h("h2", {}, ending(review)), h("span.soft", {}, review.title)),
      scores(review, "large"),
      review.notices.map(notice),
      extras,
    ),
    review.turns.map(turnCard),
    h(
      ".pair",
      {},
      card(h("h3", {}, "The solver's game"), h(".options", {}, solver)),
      review.finished && shareCard(review.share),
    ),
  ];
}

function ending(review) {
  const { won, turns, answer } = review;
  if (won) return `Solved in ${turns.length}`;
  if (review.finished) return `Lost to ${shout(answer)}`;
  return `Unfinished after ${counted(turns.length, "guess", "guesses")}`;
}

function scores({ skill, luck }, size = "") {
  const score = (name, value, colour) =>
    h(
      ".score",
      { "data-score": name.toLowerCase() },
      h("span.soft", {}, name),
      value === null ? h("span.soft", {}, " not scored") : h("strong", {}, value),
      h(".meter", {}, h(`.${colour}`, { css: { width: `${(100 * (value ?? 0)) / TOP_SCORE}%` } })),
    );
  return h(`.scores.${size}`, {}, score("Skill", skill, "G"), score("Luck", luck, "Y"));
}

function turnCard(turn, index) {
  const risk = turn.risk >= 0.001 ? `, and a ${percent(turn.risk)} greater chance of losing` : "";
  const verdict =
    turn.best === turn.guess
      ? "No guess was better."
      : [
          "Best was ",
          h("strong", {}, shout(turn.best)),
          `: yours cost ${turn.cost < 0.005 ? "under 0.01" : turn.cost.toFixed(2)} guesses${risk}.`,
        ];
  return h(
    "section.card",
    { "aria-label": `Turn ${index + 1}` },
    h(
      ".line.spread",
      {},
      tiles(turn.guess, turn.tiles, "medium"),
      h("span.soft", {}, `${number(turn.before)} → ${counted(turn.remaining, "word")}`),
    ),
    scores(turn),
    turn.groups.length > 1 && groupChart(turn),
    h("p", {}, verdict),
    Boolean(turn.standing) && h("p.soft", {}, turn.standing),
    turn.ignored.length > 0 && notice(`It could not win: the answer ${turn.ignored.join(", ")}.`),
  );
}

/** A bar for each group that the guess made, with the answer's own picked out. */
function groupChart({ groups, remaining, bits_expected, bits_gained }) {
  const mine = groups.indexOf(remaining);
  const bars = groups.map((size, at) =>
    h(`.${at === mine ? "mine" : ""}`, { css: { height: `${(100 * size) / groups[0]}%` } }),
  );
  const caption =
    `${counted(groups.length, "group")}, the largest of ${number(groups[0])}; the answer's had ` +
    `${number(remaining)}. Expected ${bits_expected.toFixed(1)} bits, gained ${bits_gained.toFixed(1)}.`;
  return h(
    "figure",
    {},
    h(`.sizes.${groups.length > 80 ? "dense" : ""}`, { "aria-hidden": "true" }, bars),
    h("figcaption.soft", {}, caption),
  );
}

function shareCard(text) {
  const grid = h("pre.share", {}, inPalette(text));
  const { copy, help } = copier(grid);
  return card(h(".line.spread", {}, h("h3", {}, "Share it, spoiler-free"), copy), help, grid);
}
