// The review of several boards, and of Absurdle.

import { card, h, notice } from "../core/dom.js";
import { number, shout } from "../core/format.js";
import { inPalette } from "../core/look.js";
import { copier } from "./copy.js";

/** A table whose first column names its lines. */
function table(label, headings, lines) {
  const heading = (text) => h("th", { scope: "col" }, text);
  const line = (cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  const head = h("thead", {}, h("tr", {}, headings.map(heading)));
  const whole = h("table", { "aria-label": label }, head, h("tbody", {}, lines.map(line)));
  return h(".sideways", { tabindex: 0, role: "group", "aria-label": label }, whole);
}

/** The review of several boards, or of Absurdle, which has no luck. */
export function variantReview({ skill, luck, turns, solver, share, notices }) {
  const hasLuck = luck !== null;
  const line = (turn) => [
    h("strong", {}, shout(turn.guess)),
    number(turn.remaining),
    turn.best === turn.guess
      ? ""
      : `${shout(turn.best)} by ${Math.max(turn.cost, 0.01).toFixed(2)}`,
    turn.skill ?? "–",
    ...(hasLuck ? [turn.luck ?? "–"] : []),
  ];
  const headings = ["Guess", "Left", "Better", "Skill", ...(hasLuck ? ["Luck"] : [])];
  const grid = h("pre.share", {}, inPalette(share));
  const { copy, help } = copier(grid);
  return [
    card(
      h("h2", {}, `Skill ${skill ?? "–"}`, hasLuck && `, luck ${luck}`),
      notices.map(notice),
      table("Turn by turn", headings, turns.map(line)),
      h("p.soft", {}, `The solver takes ${solver.length}: ${solver.map(shout).join(", ")}.`),
    ),
    card(h(".line.spread", {}, h("h3", {}, "Share"), copy), grid, help),
  ];
}
