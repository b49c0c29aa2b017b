// Bars and tables of counts.

import { h } from "../core/dom.js";
import { capital, counted, number, percent, shout } from "../core/format.js";

const LIMIT = 6;
const LONG_GAME = 9;
const LOSSES_NAMED = 5;
const MOST_LETTERS = 60;

/** A bar that fills a share of its track. */
export function bar(share, colour = "G") {
  return h("", {}, share > 0 && h(`.bar.${colour}`, { css: { width: `${100 * share}%` } }));
}

/** One strategy's games, from the bench route. */
export function result({ results: [outcome], played }, summary) {
  const { strategy, games, wins, mean, failures } = outcome;
  const more = failures.length > LOSSES_NAMED ? " and more" : "";
  const lost = failures.slice(0, LOSSES_NAMED).map(shout).join(", ");
  const badge = h("span.badge", {}, `${mean?.toFixed(3) ?? "–"} guesses`);
  return [
    h(".line.spread", {}, h("h3", {}, strategy), badge),
    h("p.soft", {}, summary && `${summary}. `, played),
    histogram(outcome),
    h(
      "p.soft",
      {},
      `Wins ${percent(wins / games)} of ${counted(games, "game")}.`,
      lost && ` Loses ${lost}${more}.`,
    ),
  ];
}

/** A full track stands for every game, so that cards can be compared by eye. */
function histogram({ games, worst, histogram: byTurns }) {
  const counts = Array(Math.max(LIMIT, Math.min(worst ?? 0, LONG_GAME))).fill(0);
  for (const [turns, count] of Object.entries(byTurns)) {
    counts[Math.min(Number(turns), LONG_GAME) - 1] += count;
  }
  const line = (count, at) => [
    h("span.soft", {}, at + 1, at + 1 === LONG_GAME && "+", h("span.unseen", {}, " guesses:")),
    bar(count / games, at < LIMIT ? "G" : "B"),
    h("span", {}, number(count)),
  ];
  return h(
    ".bars",
    { role: "group", "aria-label": "Games by number of guesses" },
    counts.map(line),
  );
}

/** How often each letter comes in each position, from the letters route. */
export function letterCounts({ remaining, overall, by_position }) {
  const totals = Object.entries(overall).slice(0, MOST_LETTERS);
  const most = Math.max(...by_position.flatMap(Object.values));
  const cell = (count = 0) =>
    h("td.cell", { css: { "--share": `${(60 * count) / most}%` } }, number(count));
  const line = ([letter, total]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, capital(letter)),
      h("td", {}, number(total)),
      by_position.map((place) => cell(place[letter])),
    );
  const names = ["Letter", "All", ...by_position.map((_, at) => at + 1)];
  const headings = h(
    "tr",
    {},
    names.map((text) => h("th", { scope: "col" }, text)),
  );
  return [
    h("h2", {}, "Letters"),
    h("p.soft", {}, `In ${counted(remaining, "answer")}, overall and by position.`),
    h(".scroll", { tabindex: 0 }, h("table.heat", {}, headings, totals.map(line))),
  ];
}
