// A review's cards, which Review and Play share.

import { announce, button, counted, h, number, percent } from "./dom.js";
import { isColourBlind, shout, tiles } from "./tiles.js";

const TOP_SCORE = 99;

export function reviewCards(review) {
  const ending = review.won ? `Solved in ${review.turns.length}` : `Lost to ${shout(review.answer)}`;
  return [
    h("section.card", {}, h(".line.spread", {}, h("h2", {}, ending), h("span.soft", {}, review.title)), scores(review, "large"), review.notices.map((text) => h("p.notice", {}, text))),
    review.turns.map(turnCard),
    h(
      ".pair",
      {},
      h(
        "section.card",
        {},
        h("h3", {}, "The solver's game"),
        h(".options", {}, review.solver.map((row) => tiles(row.guess, row.tiles, "medium"))),
      ),
      shareCard(review.share),
    ),
  ];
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
      : ["Best was ", h("strong", {}, shout(turn.best)), `: yours cost ${turn.cost < 0.005 ? "under 0.01" : turn.cost.toFixed(2)} guesses${risk}.`];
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
    turn.ignored.length > 0 && h("p.notice", {}, `It could not win: the answer ${turn.ignored.join(", ")}.`),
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

function shareCard(plain) {
  const text = isColourBlind() ? plain.replaceAll("🟩", "🟧").replaceAll("🟨", "🟦") : plain;
  const grid = h("pre.share", {}, text);
  const copy = button("", "Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
      announce("Copied");
    } catch {
      getSelection().selectAllChildren(grid); // the browser keeps its clipboard to itself
    }
  });
  return h("section.card", {}, h(".line.spread", {}, h("h3", {}, "Share it, spoiler-free"), copy), grid);
}
