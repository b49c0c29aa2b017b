// Compare: strategies' histograms, the letter counts, and a walk through an optimal tree.

import { go, listOf, setup } from "./address.js";
import { call } from "./api.js";
import { button, checkbox, counted, fill, h, number, percent, problem } from "./dom.js";
import { capital, shout, tiles } from "./tiles.js";

const USUAL = ["best", "entropy", "letter-frequency"];
const LONG_GAME = 9;

export function compareView(options) {
  const picks = h("section.card");
  const results = h(".results", { role: "region", "aria-label": "Results" });
  const letters = h("section.card", { "aria-label": "Letter counts" });
  const tree = h("section.card", { "aria-label": "Optimal tree" });
  const cards = new Map(); // finished results, by request

  async function showResults(game, chosen, signal) {
    const requests = chosen.map((strategy) => ({ ...game, strategy }));
    const cardOf = (request) =>
      cards.get(JSON.stringify(request)) ??
      h("section.card", {}, h("h3", {}, request.strategy), h("p.soft", {}, "Playing every game…"));
    const shown = requests.map(cardOf);
    fill(results, shown);
    for (const [at, request] of requests.entries()) {
      if (cards.has(JSON.stringify(request))) continue;
      try {
        fill(shown[at], resultParts((await call("bench", request, signal)).results[0], options));
        cards.set(JSON.stringify(request), shown[at]);
      } catch (error) {
        fill(shown[at], h("h3", {}, request.strategy), problem(error));
      }
    }
  }

  function show(state, signal) {
    // The original answers are the usual ground for comparing strategies.
    const isDefault = !(state.words || state.language || state.length || state.date);
    const game = { ...setup(state), ...(isDefault && { words: "classic" }) };
    const chosen = state.strategies ? listOf(state.strategies).filter((name) => name !== "none") : USUAL;
    const pick = ({ name, summary }) => {
      const change = (on) => {
        const names = on ? [...chosen, name] : chosen.filter((other) => other !== name);
        go({ strategies: names.join(",") || "none" });
      };
      return checkbox(name, chosen.includes(name), change, { title: summary });
    };
    const ground = ["classic", "wordlebot"].includes(game.words) ? `every ${game.words} answer` : "the likeliest answers";
    fill(
      picks,
      h("h2", {}, "Strategies"),
      h("p.soft", {}, `Each plays ${ground}${game.hard ? ", in hard mode" : ""}.`),
      h(".picks", {}, options.strategies.map(pick)),
    );
    const place = { words: game.words === "wordlebot" ? "wordlebot" : "classic", hard: game.hard, path: listOf(state.path) };
    const restart = (error) => [problem(error), button("", "Back to the start", () => go({ path: "" }))];
    call("letters", game, signal).then(letterParts, problem).then((parts) => fill(letters, parts));
    call("tree", place, signal).then((at) => treeParts(at, place), restart).then((parts) => fill(tree, parts));
    showResults(game, chosen, signal);
  }

  return { element: h(".stack", {}, picks, results, h(".pair", {}, letters, tree)), show };
}

function bar(share, colour = "G") {
  return h("", {}, share > 0 && h(`.bar.${colour}`, { css: { width: `${100 * share}%` } }));
}

function resultParts({ strategy, games, wins, mean, worst, histogram, failures }, { strategies }) {
  const counts = Array(Math.max(6, Math.min(worst ?? 0, LONG_GAME))).fill(0);
  for (const [turns, count] of Object.entries(histogram)) counts[Math.min(turns, LONG_GAME) - 1] += count;
  const lines = counts.map((count, at) => [
    h("span.soft", {}, at + 1 === LONG_GAME ? `${LONG_GAME}+` : at + 1, h("span.unseen", {}, " guesses:")),
    bar(Math.min(count / games / 0.7, 1), at < 6 ? "G" : "B"),
    h("span", {}, number(count)),
  ]);
  const lost = failures.slice(0, 5).join(", ") + (failures.length > 5 ? ", …" : "");
  return [
    h(".line.spread", {}, h("h3", {}, strategy), h("span.badge", {}, `${mean?.toFixed(3) ?? "–"} guesses`)),
    h("p.soft", {}, `${strategies.find(({ name }) => name === strategy).summary}.`),
    h(".bars", { role: "group", "aria-label": "Games by number of guesses" }, lines),
    h("p.soft", {}, `Wins ${percent(wins / games)} of ${counted(games, "game")}.`, lost && ` Loses ${lost}`),
  ];
}

function letterParts({ remaining, overall, by_position }) {
  const totals = Object.entries(overall).slice(0, 60);
  const most = Math.max(...by_position.flatMap(Object.values));
  const cell = (count = 0) => h("td.cell", { css: { "--share": `${(65 * count) / most}%` } }, number(count));
  const line = ([letter, total]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, capital(letter)),
      h("td", {}, bar(total / totals[0][1])),
      h("td", {}, number(total)),
      by_position.map((place) => cell(place[letter])),
    );
  const headings = ["", "", "All", ...by_position.map((_, at) => at + 1)].map((text) => h("th", { scope: "col" }, text));
  return [
    h("h2", {}, "Letters"),
    h("p.soft", {}, `In ${counted(remaining, "answer")}, overall and by position.`),
    h(".scroll", { tabindex: 0 }, h("table.heat", {}, h("tr", {}, headings), totals.map(line))),
  ];
}

function treeParts({ rows, guess, remaining, total, branches }, { words, path }) {
  const walk = (steps) => () => go({ path: steps.join(",") });
  const branch = (next, at) =>
    h(
      next.guess ? "button.option" : ".option",
      next.guess ? { type: "button", "data-key": at ? null : "branch", onclick: walk([...path, next.tiles]) } : {},
      tiles(guess, next.tiles, "small"),
      h("span.soft", {}, next.guess ? counted(next.remaining, "word") : "The answer"),
      h("strong", {}, next.guess && `${shout(next.guess)} ›`),
    );
  return [
    h(".line.spread", {}, h("h2", {}, "Optimal tree"), path.length > 0 && button("quiet", "‹ Up", walk(path.slice(0, -1)))),
    rows.length > 0 && h(".line", {}, rows.map((row) => tiles(row.guess, row.tiles, "small"))),
    h(
      "p",
      {},
      "Play ",
      h("strong", {}, shout(guess)),
      `: ${counted(total, "guess", "guesses")} for ${counted(remaining, `${words} answer`)}, a mean of ${(total / remaining).toFixed(3)}.`,
    ),
    h(".options.scroll", {}, branches.map(branch)),
  ];
}
