// One place in an optimal tree.

import { button, h, titleLine } from "../core/dom.js";
import { countOf, shout } from "../core/format.js";
import { tiles } from "./tiles.js";

const NAMES = { classic: "Classic", wordlebot: "WordleBot" };
const NO_TREE =
  "There is none for these settings. Classic and WordleBot have one, in normal and hard mode.";

/** `walk` goes to another path. */
export function treePlace(
  { rows, guess, remaining, total, branches },
  { words, hard, path },
  walk,
) {
  const branch = (next) => {
    const onward = [...path, next.tiles];
    const parts = [
      tiles(guess, next.tiles, "small"),
      h("span.soft", {}, next.guess ? countOf(next.remaining, "word") : "The answer"),
      h("strong", {}, next.guess && `${shout(next.guess)} ›`),
    ];
    const action = { type: "button", "data-key": String(onward), onclick: () => walk(onward) };
    return next.guess ? h("button.option.line", action, parts) : h(".option.line", {}, parts);
  };
  const played = rows.map((row) => tiles(row.guess, row.tiles, "small"));
  const up = path.length > 0 && button("quiet", "‹ Up", () => walk(path.slice(0, -1)));
  const cost = `${countOf(total, "guess", "guesses")} for ${countOf(remaining, `${NAMES[words]} answer`)}`;
  return [
    titleLine("h2", "Optimal tree", up),
    rows.length > 0 && h(".line", {}, played),
    h(
      "p",
      {},
      "Play ",
      h("strong", {}, shout(guess)),
      `: ${cost} in ${hard ? "hard" : "normal"} mode, a mean of ${(total / remaining).toFixed(3)}.`,
    ),
    h(".options.scroll", {}, branches.map(branch)),
  ];
}

export const noTree = () => [h("h2", {}, "Optimal tree"), h("p.soft", {}, NO_TREE)];
